package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A definition as it was written, with no name looked up. A formula that had an error is null.
 *
 * @param formulas parses the constants, which cannot be told from text until the params are known
 */
public record Syntax(
    boolean named, int tickRate, State root, List<Node.Entry> overrides, Formulas formulas) {
  /** An expression, and the value in a file that it was parsed from. */
  public record Formula(Phrase phrase, Node.Scalar source) {}

  /** The names that one state declares. */
  public record Declarations(
      List<Constant> params,
      List<Constant> vars,
      List<Trigger> triggers,
      List<Timer> timers,
      List<Named> conditions,
      List<Named> values,
      List<Rename> renamed) {
    static final Declarations NONE =
        new Declarations(
            List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
  }

  /**
   * A param, a var or a trigger's field. One that lists words has those, and the first for its
   * value.
   */
  public record Constant(Node.Scalar name, Node.@Nullable Scalar value, List<String> words) {}

  /** A condition or a value. */
  public record Named(Node.Scalar name, @Nullable Formula value) {}

  /** An old name, and the one that it has now. */
  public record Rename(Node.Scalar old, Node.Scalar now) {}

  public record Trigger(Node.Scalar name, List<Constant> fields) {}

  /** A timer. With several conditions in its start, it is a sequence. */
  public record Timer(
      Node.Scalar name,
      List<Formula> start,
      @Nullable Formula lasts,
      @Nullable Formula within,
      @Nullable Formula paused) {}

  /** The words that may follow {@code history}. */
  public enum History {
    NONE,
    SHALLOW,
    DEEP
  }

  /** A state. The root has the machine's name, at the start of the definition. */
  public record State(
      Node.Scalar name,
      Declarations declarations,
      boolean layered,
      History history,
      boolean instant,
      boolean isFinal,
      boolean tickOnEnter,
      @Nullable Formula paused,
      @Nullable Formula timeScale,
      List<String> tags,
      List<String> formerly,
      String description,
      Node.@Nullable Scalar initial,
      List<State> children,
      List<Statement> enter,
      List<Statement> exit,
      List<Statement> tick,
      List<Statement> frame,
      List<Transition> transitions) {}

  /**
   * A transition.
   *
   * @param length how many characters its values have
   * @param each the tags for whose states it stands, if any
   * @param sound false if part of it could not be read, so that it is less guarded than was meant
   */
  public record Transition(
      List<Node.Scalar> each,
      List<Node.Scalar> to,
      List<Node.Scalar> on,
      @Nullable Formula weight,
      @Nullable Formula via,
      @Nullable Formula after,
      @Nullable Formula when,
      List<Statement> actions,
      boolean reenter,
      String description,
      boolean sound,
      int length,
      Position position) {}
}
