package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.value.Ticks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The sends that one bit cannot hold: those that are delivered or delayed. They are in the order of
 * sending. Each is its trigger, the tick in which it is due, and room for any trigger's fields.
 * Nothing allocates but to grow.
 */
public final class SendQueue {
  public static final int MOST = 10_000;

  private static final int HEAD = 2;
  private static final long[] NOTHING = {};

  private long[] waiting = NOTHING;
  private int count;
  private int width = HEAD;

  /** No send is due before this tick. */
  private long earliest;

  /** Those that have arrived in this tick, and how far their delivery has come; both in words. */
  private long[] arrived = NOTHING;

  private int arrivedEnd;
  private int delivered;

  /** The send that the game began last, and one that was still in the making by then. */
  @Nullable SendDraft draft;

  @Nullable SendDraft interrupted;

  /** The fields of a send that is made in one call, and so needs no draft. */
  long[] defaults = NOTHING;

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
    arrivedEnd = 0;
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

  /**
   * Lets the sends that are due in the next tick arrive, and returns whether any is to be
   * delivered.
   */
  boolean arrive(long[] slots, Executable executable) {
    long tick = slots[Layout.TICK] + 1;
    arrivedEnd = 0;
    delivered = 0;
    if (earliest > tick) {
      return false;
    }
    int left = 0;
    earliest = Long.MAX_VALUE;
    for (int at = 0; at < count * width; at += width) {
      int trigger = (int) waiting[at];
      if (waiting[at + 1] > tick) {
        earliest = Math.min(earliest, waiting[at + 1]);
        System.arraycopy(waiting, at, waiting, left++ * width, width);
        continue;
      }
      slots[Layout.triggerSlot(trigger)] |= Layout.waitingBit(trigger);
      if (executable.layout().isDelivered(trigger)) {
        setFields(waiting, at, slots, executable);
        arrived = withRoom(arrived, arrivedEnd + width);
        for (int i = 0; i < width; i++) {
          arrived[arrivedEnd++] = waiting[at + i];
        }
      }
    }
    count = left;
    return arrivedEnd > 0;
  }

  /**
   * Makes the next send's trigger true and sets its fields. Returns the trigger, or -1 at the end.
   */
  int deliver(long[] slots, Executable executable) {
    if (delivered >= arrivedEnd) {
      return -1;
    }
    int trigger = (int) arrived[delivered];
    slots[Layout.triggerSlot(trigger)] |= Layout.trueBit(trigger);
    setFields(arrived, delivered, slots, executable);
    delivered += width;
    return trigger;
  }

  private static void setFields(long[] sends, int at, long[] slots, Executable executable) {
    int trigger = (int) sends[at];
    int first = executable.firstField(trigger);
    for (int slot = first; slot < executable.firstField(trigger + 1); slot++) {
      slots[slot] = sends[at + HEAD + slot - first];
    }
  }
}
