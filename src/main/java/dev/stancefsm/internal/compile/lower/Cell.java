package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import java.util.List;

/**
 * One named part of a machine's state. Checksums, saves and migration walk the cells of a {@link
 * Layout}, and snapshots copy their slots, so a new kind of state is a {@link Kind} and a place in
 * the layout.
 *
 * @param state the state that it describes, or that declares it
 * @param name the name of a var, timer, trigger or param, or the text of a wait's {@code after}
 * @param index its place among those of its kind; for a wait, its transition's id
 * @param words those that it may hold, if it is a word
 */
public record Cell(
    Kind kind, StateDef state, String name, int index, Type type, int slot, List<String> words) {
  Cell(Kind kind, StateDef state, String name, int index, Type type, int slot) {
    this(kind, state, name, index, type, slot, List.of());
  }

  /** What a cell is for, in the order of a save's keys. */
  public enum Kind {
    /** How long an active state has been so. */
    AGE("active", "state", "was active"),
    /** The length that an {@code after} came to, if it is not a constant. */
    WAIT("waits", "state", "no longer waits for"),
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
    /** How long is left for a sequence that has come as far as a step. */
    STEP("steps", "sequence", "was under way");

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

    /** Returns whether a file declares each of these by name, and not as a part of a state. */
    public boolean isDeclared() {
      return compareTo(PREVIOUS) > 0;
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
    /** Ticks left. The slot holds the tick at which they run out. */
    COUNTDOWN,
    /** Ticks gone by. The slot holds the tick from which they count, or is none for tick 0. */
    AGE,
    /**
     * While true, the ticks that it has been so, counting this one; -1 in the tick that ends it,
     * and otherwise 0. The slot holds one more than the tick of the change, negated for an end.
     */
    SPELL,
    /** A number of ticks. */
    LENGTH,
    /** A state's id, or 0. */
    STATE;

    public static Type of(Value value) {
      return switch (value.type()) {
        case BOOLEAN -> BOOLEAN;
        case NUMBER -> NUMBER;
        case TEXT -> WORD;
      };
    }
  }

  /** Returns the value, which is the same for equal states whatever is left over in the slots. */
  public long read(long[] slots) {
    long word = slot == Layout.NONE ? 0 : slots[slot];
    return switch (type) {
      case BIT -> (word & Layout.waitingBit(index)) == 0 ? 0 : 1;
      // Processors differ in the bits that they give a NaN.
      case NUMBER -> Double.doubleToLongBits(Double.longBitsToDouble(word));
      case COUNTDOWN ->
          Ticks.isForever(word - slots[Layout.TICK])
              ? Ticks.FOREVER
              : Math.max(0, word - slots[Layout.TICK]);
      case AGE -> slots[Layout.TICK] - word;
      case SPELL ->
          word > 0 ? slots[Layout.TICK] + 2 - word : word == -1 - slots[Layout.TICK] ? -1 : 0;
      case BOOLEAN, WORD, LENGTH, STATE -> word;
    };
  }

  /** Stores a value in slots whose tick is already set, and in which this cell is still blank. */
  public void write(long[] slots, long value) {
    if (slot != Layout.NONE) {
      slots[slot] =
          switch (type) {
            case BIT -> slots[slot] | (value * Layout.waitingBit(index));
            case COUNTDOWN -> value == 0 ? 0 : slots[Layout.TICK] + value;
            case AGE -> slots[Layout.TICK] - value;
            case SPELL ->
                value > 0
                    ? Math.max(1, slots[Layout.TICK] + 2 - value)
                    : value * (slots[Layout.TICK] + 1);
            case BOOLEAN, NUMBER, WORD, LENGTH, STATE -> value;
          };
    }
  }
}
