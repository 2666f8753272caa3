package dev.stancefsm.internal.model;

import dev.stancefsm.internal.value.MathFunction;
import dev.stancefsm.internal.value.Operator;
import dev.stancefsm.internal.value.Relation;
import dev.stancefsm.internal.value.Value;
import dev.stancefsm.internal.value.ValueType;
import java.util.List;

/** A type-checked expression. {@link ExprText} writes one out again. */
public sealed interface Expr {
  default ValueType type() {
    return ValueType.BOOLEAN;
  }

  /** Returns the parts directly inside this one, in the order that they are evaluated. */
  default List<Expr> operands() {
    return List.of();
  }

  /** An expression that is always a number. */
  sealed interface Numeric extends Expr {
    @Override
    default ValueType type() {
      return ValueType.NUMBER;
    }
  }

  /** A literal, with its spelling, which keeps a duration's unit. */
  record Literal(Value value, String spelling) implements Expr {
    @Override
    public ValueType type() {
      return value.type();
    }
  }

  record ParamRef(String name, Value value) implements Expr {
    @Override
    public ValueType type() {
      return value.type();
    }
  }

  record VarRef(int index, String name, ValueType type) implements Expr {}

  record TriggerRef(int index, String name) implements Expr {}

  record TimerRef(int index, String name) implements Expr {}

  record ConditionRef(ConditionDef condition) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(condition.body());
    }
  }

  /** {@code in(State)}, with the reference as it was written. */
  record In(StateDef state, String written) implements Expr {}

  record Tagged(String tag) implements Expr {}

  record StateTime() implements Numeric {}

  record Dt() implements Numeric {}

  record Not(Expr operand) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }
  }

  /** Two or more operands joined by {@code and} if {@code all} is set, or else by {@code or}. */
  record Logic(boolean all, List<Expr> operands) implements Expr {}

  /** Both sides have the same type. */
  record Compare(Relation relation, Expr left, Expr right) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(left, right);
    }

    /** Returns whether both sides are turned into ticks before they are compared. */
    public boolean inTicks() {
      return left instanceof StateTime || right instanceof StateTime;
    }
  }

  record Negate(Expr operand) implements Numeric {
    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }
  }

  record Arithmetic(Operator operator, Expr left, Expr right) implements Numeric {
    @Override
    public List<Expr> operands() {
      return List.of(left, right);
    }
  }

  record Apply(MathFunction function, List<Expr> operands) implements Numeric {}

  /** {@code random(low, high)}. */
  record Draw(Expr low, Expr high) implements Numeric {
    @Override
    public List<Expr> operands() {
      return List.of(low, high);
    }
  }

  record Chance(Expr probability) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(probability);
    }
  }

  /** A predicate, number or text value of the game's. */
  record Ask(GameCall call) implements Expr {
    @Override
    public ValueType type() {
      return call.function().type();
    }

    @Override
    public List<Expr> operands() {
      return call.arguments();
    }
  }
}
