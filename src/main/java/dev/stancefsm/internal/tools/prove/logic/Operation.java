package dev.stancefsm.internal.tools.prove.logic;

import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Ticks;

/**
 * The engine's arithmetic, on values and on ranges. One that takes one operand ignores the second.
 */
public enum Operation {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  MIN,
  MAX,
  ABS,
  FLOOR,
  CEIL,
  SQRT,
  NEGATE,
  SNAP_TO_TICK,
  AS_SCALE,

  // The rest always give whole numbers.
  /** A sum of longs, whose parts may be put in any order. */
  LONG_ADD,
  LONG_SUBTRACT,
  SECONDS_TO_TICKS,
  IN_UNITS,
  SCALED,
  /** What a countdown has left, from its deadline less the time. */
  TIME_LEFT,
  /** -1, 0 or 1 as the first is less, equal or greater; or else NaN. */
  COMPARE;

  public double apply(double a, double b) {
    return switch (this) {
      case ADD, LONG_ADD -> Operator.ADD.apply(a, b);
      case SUBTRACT, LONG_SUBTRACT -> Operator.SUBTRACT.apply(a, b);
      case MULTIPLY -> Operator.MULTIPLY.apply(a, b);
      case DIVIDE -> Operator.DIVIDE.apply(a, b);
      case REMAINDER -> Operator.REMAINDER.apply(a, b);
      case MIN -> MathFunction.MIN.apply(a, b, 0);
      case MAX -> MathFunction.MAX.apply(a, b, 0);
      case ABS -> MathFunction.ABS.apply(a, 0, 0);
      case FLOOR -> MathFunction.FLOOR.apply(a, 0, 0);
      case CEIL -> MathFunction.CEIL.apply(a, 0, 0);
      case SQRT -> MathFunction.SQRT.apply(a, 0, 0);
      case NEGATE -> -a;
      case SNAP_TO_TICK -> Ticks.snap(a, (int) b);
      case AS_SCALE -> Ticks.asScale(a);
      case SECONDS_TO_TICKS -> (double) Ticks.length(a, (int) b, 0);
      case IN_UNITS -> (double) Ticks.inUnits((long) a, (long) b);
      case SCALED -> (double) Ticks.scaled((long) a, b);
      case TIME_LEFT -> Ticks.isForever((long) a) ? (double) Ticks.FOREVER : Math.max(0, a);
      case COMPARE -> a < b ? -1 : a > b ? 1 : a == b ? 0 : Double.NaN;
    };
  }

  /** Returns a range that holds every result. Rounding is monotonic, so the corners bound it. */
  public Range apply(Range a, Range b) {
    if (this == DIVIDE && b.contains(0)) {
      return Range.ANY;
    } else if (this == REMAINDER && !(a.isPoint() && b.isPoint())) {
      double most = Math.max(0, Math.nextDown(Math.max(Math.abs(b.low()), Math.abs(b.high()))));
      boolean finite = Double.isFinite(a.low()) && Double.isFinite(a.high());
      return new Range(
          Math.min(0, Math.max(a.low(), -most)),
          Math.max(0, Math.min(a.high(), most)),
          a.nan() || b.nan() || b.contains(0) || !finite);
    }
    Range result = Range.NONE;
    double[] others = b.corners();
    for (double one : a.corners()) {
      for (double other : others) {
        result = result.with(apply(one, other));
      }
    }
    return result;
  }

  /** Returns whether each finite result is whole. */
  boolean isWhole(boolean operandsAre) {
    return switch (this) {
      case ADD, SUBTRACT, MULTIPLY, REMAINDER, MIN, MAX, ABS, NEGATE, SNAP_TO_TICK, AS_SCALE ->
          operandsAre;
      case DIVIDE, SQRT -> false;
      case FLOOR,
          CEIL,
          LONG_ADD,
          LONG_SUBTRACT,
          SECONDS_TO_TICKS,
          IN_UNITS,
          SCALED,
          TIME_LEFT,
          COMPARE ->
          true;
    };
  }
}
