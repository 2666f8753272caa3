package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.run.SendQueue;
import java.util.Arrays;

/**
 * A {@link SendQueue}, as runs of an earlier one and the sends that are new. A rollback begins a
 * reel in every frame, and a long queue changes little from one to the next. Reusable.
 */
final class QueueDelta {
  /** Pairs of a first send and a count. A first send of -1 stands for the next of those added. */
  private int[] runs = new int[2];

  private int length;
  private long[] added = SendQueue.NONE;

  /** Finds sends of the earlier queue by a hash. One that it misses is only stored again. */
  static final class Index {
    private int[] sends = {};

    private void fill(long[] queue) {
      int size = Integer.highestOneBit(4 * SendQueue.count(queue) + 1);
      sends = sends.length < size ? new int[size] : sends;
      for (int send = SendQueue.count(queue) - 1; send >= 0; send--) {
        sends[place(queue, send)] = send;
      }
    }

    private int place(long[] queue, int send) {
      long hash = 0;
      for (int word = 0; word < SendQueue.width(queue); word++) {
        hash = SplitMix.fold(hash, SendQueue.word(queue, send, word));
      }
      return (int) hash & (sends.length - 1);
    }
  }

  void set(long[] before, long[] after, Index index) {
    length = 0;
    added = SendQueue.emptied(added, SendQueue.width(after));
    boolean indexed = false;
    int next = 0;
    for (int send = 0; send < SendQueue.count(after); send++) {
      int found = next;
      if (!isSame(before, found, after, send)) {
        if (!indexed) {
          index.fill(before);
          indexed = true;
        }
        found = index.sends[index.place(after, send)];
      }
      if (isSame(before, found, after, send)) {
        extend(found);
        next = found + 1;
      } else {
        extend(-1);
        added = SendQueue.add(added, after, send);
      }
    }
  }

  private static boolean isSame(long[] one, int inOne, long[] other, int inOther) {
    boolean same = inOne < SendQueue.count(one) && SendQueue.width(one) == SendQueue.width(other);
    for (int word = 0; same && word < SendQueue.width(one); word++) {
      same = SendQueue.word(one, inOne, word) == SendQueue.word(other, inOther, word);
    }
    return same;
  }

  private void extend(int send) {
    int first = length == 0 ? 0 : runs[length - 2];
    if (length > 0 && send == (first < 0 ? first : first + runs[length - 1])) {
      runs[length - 1]++;
    } else {
      runs = length < runs.length ? runs : Arrays.copyOf(runs, 2 * length);
      runs[length++] = send;
      runs[length++] = 1;
    }
  }

  /** Returns the later queue, in an array that is given unless that is too short. */
  long[] apply(long[] before, long[] room) {
    long[] after = SendQueue.emptied(room, SendQueue.width(added));
    int nextAdded = 0;
    for (int run = 0; run < length; run += 2) {
      for (int i = 0; i < runs[run + 1]; i++) {
        after =
            runs[run] < 0
                ? SendQueue.add(after, added, nextAdded++)
                : SendQueue.add(after, before, runs[run] + i);
      }
    }
    return after;
  }
}
