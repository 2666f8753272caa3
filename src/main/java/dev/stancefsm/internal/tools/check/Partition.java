package dev.stancefsm.internal.tools.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Hopcroft's partition refinement. Splits blocks of items until, for each label, the items of a
 * block all have their edge with that label into one block.
 */
final class Partition {
  /** The items, with those of each block together and its marked ones first. */
  private final int[] items;

  /** By item. */
  private final int[] places;

  private final int[] blocks;

  /** By block. */
  private final int[] starts;

  private final int[] ends;
  private final int[] marked;
  private int count;

  /** By item: the edges into it, each a label in the high half and a source in the low. */
  private final List<List<Long>> incoming = new ArrayList<>();

  /** Starts with a block for each colour. The colours are the numbers from 0, with no gaps. */
  Partition(int[] colours) {
    int size = colours.length;
    items = new int[size];
    places = new int[size];
    blocks = colours.clone();
    starts = new int[size];
    ends = new int[size];
    marked = new int[size];
    int[] sizes = new int[size];
    for (int colour : colours) {
      sizes[colour]++;
      count = Math.max(count, colour + 1);
      incoming.add(new ArrayList<>(0));
    }
    for (int block = 1; block < count; block++) {
      starts[block] = starts[block - 1] + sizes[block - 1];
      ends[block] = starts[block];
    }
    for (int item = 0; item < size; item++) {
      places[item] = ends[colours[item]]++;
      items[places[item]] = item;
    }
  }

  /** An item may have one edge for each label. */
  void link(int source, int label, int target) {
    incoming.get(target).add((long) label << 32 | source);
  }

  /** Returns each item's block. */
  int[] refine() {
    // A new block is the smaller part of an old one, and only it need be looked at again.
    for (int splitter = 0; splitter < count; splitter++) {
      List<Long> edges = new ArrayList<>();
      for (int place = starts[splitter]; place < ends[splitter]; place++) {
        edges.addAll(incoming.get(items[place]));
      }
      Collections.sort(edges);
      List<Integer> touched = new ArrayList<>();
      for (int i = 0; i < edges.size(); i++) {
        long edge = edges.get(i);
        mark((int) edge, touched);
        if (i + 1 == edges.size() || edges.get(i + 1) >> 32 != edge >> 32) {
          touched.forEach(this::split);
          touched.clear();
        }
      }
    }
    return blocks.clone();
  }

  private void mark(int item, List<Integer> touched) {
    int block = blocks[item];
    if (marked[block] == 0) {
      touched.add(block);
    }
    int front = starts[block] + marked[block]++;
    int other = items[front];
    items[places[item]] = other;
    places[other] = places[item];
    items[front] = item;
    places[item] = front;
  }

  private void split(int block) {
    int middle = starts[block] + marked[block];
    marked[block] = 0;
    if (middle == ends[block]) {
      return;
    }
    int added = count++;
    if (middle - starts[block] <= ends[block] - middle) {
      starts[added] = starts[block];
      ends[added] = middle;
      starts[block] = middle;
    } else {
      starts[added] = middle;
      ends[added] = ends[block];
      ends[block] = middle;
    }
    for (int place = starts[added]; place < ends[added]; place++) {
      blocks[items[place]] = added;
    }
  }
}
