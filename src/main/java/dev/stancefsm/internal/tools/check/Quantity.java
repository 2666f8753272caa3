package dev.stancefsm.internal.tools.check;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a condition depends on, such as an answer of the game's or a state's age, with the
 * range of values that it can still have. Every kind of value is coded as a long. Compared by
 * identity.
 */
final class Quantity {
  enum Kind {
    /** 0 or 1. */
    FLAG,
    /** A place on the {@link NumberLine}. */
    NUMBER,
    /** The number that {@link Quantities#text} gives a text, or a listed word's place. */
    TEXT,
    /** A state's age, as {@link Quantities#agePlace} codes it. */
    AGE,
    /** The index of a state's active child. */
    CHOICE,
    /** How one number stands to another: -1, 0, 1, or 2 if either is NaN. */
    ORDER
  }

  /** Words a value in a range for an example. */
  interface Wording {
    /** Returns null if no value in the range is sure to be possible. */
    @Nullable String of(long low, long high);
  }

  static final Wording UNSURE = (low, high) -> null;

  final Kind kind;
  final Wording wording;

  /** The inputs that decide it. Two quantities that share one cannot be chosen independently. */
  final Set<String> inputs;

  /** For an age, the parent's, if that is never less. */
  @Nullable Quantity outer;

  /** What it can still be. Whoever narrows these puts them back. */
  long low;

  long high;

  Quantity(Kind kind, long low, long high, Set<String> inputs, Wording wording) {
    this.kind = kind;
    this.low = low;
    this.high = high;
    this.inputs = inputs;
    this.wording = wording;
  }

  /** Returns a flag that is tied to nothing else, and that no example may rest on. */
  static Quantity unsure() {
    return new Quantity(Kind.FLAG, 0, 1, Set.of(), UNSURE);
  }

  /** Returns the least value fit for an example, which leaves out infinities and NaN. */
  long usualLow() {
    return kind == Kind.NUMBER ? -NumberLine.END + 1 : Long.MIN_VALUE;
  }

  long usualHigh() {
    return kind == Kind.NUMBER ? NumberLine.END - 1 : kind == Kind.ORDER ? 1 : Long.MAX_VALUE;
  }

  Constraint between(long from, long to) {
    return from > to ? Constraint.of(false) : new Constraint.Within(this, from, to);
  }

  Constraint isTrue() {
    return between(1, 1);
  }
}
