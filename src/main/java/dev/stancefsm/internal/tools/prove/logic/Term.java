package dev.stancefsm.internal.tools.prove.logic;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * A number that depends on unknowns. Longs are held as doubles, and booleans, words and text as
 * small whole numbers. {@link Terms} makes one of each, so terms are compared by identity.
 */
public abstract sealed class Term permits Term.Constant, Term.Apply, Unknown {
  /** Its place in the order of making. */
  public final int id;

  public final Range range;
  public final boolean whole;

  Term(int id, Range range, boolean whole) {
    this.id = id;
    this.range = range;
    this.whole = whole;
  }

  public abstract List<Unknown> unknowns();

  public abstract double value(ToDoubleFunction<Unknown> values);

  public abstract Range range(Function<Unknown, Range> ranges);

  /** Returns how many operations it takes to work out. */
  public int cost() {
    return 1;
  }

  /** A known number. */
  public static final class Constant extends Term {
    public final double value;

    Constant(int id, double value) {
      super(id, Range.of(value), value == Math.rint(value));
      this.value = value;
    }

    @Override
    public List<Unknown> unknowns() {
      return List.of();
    }

    @Override
    public double value(ToDoubleFunction<Unknown> values) {
      return value;
    }

    @Override
    public Range range(Function<Unknown, Range> ranges) {
      return range;
    }
  }

  /** An operation on two terms. */
  public static final class Apply extends Term {
    public final Operation operation;
    public final Term left;
    public final Term right;
    private final List<Unknown> unknowns;
    private final int cost;

    Apply(int id, Operation operation, Term left, Term right) {
      super(
          id,
          operation.apply(left.range, right.range),
          operation.isWhole(left.whole && right.whole));
      this.operation = operation;
      this.left = left;
      this.right = right;
      this.cost = 1 + left.cost() + right.cost();
      unknowns = new ArrayList<>(left.unknowns());
      right.unknowns().stream().filter(each -> !unknowns.contains(each)).forEach(unknowns::add);
    }

    @Override
    public List<Unknown> unknowns() {
      return unknowns;
    }

    @Override
    public double value(ToDoubleFunction<Unknown> values) {
      return operation.apply(left.value(values), right.value(values));
    }

    @Override
    public Range range(Function<Unknown, Range> ranges) {
      return operation.apply(left.range(ranges), right.range(ranges));
    }

    @Override
    public int cost() {
      return cost;
    }
  }
}
