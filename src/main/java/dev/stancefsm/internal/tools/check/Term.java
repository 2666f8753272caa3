package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the value of one part of an expression.
 *
 * @param key equal for two terms only if their values are sure to be equal
 * @param constant its value, if that is known
 * @param tuned whether a param went into that value
 * @param free the inputs by which it can be given any value, as an example needs; empty if that is
 *     not sure
 * @param folded whether it has been through {@code abs}, which doubles the ranges and so is
 *     followed only once
 */
record Term(
    String key,
    @Nullable Value constant,
    boolean tuned,
    Set<String> free,
    boolean folded,
    Ranges ranges) {

  /** The least argument of a function that takes any number. */
  static final double ANY = Double.NEGATIVE_INFINITY;

  /** Says when a term lies in a closed range, which never includes NaN. */
  interface Ranges {
    Constraint between(long low, long high);
  }

  static Term of(Value value, boolean tuned) {
    String key =
        value.type() == ValueType.TEXT
            ? value.text().length() + "'" + value.text()
            : Long.toString(value.bits());
    return new Term(key, value, tuned, Set.of(), false, (low, high) -> Constraint.unsure());
  }

  static Term of(String key, Set<String> free, Ranges ranges) {
    return new Term(key, null, false, free, false, ranges);
  }

  /** Returns the key of a function's result. */
  static String key(String function, List<Term> operands) {
    return operands.stream().map(Term::key).collect(Collectors.joining(",", function + "(", ")"));
  }

  static boolean areConstant(List<Term> terms) {
    return terms.stream().allMatch(term -> term.constant != null);
  }

  /** Returns whether multiplying or dividing by this keeps or reverses the order of numbers. */
  boolean isFactor() {
    return isFinite() && number() != 0;
  }

  /** Returns whether this is a constant other than NaN or an infinity. */
  boolean isFinite() {
    return constant != null && Double.isFinite(constant.number());
  }

  double number() {
    return Objects.requireNonNull(constant).number();
  }

  /**
   * Applies a function to operands that are all constant, or all but one. In that one the function
   * must never fall, or never rise, and give NaN just for NaN and for arguments below {@code
   * least}. A range of results is then a range of that operand, and searching the real results for
   * its ends keeps rounding exact.
   */
  static Term calculate(
      String key, List<Term> operands, double least, ToDoubleFunction<double[]> function) {
    DoubleUnaryOperator result =
        argument -> {
          double[] numbers = new double[3];
          for (int i = 0; i < operands.size(); i++) {
            numbers[i] = operands.get(i).constant == null ? argument : operands.get(i).number();
          }
          return function.applyAsDouble(numbers);
        };
    Term open = operands.stream().filter(term -> term.constant == null).findFirst().orElse(null);
    if (open == null) {
      return of(Value.of(result.applyAsDouble(0)), operands.stream().anyMatch(Term::tuned));
    }
    boolean rises = result.applyAsDouble(least) <= result.applyAsDouble(Double.POSITIVE_INFINITY);
    long sign = rises ? 1 : -1;
    Ranges rising =
        NumberLine.through(
            place -> sign * NumberLine.place(result.applyAsDouble(NumberLine.number(place))),
            NumberLine.place(least),
            NumberLine.END,
            open.ranges);
    Ranges mapped = rises ? rising : (low, high) -> rising.between(-high, -low);
    return new Term(key, null, false, Set.of(), open.folded, mapped);
  }

  Term abs(String name) {
    Ranges both =
        (low, high) -> {
          long least = Math.max(low, 0);
          return ranges.between(least, high).or(ranges.between(-high, -least));
        };
    return new Term(name, null, false, Set.of(), true, both);
  }

  /** Returns the inputs of two terms, if each is free and they share none. */
  Set<String> freeWith(Term other) {
    if (free.isEmpty() || other.free.isEmpty() || !Collections.disjoint(free, other.free)) {
      return Set.of();
    }
    Set<String> both = new HashSet<>(free);
    both.addAll(other.free);
    return both;
  }
}
