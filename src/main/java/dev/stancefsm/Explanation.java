package dev.stancefsm;

import dev.stancefsm.internal.compile.text.Words;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Why each transition of a tick's states was or was not taken, from an {@link Explainer}.
 * Immutable. The words may change between versions.
 *
 * @param tick the tick that it explains
 * @param verdicts the transitions that were tried, in that order, and then the rest in file order.
 *     One with {@code on} has a verdict for each of its sends.
 */
public record Explanation(long tick, List<Verdict> verdicts) {
  /** How a transition fared. */
  public enum Outcome {
    /** It was taken or, having no target, its actions ran. */
    TAKEN,
    /** It held, but aims at a state that was already active, so nothing was done. */
    HELD,
    /** Its wait was not over, its condition was false, or its weight was not drawn. */
    FALSE,
    /** The tick never came to it. */
    NOT_TRIED
  }

  /**
   * One transition's part in the tick.
   *
   * @param transition what the file says of it
   * @param outcome how it fared
   * @param reason why, in a line, such as {@code coyote: ran out 2 ticks ago}
   * @param condition its {@code when}, if that was read
   */
  public record Verdict(
      Transition transition, Outcome outcome, String reason, @Nullable Part condition) {
    @Override
    public String toString() {
      return transition
          + ": "
          + outcome.name().toLowerCase(Locale.ROOT).replace('_', ' ')
          + " ("
          + Words.plain(reason)
          + ")";
    }
  }

  /**
   * One part of a condition.
   *
   * @param text the part as a file would spell it
   * @param value its value in words, or {@code not needed} if an earlier part had decided the
   *     matter
   * @param parts the parts inside it
   */
  public record Part(String text, String value, List<Part> parts) {}

  /** Returns a line for each transition. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("tick " + tick);
    for (Verdict verdict : verdicts) {
      text.append("\n  ").append(verdict);
    }
    return text.toString();
  }
}
