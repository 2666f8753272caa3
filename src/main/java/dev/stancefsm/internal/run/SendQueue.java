package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.value.Ticks;
import java.util.Arrays;

/**
 * The sends that one bit cannot hold: those that are delivered or delayed. They are in the order of
 * sending. Each is its trigger, what the root's clock shows when it is due, and room for any
 * trigger's fields. Nothing allocates but to grow.
 */
public final class SendQueue {
  public static final int MOST = 10_000;

  /** The words of a send that come before its fields. */
  public static final int HEAD = 2;

  private static final long[] NOTHING = {};

  /**
   * Marks the trigger of a send that has arrived in this tick, and of one that has been delivered.
   */
  private static final long ARRIVED = 1L << 32;

  private static final long DELIVERED = 1L << 33;

  private long[] waiting = NOTHING;
  private int count;
  private int width = HEAD;

  /** How many are marked, and the first that may be yet to be delivered. */
  private int arrived;

  private int next;

  /** No send is due before this time. */
  private long earliest;

  public int count() {
    return count;
  }

  public int trigger(int send) {
    return (int) waiting[send * width];
  }

  public long due(int send) {
    return waiting[send * width + 1];
  }

  /** Returns a send's delay on a clock. Once a tick or less is left, that counts as one. */
  public long delay(int send, Clock clock, long[] slots) {
    long left = due(send) - slots[clock.slot()];
    return Ticks.isForever(left) ? Ticks.FOREVER : Math.max(left, clock.unit());
  }

  /** Follows a clock that has been set forward by so much. */
  public void shift(long by) {
    for (int send = 0; send < count; send++) {
      long due = due(send);
      waiting[send * width + 1] = Ticks.isForever(due) ? due : Math.max(due, 0) + by;
    }
    earliest = Long.MIN_VALUE;
  }

  int countWaiting() {
    return count - arrived;
  }

  /** Returns a field by its place in its trigger, as a slot would hold it. */
  public long field(int send, int place) {
    return waiting[send * width + HEAD + place];
  }

  /** Returns how many words each send takes. */
  public static int width(Model model) {
    int fields = 0;
    for (int i = 0; i < model.triggers().size(); i++) {
      fields = Math.max(fields, model.triggers().get(i).fields().size());
    }
    return HEAD + fields;
  }

  /** Empties the queue, for sends of a width. */
  public void clear(int width) {
    this.width = width;
    count = 0;
    arrived = 0;
  }

  /** Adds a send whose fields are all 0. */
  public void add(int trigger, long due) {
    add(trigger, due, NOTHING, 0, 0);
  }

  /** Adds a send, with so many fields from an array. There must be fewer than {@link #MOST}. */
  public void add(int trigger, long due, long[] fields, int first, int length) {
    int at = count++ * width;
    waiting = withRoom(waiting, at + width);
    waiting[at] = trigger;
    waiting[at + 1] = due;
    for (int i = 0; i < width - HEAD; i++) {
      waiting[at + HEAD + i] = i < length ? fields[first + i] : 0;
    }
    earliest = count == 1 ? due : Math.min(earliest, due);
  }

  /** Gives the send that was added last another value in a field. */
  public void setField(int place, long bits) {
    waiting[(count - 1) * width + HEAD + place] = bits;
  }

  private static long[] withRoom(long[] words, int length) {
    return words.length >= length
        ? words
        : Arrays.copyOf(words, Math.max(length, 2 * words.length));
  }

  void copyFrom(SendQueue other) {
    clear(other.width);
    count = other.count;
    earliest = other.earliest;
    waiting = withRoom(waiting, count * width);
    System.arraycopy(other.waiting, 0, waiting, 0, count * width);
  }

  /** Forgets the sends that were made last. */
  public void dropLast(int sends) {
    count -= sends;
  }

  /** Drops a trigger's sends, but not those that have arrived. */
  void cancel(int trigger) {
    drop(-1, trigger);
  }

  /** Drops those that have arrived. */
  void dropArrived() {
    drop(ARRIVED, ARRIVED);
    arrived = 0;
  }

  private void drop(long mask, long head) {
    int left = 0;
    for (int send = 0; send < count; send++) {
      if ((waiting[send * width] & mask) != head) {
        System.arraycopy(waiting, send * width, waiting, left++ * width, width);
      }
    }
    count = left;
    next = 0;
  }

  boolean isDue(int trigger, long tick) {
    for (int send = 0; send < count; send++) {
      if (trigger(send) == trigger && due(send) <= tick) {
        return true;
      }
    }
    return false;
  }

  /** Marks the sends that are due by a time, and returns whether there are any. */
  boolean arrive(long time) {
    if (earliest > time) {
      return false;
    }
    earliest = Long.MAX_VALUE;
    for (int send = 0; send < count; send++) {
      if (due(send) > time) {
        earliest = Math.min(earliest, due(send));
      } else {
        waiting[send * width] |= ARRIVED;
        arrived++;
      }
    }
    next = 0;
    return arrived > 0;
  }

  boolean hasArrived(int send) {
    return (waiting[send * width] & ARRIVED) != 0;
  }

  /** Takes the mark off a trigger's sends that have arrived. */
  void putBack(int trigger) {
    for (int send = 0; send < count; send++) {
      if (waiting[send * width] == (ARRIVED | trigger)) {
        waiting[send * width] = trigger;
        earliest = Math.min(earliest, due(send));
        arrived--;
      }
    }
  }

  /** Returns the next send that has arrived and has not been returned; -1 if there is none. */
  int nextArrival() {
    for (; next < count; next++) {
      if ((waiting[next * width] & (ARRIVED | DELIVERED)) == ARRIVED) {
        waiting[next * width] |= DELIVERED;
        return next;
      }
    }
    return -1;
  }
}
