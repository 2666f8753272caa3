package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.Collections;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a number or a text means.
 *
 * @param key equal for two terms only if their values are sure to be equal
 * @param constant its value, if that is known
 * @param tuned whether a param went into that value
 * @param free the inputs by which it can be given any value; empty if that is not sure
 * @param folded whether a range of it already stands for two ranges of an unknown
 */
record Term(
    String key,
    @Nullable Value constant,
    boolean tuned,
    Set<String> free,
    boolean folded,
    Ranges ranges) {

  /** Says when a term lies in a closed range, which never includes NaN. */
  interface Ranges {
    Claim between(long low, long high);
  }

  static Term of(Value value, boolean tuned) {
    String key =
        value.type() == ValueType.TEXT
            ? value.text().length() + "'" + value.text()
            : Long.toString(value.bits());
    return new Term(key, value, tuned, Set.of(), false, (low, high) -> Unknown.unsure().isTrue());
  }

  static Term of(String key, Set<String> free, Ranges ranges) {
    return new Term(key, null, false, free, false, ranges);
  }

  /** Returns whether this is a constant other than NaN or an infinity. */
  boolean isFinite() {
    return constant != null && Double.isFinite(constant.number());
  }

  double number() {
    return Objects.requireNonNull(constant).number();
  }

  /**
   * Applies a function that never falls, or never rises, and gives NaN just for NaN and for
   * arguments below {@code least}. Searching its real results keeps rounding exact.
   */
  Term map(String name, double least, DoubleUnaryOperator function) {
    boolean rises =
        function.applyAsDouble(least) <= function.applyAsDouble(Double.POSITIVE_INFINITY);
    long sign = rises ? 1 : -1;
    Ranges rising =
        Line.through(
            place -> sign * Line.place(function.applyAsDouble(Line.number(place))),
            Line.place(least),
            Line.END,
            ranges);
    Ranges mapped = rises ? rising : (low, high) -> rising.between(-high, -low);
    return new Term(name, null, false, Set.of(), folded, mapped);
  }

  Term abs(String name) {
    Ranges both =
        (low, high) -> {
          long least = Math.max(low, 0);
          return ranges.between(least, high).or(ranges.between(-high, -least));
        };
    return new Term(name, null, false, Set.of(), true, both);
  }

  /** Compares this number with a constant. */
  Claim compare(Relation relation, double number) {
    if (Double.isNaN(number)) {
      return Claim.of(relation == Relation.UNEQUAL);
    }
    long place = Line.place(number);
    return switch (relation) {
      case EQUAL -> ranges.between(place, place);
      case UNEQUAL -> ranges.between(place, place).not();
      case LESS -> ranges.between(-Line.END, place - 1);
      case AT_MOST -> ranges.between(-Line.END, place);
      case GREATER -> ranges.between(place + 1, Line.END);
      case AT_LEAST -> ranges.between(place, Line.END);
    };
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
