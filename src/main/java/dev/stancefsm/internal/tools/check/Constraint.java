package dev.stancefsm.internal.tools.check;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** What a condition demands: that quantities lie in ranges, joined by and, or and not. */
sealed interface Constraint {
  /** Holds if the quantity lies in a closed range. */
  record Within(Quantity quantity, long low, long high) implements Constraint {
    @Override
    public void forEachRange(boolean positive, BiConsumer<Within, Boolean> action) {
      action.accept(this, positive);
    }

    @Override
    public Constraint only(Set<Quantity> kept, boolean otherwise) {
      return kept.contains(quantity) ? this : of(otherwise);
    }

    @Override
    public Constraint evaluate(Runnable step) {
      step.run();
      if (quantity.high < low || quantity.low > high) {
        return of(false);
      }
      return quantity.low >= low && quantity.high <= high ? of(true) : this;
    }
  }

  record Not(Constraint constraint) implements Constraint {
    @Override
    public void forEachRange(boolean positive, BiConsumer<Within, Boolean> action) {
      constraint.forEachRange(!positive, action);
    }

    @Override
    public Constraint only(Set<Quantity> kept, boolean otherwise) {
      return constraint.only(kept, !otherwise).not();
    }

    @Override
    public Constraint evaluate(Runnable step) {
      step.run();
      Constraint result = constraint.evaluate(step);
      return result instanceof Within ? result : result.not();
    }
  }

  /** Holds if all of its parts do, or if any does. With no parts, it is a constant. */
  record Junction(boolean all, List<Constraint> parts) implements Constraint {
    private static final Constraint ALWAYS = new Junction(true, List.of());
    private static final Constraint NEVER = new Junction(false, List.of());

    @Override
    public void forEachRange(boolean positive, BiConsumer<Within, Boolean> action) {
      parts.forEach(part -> part.forEachRange(positive, action));
    }

    @Override
    public Constraint only(Set<Quantity> kept, boolean otherwise) {
      List<Constraint> reduced = new ArrayList<>();
      parts.forEach(part -> reduced.add(part.only(kept, otherwise)));
      return join(all, reduced);
    }

    @Override
    public Constraint evaluate(Runnable step) {
      step.run();
      Constraint open = of(all);
      for (Constraint part : parts) {
        Constraint result = part.evaluate(step);
        if (result.is(!all)) {
          return result;
        }
        open = open instanceof Within ? open : result;
      }
      return open;
    }
  }

  /** Shows an action each range, and whether it is under an even number of negations. */
  void forEachRange(boolean positive, BiConsumer<Within, Boolean> action);

  /** Keeps the ranges of some quantities. The others all help it to hold, or all hinder it. */
  Constraint only(Set<Quantity> kept, boolean otherwise);

  /**
   * Returns a constant if what the quantities can still be decides this, or else the first range on
   * which it depends.
   *
   * @param step run for each part that is looked at
   */
  Constraint evaluate(Runnable step);

  static Constraint of(boolean truth) {
    return truth ? Junction.ALWAYS : Junction.NEVER;
  }

  /** Returns one that may or may not hold, whatever else does. */
  static Constraint unsure() {
    return Quantity.unsure().isTrue();
  }

  static Constraint join(boolean all, List<Constraint> parts) {
    List<Constraint> open = new ArrayList<>(parts.size());
    for (Constraint part : parts) {
      if (part.is(!all)) {
        return part;
      } else if (!part.is(all)) {
        open.add(part);
      }
    }
    return open.size() == 1 ? open.get(0) : new Junction(all, open);
  }

  /** Returns whether this is a constant, whatever the quantities are. */
  default boolean is(boolean truth) {
    return this instanceof Junction junction && junction.parts.isEmpty() && junction.all == truth;
  }

  default Constraint not() {
    return is(true) || is(false) ? of(is(false)) : new Not(this);
  }

  default Constraint and(Constraint other) {
    return join(true, List.of(this, other));
  }

  default Constraint or(Constraint other) {
    return join(false, List.of(this, other));
  }

  default Set<Quantity> quantities() {
    Set<Quantity> found = new LinkedHashSet<>();
    forEachRange(true, (range, positive) -> found.add(range.quantity));
    return found;
  }

  /** Returns whether a flag's having a value can help this to hold. */
  default boolean gainsFrom(Quantity flag, boolean value) {
    boolean[] gains = {false};
    forEachRange(
        true, (range, positive) -> gains[0] |= range.quantity == flag && positive == value);
    return gains[0];
  }
}
