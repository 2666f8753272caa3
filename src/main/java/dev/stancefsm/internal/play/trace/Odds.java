package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.value.Value;

/**
 * A weighted transition's part in a draw.
 *
 * @param from the sum of the weights before it; it is picked by a draw from there to there plus its
 *     weight
 * @param total the sum of all that took part; 0 if this one did not
 * @param drawn a number from 0 up to the total
 */
public record Odds(double weight, double from, double total, double drawn) {
  /**
   * Returns the odds and the draw, as in "weight 20 of 100, a 20% chance; drew 83.2, and it needs
   * 70 to 90".
   */
  public String words() {
    if (total == 0) {
      return "weight " + brief(weight) + " takes no part";
    }
    return "weight "
        + brief(weight)
        + " of "
        + brief(total)
        + ", a "
        + brief(100 * (weight == total ? 1 : weight / total))
        + "% chance; drew "
        + brief(drawn)
        + ", and it needs "
        + brief(from)
        + " to "
        + brief(from + weight);
  }

  private static Value brief(double number) {
    return Timeline.brief(Value.of(number));
  }
}
