package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.List;
import java.util.Locale;

/** A type-checked expression. {@link ExprText} writes one out again. */
public sealed interface Expr {
  /** Has no default method, so a new kind does not compile until every stage handles it. */
  interface Visitor<R> {
    R literal(Literal expr);

    R paramRef(ParamRef expr);

    R varRef(VarRef expr);

    R triggerRef(TriggerRef expr);

    R timerRef(TimerRef expr);

    R conditionRef(ConditionRef expr);

    R in(In expr);

    R tagged(Tagged expr);

    R stateTime(StateTime expr);

    R dt(Dt expr);

    R not(Not expr);

    R logic(Logic expr);

    R compare(Compare expr);

    R negate(Negate expr);

    R arithmetic(Arithmetic expr);

    R apply(Apply expr);

    R draw(Draw expr);

    R chance(Chance expr);

    R ask(Ask expr);

    R choice(Choice expr);

    R fieldRef(FieldRef expr);

    R member(Member expr);

    R happened(Happened expr);
  }

  <R> R accept(Visitor<R> visitor);

  default ValueType type() {
    return ValueType.BOOLEAN;
  }

  /** Returns the parts directly inside this one, in the order that they are evaluated. */
  default List<Expr> operands() {
    return List.of();
  }

  /** Returns the words that this is sure to be one of, if it has them listed; otherwise none. */
  default List<String> words() {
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
    public <R> R accept(Visitor<R> visitor) {
      return visitor.literal(this);
    }

    @Override
    public ValueType type() {
      return value.type();
    }
  }

  record ParamRef(String name, Value value) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.paramRef(this);
    }

    @Override
    public ValueType type() {
      return value.type();
    }
  }

  /** A var, with the words that it may hold if it is text. */
  record VarRef(int index, String name, ValueType type, List<String> words) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.varRef(this);
    }
  }

  record TriggerRef(int index, String name) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.triggerRef(this);
    }
  }

  record TimerRef(int index, String name) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.timerRef(this);
    }
  }

  /** A named condition or value. */
  record ConditionRef(ConditionDef condition) implements Expr {
    @Override
    public ValueType type() {
      return condition.type();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.conditionRef(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(condition.body());
    }
  }

  /** {@code in(State)}, with the reference as it was written. */
  record In(StateDef state, String written) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.in(this);
    }
  }

  record Tagged(String tag) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.tagged(this);
    }
  }

  record StateTime() implements Numeric {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.stateTime(this);
    }
  }

  record Dt() implements Numeric {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.dt(this);
    }
  }

  record Not(Expr operand) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.not(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }
  }

  /** Two or more operands joined by {@code and} if {@code all} is set, or else by {@code or}. */
  record Logic(boolean all, List<Expr> operands) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.logic(this);
    }
  }

  /** Both sides have the same type. */
  record Compare(Relation relation, Expr left, Expr right) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.compare(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(left, right);
    }

    /** Returns whether both sides are turned into ticks before they are compared. */
    public boolean inTicks() {
      return countsTicks(left) || countsTicks(right);
    }

    /** Returns whether a side is a time that the machine keeps in whole ticks. */
    public static boolean countsTicks(Expr side) {
      return side instanceof StateTime
          || (side instanceof Member && side.type() == ValueType.NUMBER);
    }
  }

  record Negate(Expr operand) implements Numeric {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.negate(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }
  }

  record Arithmetic(Operator operator, Expr left, Expr right) implements Numeric {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.arithmetic(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(left, right);
    }
  }

  record Apply(MathFunction function, List<Expr> operands) implements Numeric {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.apply(this);
    }
  }

  /** {@code random(low, high)}. */
  record Draw(Expr low, Expr high) implements Numeric {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.draw(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(low, high);
    }
  }

  record Chance(Expr probability) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.chance(this);
    }

    @Override
    public List<Expr> operands() {
      return List.of(probability);
    }
  }

  /** A predicate, number or text value of the game's. */
  record Ask(GameCall call) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.ask(this);
    }

    @Override
    public ValueType type() {
      return call.function().type();
    }

    @Override
    public List<Expr> operands() {
      return call.arguments();
    }
  }

  /** {@code then if test else otherwise}. Only the side that is chosen is evaluated. */
  record Choice(Expr test, Expr then, Expr otherwise) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.choice(this);
    }

    @Override
    public ValueType type() {
      return then.type();
    }

    @Override
    public List<Expr> operands() {
      return List.of(test, then, otherwise);
    }
  }

  /**
   * Whether the last tick did something. Only a scenario or a rule can ask.
   *
   * @param subject an action's name, or a state's path
   * @param written the subject as it was spelt
   */
  record Happened(Happened.Kind kind, String subject, String written) implements Expr {

    /** The word before the bracket. */
    public enum Kind {
      DID,
      ENTERED,
      EXITED;

      public String id() {
        return name().toLowerCase(Locale.ROOT);
      }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.happened(this);
    }
  }

  /** A field of a trigger, such as {@code hit.damage}. */
  record FieldRef(int index, String name, ValueType type, List<String> words) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.fieldRef(this);
    }
  }

  /**
   * A member such as {@code fuse.left}. It reads what the machine has kept, so its subject is no
   * operand.
   *
   * @param subject a timer, an {@link In}, or what is sampled
   * @param sample an index into {@link Model#samples()}; -1 if it needs none
   */
  record Member(Expr subject, Member.Kind kind, int sample) implements Expr {
    /** The word after the dot. */
    public enum Kind {
      LEFT,
      ENDED,
      BEGAN,
      TIME;

      public ValueType type() {
        return this == LEFT || this == TIME ? ValueType.NUMBER : ValueType.BOOLEAN;
      }

      public String id() {
        return name().toLowerCase(Locale.ROOT);
      }
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.member(this);
    }

    @Override
    public ValueType type() {
      return kind.type();
    }
  }
}
