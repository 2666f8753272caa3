package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.value.Ticks;
import java.util.Arrays;

/**
 * The sends that one bit cannot hold: those that are delivered or delayed. They are in the order of
 * sending. Each is its trigger, the tick in which it is due, and room for any trigger's fields.
 * Nothing allocates but to grow.
 */
public final class SendQueue {
  public static final int MOST = 10_000;

  /** The words of a send that come before its fields. */
  public static final int HEAD = 2;

  private static final long[] NOTHING = {};

  private long[] waiting = NOTHING;
  private int count;
  private int width = HEAD;

  /** No send is due before this tick. */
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

  /** Returns in how many ticks after one a send is due. */
  public long ticksUntil(int send, long tick) {
    return Ticks.isForever(due(send) - tick) ? Ticks.FOREVER : due(send) - tick;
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

  void cancel(int trigger) {
    int left = 0;
    for (int send = 0; send < count; send++) {
      if (trigger(send) != trigger) {
        System.arraycopy(waiting, send * width, waiting, left++ * width, width);
      }
    }
    count = left;
  }

  boolean isDue(int trigger, long tick) {
    for (int send = 0; send < count; send++) {
      if (trigger(send) == trigger && due(send) <= tick) {
        return true;
      }
    }
    return false;
  }

  /** Moves the sends that are due by a tick to the end of another queue, in order. */
  void moveDue(long tick, SendQueue to) {
    if (earliest > tick) {
      return;
    }
    int left = 0;
    earliest = Long.MAX_VALUE;
    for (int send = 0; send < count; send++) {
      if (due(send) > tick) {
        earliest = Math.min(earliest, due(send));
        System.arraycopy(waiting, send * width, waiting, left++ * width, width);
      } else {
        to.add(trigger(send), tick, waiting, send * width + HEAD, width - HEAD);
      }
    }
    count = left;
  }
}
