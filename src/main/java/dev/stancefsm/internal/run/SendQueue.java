package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.value.Ticks;

/**
 * The sends that one bit cannot hold: those that are delivered or delayed. Each is its trigger,
 * what the root's clock shows when it is due, and room for any trigger's fields.
 *
 * <p>A queue is no object but the end of an array, so that a short one can lie in a machine's
 * slots. The last two words describe it, and the sends go down from there in the order of sending.
 * A method that returns an array returns another one only if the queue had to grow.
 */
public final class SendQueue {
  public static final int MAX = 10_000;

  /** The words of a send that come before its fields. */
  public static final int HEAD = 2;

  private static final int HEADER = 2;

  /** An empty queue that is shared, and so never written. */
  @SuppressWarnings("MutablePublicArray")
  public static final long[] NONE = new long[HEADER];

  /** Marks the trigger of a send that has arrived in this tick, and of one that was delivered. */
  private static final long ARRIVED = 1L << 32;

  private static final long DELIVERED = 1L << 33;

  // The last word packs these counts. The one before it has a time before which no send is due.
  private static final int COUNT = 0;
  private static final int COUNT_ARRIVED = 15;
  private static final int NEXT_TO_DELIVER = 30;
  private static final int WIDTH = 45;
  private static final long MASK = (1 << 15) - 1;

  private SendQueue() {}

  /** Returns how many words each send of a machine takes. */
  public static int width(Model model) {
    int fields = 0;
    for (int i = 0; i < model.triggers().size(); i++) {
      fields = Math.max(fields, model.triggers().get(i).fields().size());
    }
    return HEAD + fields;
  }

  public static int width(long[] queue) {
    return (int) (queue[queue.length - 1] >>> WIDTH);
  }

  /** Returns how many words a queue of so many sends takes. */
  static int words(int sends, int width) {
    return HEADER + sends * width;
  }

  private static int get(long[] queue, int part) {
    return (int) ((queue[queue.length - 1] >>> part) & MASK);
  }

  private static void set(long[] queue, int part, int value) {
    queue[queue.length - 1] += (long) (value - get(queue, part)) << part;
  }

  private static int at(long[] queue, int send) {
    return queue.length - words(send + 1, width(queue));
  }

  public static int count(long[] queue) {
    return get(queue, COUNT);
  }

  static int countWaiting(long[] queue) {
    return count(queue) - get(queue, COUNT_ARRIVED);
  }

  public static int trigger(long[] queue, int send) {
    return (int) queue[at(queue, send)];
  }

  public static long due(long[] queue, int send) {
    return queue[at(queue, send) + 1];
  }

  /** Returns a field by its place in its trigger, as a slot would hold it. */
  public static long field(long[] queue, int send, int place) {
    return queue[at(queue, send) + HEAD + place];
  }

  /** Returns any word of a send. */
  public static long word(long[] queue, int send, int word) {
    return queue[at(queue, send) + word];
  }

  /** Returns a send's delay on a clock. Once a tick or less is left, that counts as one. */
  public static long delay(long[] queue, int send, Clock clock, long[] slots) {
    long left = due(queue, send) - slots[clock.slot()];
    return Ticks.isForever(left) ? Ticks.FOREVER : Math.max(left, clock.unit());
  }

  /** Follows a clock that has been set forward by so much. */
  public static void shift(long[] queue, long by) {
    for (int send = 0; send < count(queue); send++) {
      long due = due(queue, send);
      queue[at(queue, send) + 1] = Ticks.isForever(due) ? due : Math.max(due, 0) + by;
      queue[queue.length - 2] = Long.MIN_VALUE;
    }
  }

  /** Returns the queue with nothing in it, for sends of a width. */
  public static long[] emptied(long[] queue, int width) {
    long[] own = queue == NONE ? new long[words(1, width)] : queue;
    own[own.length - 1] = (long) width << WIDTH;
    own[own.length - 2] = Long.MAX_VALUE;
    return own;
  }

  /** Adds a send with so many fields from an array, and 0 in the rest. */
  public static long[] add(
      long[] queue, int trigger, long due, long[] fields, int first, int length) {
    int count = count(queue);
    int width = width(queue);
    long[] roomy =
        queue.length >= words(count + 1, width)
            ? queue
            : copy(queue, new long[words(2 * count + 1, width)]);
    int at = at(roomy, count);
    roomy[at] = trigger;
    roomy[at + 1] = due;
    for (int i = 0; i < width - HEAD; i++) {
      roomy[at + HEAD + i] = i < length ? fields[first + i] : 0;
    }
    roomy[roomy.length - 1]++;
    roomy[roomy.length - 2] = Math.min(roomy[roomy.length - 2], due);
    return roomy;
  }

  /** Adds a send of another queue of the same width. */
  public static long[] add(long[] queue, long[] other, int send) {
    return add(
        queue,
        trigger(other, send),
        due(other, send),
        other,
        at(other, send) + HEAD,
        width(other) - HEAD);
  }

  /** Gives the send that was added last another value in a field. */
  public static void setField(long[] queue, int place, long bits) {
    queue[at(queue, count(queue) - 1) + HEAD + place] = bits;
  }

  public static long[] copy(long[] from, long[] into) {
    int words = words(count(from), width(from));
    long[] roomy =
        into != NONE && into.length >= words ? into : new long[Math.max(words, 2 * into.length)];
    System.arraycopy(from, from.length - words, roomy, roomy.length - words, words);
    return roomy;
  }

  /** Forgets the sends that were made last. */
  public static void dropLast(long[] queue, int sends) {
    if (sends > 0) {
      queue[queue.length - 1] -= sends;
    }
  }

  /** Drops a trigger's sends, but not those that have arrived. */
  static void cancel(long[] queue, int trigger) {
    drop(queue, -1, trigger);
  }

  static void dropArrived(long[] queue) {
    drop(queue, ARRIVED, ARRIVED);
    set(queue, COUNT_ARRIVED, 0);
  }

  private static void drop(long[] queue, long mask, long head) {
    int left = 0;
    for (int send = 0; send < count(queue); send++) {
      if ((queue[at(queue, send)] & mask) != head) {
        System.arraycopy(queue, at(queue, send), queue, at(queue, left++), width(queue));
      }
    }
    set(queue, COUNT, left);
    set(queue, NEXT_TO_DELIVER, 0);
  }

  static boolean isDue(long[] queue, int trigger, long time) {
    for (int send = 0; send < count(queue); send++) {
      if (trigger(queue, send) == trigger && due(queue, send) <= time) {
        return true;
      }
    }
    return false;
  }

  /** Marks the sends that are due by a time, and returns whether there are any. */
  static boolean arrive(long[] queue, long time) {
    if (queue[queue.length - 2] > time) {
      return false;
    }
    long earliest = Long.MAX_VALUE;
    int arrived = 0;
    for (int send = 0; send < count(queue); send++) {
      if (due(queue, send) > time) {
        earliest = Math.min(earliest, due(queue, send));
      } else {
        queue[at(queue, send)] |= ARRIVED;
        arrived++;
      }
    }
    queue[queue.length - 2] = earliest;
    set(queue, COUNT_ARRIVED, arrived);
    set(queue, NEXT_TO_DELIVER, 0);
    return arrived > 0;
  }

  static boolean hasArrived(long[] queue, int send) {
    return (queue[at(queue, send)] & ARRIVED) != 0;
  }

  /** Takes the mark off a trigger's sends that have arrived. */
  static void putBack(long[] queue, int trigger) {
    for (int send = 0; send < count(queue); send++) {
      if (queue[at(queue, send)] == (ARRIVED | trigger)) {
        queue[at(queue, send)] = trigger;
        queue[queue.length - 2] = Long.MIN_VALUE;
        set(queue, COUNT_ARRIVED, get(queue, COUNT_ARRIVED) - 1);
      }
    }
  }

  /** Returns the next send that has arrived and has not been returned; -1 if there is none. */
  static int nextArrival(long[] queue) {
    for (int send = get(queue, NEXT_TO_DELIVER); send < count(queue); send++) {
      if ((queue[at(queue, send)] & (ARRIVED | DELIVERED)) == ARRIVED) {
        queue[at(queue, send)] |= DELIVERED;
        set(queue, NEXT_TO_DELIVER, send);
        return send;
      }
    }
    return -1;
  }
}
