package dev.stancefsm.internal.tools.check;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/**
 * Gives each double a place on a line of longs, in order, so that every range is closed and its
 * complement is exact. Both zeros share a place, and NaN lies just past infinity.
 */
final class NumberLine {
  static final long END = Double.doubleToLongBits(Double.POSITIVE_INFINITY);
  static final long NAN = END + 1;

  private NumberLine() {}

  static long place(double number) {
    long bits = Double.doubleToLongBits(number);
    return Double.isNaN(number) ? NAN : bits < 0 ? -(bits & Long.MAX_VALUE) : bits;
  }

  static double number(long place) {
    return place < 0 ? -Double.longBitsToDouble(-place) : Double.longBitsToDouble(place);
  }

  /** Turns ranges of a rising function's results into ranges of its argument. */
  static Term.Ranges through(LongUnaryOperator rising, long from, long to, Term.Ranges argument) {
    return (low, high) ->
        argument.between(
            first(from, to, place -> rising.applyAsLong(place) >= low),
            first(from, to, place -> rising.applyAsLong(place) > high) - 1);
  }

  /** Returns the first place that passes a test which all later ones pass too, or to + 1. */
  static long first(long from, long to, LongPredicate test) {
    long low = from;
    long high = to + 1;
    while (low < high) {
      long middle = (low & high) + ((low ^ high) >> 1);
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Returns a number in a finite range that is short to write: a whole one, if there is any. */
  static double plainest(long low, long high) {
    double least = number(low);
    double most = number(high);
    double whole = least > 0 ? Math.ceil(least) : most < 0 ? Math.floor(most) : 0;
    if (whole >= least && whole <= most) {
      return whole;
    }
    BigDecimal middle = new BigDecimal(least + (most - least) / 2);
    for (int digits = 1; digits < 17; digits++) {
      double rounded = middle.round(new MathContext(digits)).doubleValue();
      if (rounded >= least && rounded <= most) {
        return rounded;
      }
    }
    return least;
  }
}
