package dev.stancefsm.internal.tools.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Hopcroft's partition refinement. Splits blocks of items until, for each label, the items of a
 * block all have their edge with that label into one block.
 */
final class Partition {
  private record Edge(int source, int label) {}

  /** By item: its block. */
  private final int[] blocks;

  /** By block: its items. */
  private final List<Set<Integer>> members = new ArrayList<>();

  /** By item: the edges into it. */
  private final List<List<Edge>> incoming = new ArrayList<>();

  /** Starts with each item in a given block. Blocks are numbered from 0 as they first appear. */
  Partition(int[] initial) {
    blocks = initial.clone();
    for (int item = 0; item < blocks.length; item++) {
      if (blocks[item] == members.size()) {
        members.add(new LinkedHashSet<>());
      }
      members.get(blocks[item]).add(item);
      incoming.add(new ArrayList<>());
    }
  }

  /** An item may have one edge for each label. */
  void link(int source, int label, int target) {
    incoming.get(target).add(new Edge(source, label));
  }

  /** Returns each item's block. */
  int[] refine() {
    // A new block is the smaller part of an old one, and only it need be looked at again.
    for (int splitter = 0; splitter < members.size(); splitter++) {
      Map<Integer, List<Integer>> sourcesByLabel =
          members.get(splitter).stream()
              .flatMap(item -> incoming.get(item).stream())
              .collect(groupingBy(Edge::label, mapping(Edge::source, toList())));
      for (List<Integer> sources : sourcesByLabel.values()) {
        sources.stream().collect(groupingBy(item -> blocks[item])).forEach(this::split);
      }
    }
    return blocks.clone();
  }

  /** Parts some of a block's items from the rest. */
  private void split(int block, List<Integer> some) {
    Set<Integer> rest = members.get(block);
    if (some.size() < rest.size()) {
      some.forEach(rest::remove);
      Set<Integer> parted = new LinkedHashSet<>(some);
      Set<Integer> smaller = parted.size() <= rest.size() ? parted : members.set(block, parted);
      smaller.forEach(item -> blocks[item] = members.size());
      members.add(smaller);
    }
  }
}
