package dev.stancefsm.internal.tools.prove.logic;

/**
 * The doubles from one to another, both included, and perhaps NaN. A zero stands for both zeros. If
 * there is only NaN, the low end is above the high one.
 */
public record Range(double low, double high, boolean nan) {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  public static final Range ANY = new Range(-INFINITY, INFINITY, true);
  public static final Range FINITE = of(-Double.MAX_VALUE, Double.MAX_VALUE);
  public static final Range NONE = of(INFINITY, -INFINITY);

  public Range {
    low += 0.0;
    high += 0.0;
  }

  public static Range of(double low, double high) {
    return new Range(low, high, false);
  }

  public static Range of(double value) {
    return NONE.with(value);
  }

  public Range with(double value) {
    return Double.isNaN(value)
        ? new Range(low, high, true)
        : new Range(Math.min(low, value), Math.max(high, value), nan);
  }

  public Range with(Range other) {
    return new Range(Math.min(low, other.low), Math.max(high, other.high), nan || other.nan);
  }

  public boolean hasNumbers() {
    return low <= high;
  }

  /** Returns whether it is one value, which may be NaN. */
  public boolean isPoint() {
    return nan ? !hasNumbers() : low == high;
  }

  /** Returns its least value, or NaN if it has no other. */
  public double first() {
    return hasNumbers() ? low : Double.NaN;
  }

  public boolean contains(double value) {
    return Double.isNaN(value) ? nan : low <= value && value <= high;
  }

  /**
   * Returns the values at which an operation that is monotonic on each side of 0 is at its
   * extremes.
   */
  double[] corners() {
    double inside = low < 0 && high > 0 ? 0 : low;
    if (isPoint()) {
      return new double[] {first()};
    } else if (!hasNumbers()) {
      return new double[0];
    }
    return nan ? new double[] {low, inside, high, Double.NaN} : new double[] {low, inside, high};
  }
}
