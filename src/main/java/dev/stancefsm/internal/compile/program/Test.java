package dev.stancefsm.internal.compile.program;

import dev.stancefsm.internal.compile.value.Relation;
import java.util.BitSet;
import java.util.List;

/** An expression that gives a boolean. */
public sealed interface Test {
  record Literal(boolean value) implements Test {}

  record Not(Test operand) implements Test {}

  /**
   * Short-circuit {@code and} if {@code all} is set, or else {@code or}. With no operands, {@code
   * all}.
   */
  record Logic(boolean all, List<Test> operands) implements Test {}

  record Wholes(Relation relation, Whole left, Whole right) implements Test {}

  record Reals(Relation relation, Real left, Real right) implements Test {}

  record SameText(Text left, Text right) implements Test {}

  /** Whether a slot has any bit of a mask. */
  record HasBits(int slot, long mask) implements Test {}

  /** Whether the small number in a slot is in a set, which nothing changes. */
  record Member(int slot, BitSet set) implements Test {}

  /** Calls a procedure. */
  record Returns(int procedure) implements Test {}

  record Ask(Call call) implements Test {}

  /**
   * Shows a value to {@link Host#watch} on its way. Only the interpreter runs programs that watch.
   */
  record Watch(int note, Test operand) implements Test {}
}
