package dev.stancefsm.internal.compile.program;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One place that calls the game: what it calls, where its arguments are, and whom to blame.
 *
 * @param callback an index into {@link Linkage#callbacks()}
 * @param constants the arguments if all are constants, or else null
 * @param firstSlot the slot of the first argument, if they are not constants; 0 if they are
 * @param firstText likewise, the first argument's index among the texts
 * @param choices what a switcher may answer, in order
 * @param picks each accepted spelling of a choice, with its index
 * @param state the id of the state that makes the call, or -1 if several share it
 */
public record Site(
    int callback,
    List<ValueType> parameters,
    @Nullable List<Value> constants,
    int firstSlot,
    int firstText,
    List<String> choices,
    Map<String, Integer> picks,
    Position position,
    int state) {

  /** What stands for the callback where a listener threw, and where the queue was full. */
  public static final int LISTENER = -1;

  public static final int SEND = -2;

  /** Returns a place to blame that is no call of the game's. */
  public static Site outsideTheGame(int what, Position position, int state) {
    return new Site(what, List.of(), List.of(), 0, 0, List.of(), Map.of(), position, state);
  }

  /** Returns a bit for each of the first 32 parameters, set if it is a number. */
  public int numbers() {
    int bits = 0;
    for (int i = 0; i < Math.min(parameters.size(), Integer.SIZE); i++) {
      bits |= parameters.get(i) == ValueType.NUMBER ? 1 << i : 0;
    }
    return bits;
  }

  /** Returns the index of the choice that a switcher named. */
  public int pick(@Nullable Object answer) {
    Integer index = picks.get(text(answer));
    if (index == null) {
      throw new IllegalArgumentException(
          "it picked "
              + Words.quote(text(answer))
              + ", but 'to' offers only "
              + Words.list(choices));
    }
    return index;
  }

  /** Returns the text that the game answered. */
  public static String text(@Nullable Object answer) {
    return (String) Objects.requireNonNull(answer, "it answered null");
  }
}
