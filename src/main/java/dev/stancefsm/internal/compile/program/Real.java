package dev.stancefsm.internal.compile.program;

import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Operator;
import java.util.List;

/** An expression that gives a {@code double}. Operands are evaluated left to right. */
public sealed interface Real {
  /** Returns the doubles directly inside this one. */
  default List<Real> operands() {
    return List.of();
  }

  record Literal(double value) implements Real {}

  /** The double whose bits a slot holds. */
  record Load(int slot) implements Real {}

  record OfWhole(Whole value) implements Real {}

  record Negate(Real operand) implements Real {
    @Override
    public List<Real> operands() {
      return List.of(operand);
    }
  }

  record Arithmetic(Operator operator, Real left, Real right) implements Real {
    @Override
    public List<Real> operands() {
      return List.of(left, right);
    }
  }

  record Apply(MathFunction function, List<Real> operands) implements Real {}

  /** {@link Ticks#snap}. */
  record Snap(Real seconds, int tickRate) implements Real {
    @Override
    public List<Real> operands() {
      return List.of(seconds);
    }
  }

  /** {@link SplitMix#between}, with the generator in a slot. */
  record Draw(Real low, Real high, int slot) implements Real {
    @Override
    public List<Real> operands() {
      return List.of(low, high);
    }
  }

  record Ask(Call call) implements Real {}

  /** See {@link Test.Watch}. */
  record Watch(int note, Real operand) implements Real {
    @Override
    public List<Real> operands() {
      return List.of(operand);
    }
  }
}
