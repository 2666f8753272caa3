package dev.stancefsm.internal.compile.program;

/** An expression that gives a {@code long}. */
public sealed interface Whole {
  enum Operation {
    ADD,
    SUBTRACT,
    AND,
    OR,
    SHIFT_LEFT
  }

  record Literal(long value) implements Whole {}

  record Load(int slot) implements Whole {}

  record Binary(Operation operation, Whole left, Whole right) implements Whole {}

  /** 1 or 0. */
  record OfTest(Test test) implements Whole {}

  /** The raw bits of a double. */
  record Bits(Real value) implements Whole {}

  /** {@link Ticks#length}. */
  record Length(Real seconds, int tickRate, int least) implements Whole {}

  /** {@link Site#pick} of what the game answers. */
  record Pick(Call call) implements Whole {}
}
