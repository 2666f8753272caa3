package dev.stancefsm.internal.tools.check;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing that a condition depends on, as a range of longs. Compared by identity. */
final class Unknown {
  enum Kind {
    /** 0 or 1. */
    FLAG,
    /** A place on the {@link Line}. */
    NUMBER,
    /** The number that {@link Unknowns#text} gives a text. */
    TEXT,
    /** Ticks since a state was entered. */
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

  /** The inputs that decide it. Two unknowns that share one cannot be chosen independently. */
  final Set<String> inputs;

  /** For an age, the parent's, which is never less. */
  @Nullable Unknown outer;

  /** What it can still be. Whoever narrows these puts them back. */
  long low;

  long high;

  Unknown(Kind kind, long low, long high, Set<String> inputs, Wording wording) {
    this.kind = kind;
    this.low = low;
    this.high = high;
    this.inputs = inputs;
    this.wording = wording;
  }

  /** Returns a flag that is tied to nothing else, and that no example may rest on. */
  static Unknown unsure() {
    return new Unknown(Kind.FLAG, 0, 1, Set.of(), UNSURE);
  }

  /** Returns the least value fit for an example, which leaves out infinities and NaN. */
  long usualLow() {
    return kind == Kind.NUMBER ? -Line.END + 1 : Long.MIN_VALUE;
  }

  long usualHigh() {
    return kind == Kind.NUMBER ? Line.END - 1 : kind == Kind.ORDER ? 1 : Long.MAX_VALUE;
  }

  Claim between(long from, long to) {
    return from > to ? Claim.of(false) : new Claim.Within(this, from, to);
  }

  Claim isTrue() {
    return between(1, 1);
  }
}
