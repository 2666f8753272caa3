package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.List;

/**
 * One named part of a machine's state. Checksums, saves and migration walk the cells of a {@link
 * Layout}, and snapshots copy their slots, so a new kind of state is a {@link Kind} and a place in
 * the layout.
 *
 * @param state the state that it describes, or that declares it
 * @param name the name of a var, timer, trigger or param, or the text of a wait's {@code after}
 * @param index its place among those of its kind; for a wait, its transition's id
 * @param words those that it may hold, if it is a word; for a sequence's step, the text of the
 *     steps so far
 * @param clock the one that it is counted on, if it is a time
 */
public record Cell(
    Kind kind,
    StateDef state,
    String name,
    int index,
    Type type,
    int slot,
    List<String> words,
    Clock clock) {

  Cell(Kind kind, StateDef state, String name, int index, Type type, int slot) {
    this(kind, state, name, index, type, slot, Clock.STEADY);
  }

  Cell(Kind kind, StateDef state, String name, int index, Type type, int slot, Clock clock) {
    this(kind, state, name, index, type, slot, List.of(), clock);
  }

  Cell(Kind kind, VarDef holder, StateDef state, int slot) {
    this(
        kind,
        state,
        holder.name(),
        holder.index(),
        Type.of(holder.initial()),
        slot,
        holder.words(),
        Clock.STEADY);
  }

  /** What a cell is for, in the order of a save's keys. */
  public enum Kind {
    /** How long an active state has been so. */
    AGE("active", "state", "was active"),
    /** The length that an {@code after} came to, if it is not a constant. */
    WAIT("waits", "state", "no longer waits for"),
    /** Whether a lone {@code after} has acted since its state was entered. */
    ACTED("acted", "state", "had acted"),
    /** Whether the state's own {@code paused} held in the last tick. */
    PAUSED("paused", "state", "was paused"),
    /** What its {@code time_scale} last came to. */
    SCALE("time_scale", "state", "had a time scale"),
    /** Whether a sampled name has changed in the state's pause. */
    MISSED("missed", "state", "had an edge to see"),
    HISTORY("history", "state", "would have resumed"),
    PREVIOUS("previous", "state", "would have gone back to"),
    TIMER("timers", "timer", "was running"),
    VAR("vars", "var", "was"),
    TRIGGER("triggers", "trigger", "was waiting"),
    /** A number or a boolean to which this one machine has given a value. */
    PARAM("params", "param", "was set to"),
    /** What the last send to arrive had in a field. */
    FIELD("fields", "field", "was"),
    /** Since when a sampled name has been true, or that it or a timer has just ended. */
    SAMPLE("samples", "the history of", "was kept"),
    /** The {@code .time} of a sampled name, if that does not follow the tick count. */
    TIME("sample_times", "the history of", "was kept"),
    /** How long is left for a sequence that has come as far as a step. */
    STEP("steps", "sequence", "was under way"),
    /** A named value or condition. It has no slot, and is here so that a game can look it up. */
    VALUE("values", "value", "was");

    /** The key under which a save lists these. */
    public final String key;

    /** The words that tell of a loss, as in "timer 'boost' was running". */
    public final String noun;

    public final String verb;

    Kind(String key, String noun, String verb) {
      this.key = key;
      this.noun = noun;
      this.verb = verb;
    }

    /** Returns whether these hold a value, and a file declares each by name. */
    public boolean isDeclared() {
      return compareTo(PREVIOUS) > 0 && this != VALUE;
    }

    /** Returns whether a save lists these with their active state. */
    public boolean isDetail() {
      return this != AGE && compareTo(HISTORY) < 0;
    }
  }

  /** What a cell's value means, which is not always what its slot holds. */
  public enum Type {
    /** 0 or 1, in a bit that {@link Layout#waitingBit} picks. */
    BIT,
    /** 0 or 1. */
    BOOLEAN,
    /** The bits of a double. */
    NUMBER,
    /** A place in the list of words. */
    WORD,
    /** Time left. The slot holds what the clock will show as it runs out. */
    COUNTDOWN,
    /** Time gone by. The slot holds what the clock showed then, or is none if that was 0. */
    AGE,
    /** The same, or -1 if it is not counting. The slot then holds 0, and otherwise one more. */
    STOPWATCH,
    /**
     * While true, the ticks that it has been so, counting this one; -1 in the tick that ends it,
     * and otherwise 0. The slot holds one more than the tick of the change, negated for an end.
     */
    TRUE_FOR,
    /** A number of ticks. */
    LENGTH,
    /** A state's id, or 0. */
    STATE;

    public static Type of(Value value) {
      return of(value.type());
    }

    static Type of(ValueType type) {
      return switch (type) {
        case BOOLEAN -> BOOLEAN;
        case NUMBER -> NUMBER;
        case TEXT -> WORD;
      };
    }
  }

  /** Returns the value, which is the same for equal states whatever is left over in the slots. */
  public long read(long[] slots) {
    long word = slot == Layout.NONE ? 0 : slots[slot];
    long now = slots[clock.slot()];
    return switch (type) {
      case BIT -> (word & Layout.waitingBit(index)) == 0 ? 0 : 1;
      // Processors differ in the bits that they give a NaN.
      case NUMBER -> Double.doubleToLongBits(Double.longBitsToDouble(word));
      case COUNTDOWN -> Ticks.isForever(word - now) ? Ticks.FOREVER : Math.max(0, word - now);
      case AGE -> now - word;
      case STOPWATCH -> word == 0 ? -1 : now + 1 - word;
      case TRUE_FOR -> word > 0 ? now + 2 - word : word == -1 - now ? -1 : 0;
      case BOOLEAN, WORD, LENGTH, STATE -> word;
    };
  }

  /** Returns a time in ticks, which may be infinite. */
  public double ticks(long[] slots) {
    return clock.inTicks(read(slots));
  }

  /** Returns whether this is an age that is its own clock. */
  public boolean isClock() {
    return type == Type.AGE && slot == Layout.NONE && !clock.isSteady();
  }

  /** Stores a value in slots in which its clock is already set, and this cell is still blank. */
  public void write(long[] slots, long value) {
    long now = slots[clock.slot()];
    if (isClock()) {
      slots[clock.slot()] = value;
    } else if (slot != Layout.NONE) {
      slots[slot] =
          switch (type) {
            case BIT -> slots[slot] | (value * Layout.waitingBit(index));
            case COUNTDOWN -> value == 0 ? 0 : now + value;
            case AGE -> now - value;
            case STOPWATCH -> value < 0 ? 0 : Math.max(1, now + 1 - value);
            case TRUE_FOR -> value > 0 ? Math.max(1, now + 2 - value) : value * (now + 1);
            case BOOLEAN, NUMBER, WORD, LENGTH, STATE -> value;
          };
    }
  }

  /** Follows a clock that is about to be set back to {@link Clock#FAR}, if it is this cell's. */
  public void setBack(long[] slots, int clockSlot) {
    if (clock.slot() == clockSlot && slot != Layout.NONE && slots[slot] > 0) {
      slots[slot] =
          Ticks.isForever(read(slots))
              ? Clock.FAR + Ticks.FOREVER
              : Math.max(1, slots[slot] - slots[clockSlot] + Clock.FAR);
    }
  }
}
