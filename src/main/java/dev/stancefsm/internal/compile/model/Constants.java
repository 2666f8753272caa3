package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out the expressions that are the same in every tick. */
public final class Constants implements Expr.Visitor<Value> {
  /** Set on meeting a part that can change. The values worked out after that mean nothing. */
  private boolean varies;

  private final @Nullable Function<String, Value> params;

  private Constants(@Nullable Function<String, Value> params) {
    this.params = params;
  }

  /**
   * Returns the value of an expression made of literals and params, or null for any other. {@code
   * dt} and named conditions are not looked into.
   */
  public static @Nullable Value of(Expr expr) {
    return of(expr, null);
  }

  /** Does the same with other values for the params, by their names. */
  public static @Nullable Value of(Expr expr, @Nullable Function<String, Value> params) {
    Constants constants = new Constants(params);
    Value value = expr.accept(constants);
    return constants.varies ? null : value;
  }

  private Value value(Expr expr) {
    return varies ? Value.FALSE : expr.accept(this);
  }

  private double number(Expr expr) {
    return value(expr).number();
  }

  private Value varying() {
    varies = true;
    return Value.FALSE;
  }

  @Override
  public Value literal(Expr.Literal expr) {
    return expr.value();
  }

  @Override
  public Value paramRef(Expr.ParamRef expr) {
    return params == null ? expr.value() : params.apply(expr.name());
  }

  @Override
  public Value not(Expr.Not expr) {
    return Value.of(number(expr.operand()) == 0);
  }

  @Override
  public Value negate(Expr.Negate expr) {
    return Value.of(-number(expr.operand()));
  }

  @Override
  public Value logic(Expr.Logic expr) {
    boolean holds = expr.all();
    for (Expr operand : expr.operands()) {
      holds = value(operand).isTrue() == expr.all() ? holds : !expr.all();
    }
    return Value.of(holds);
  }

  @Override
  public Value compare(Expr.Compare expr) {
    Value left = value(expr.left());
    Value right = value(expr.right());
    return Value.of(
        left.text().equals(right.text())
            ? expr.relation().holds(left.number(), right.number())
            : expr.relation() == Relation.UNEQUAL);
  }

  @Override
  public Value arithmetic(Expr.Arithmetic expr) {
    return Value.of(expr.operator().apply(number(expr.left()), number(expr.right())));
  }

  @Override
  public Value apply(Expr.Apply expr) {
    double[] arguments = new double[3];
    for (int i = 0; i < expr.operands().size(); i++) {
      arguments[i] = number(expr.operands().get(i));
    }
    return Value.of(expr.function().apply(arguments[0], arguments[1], arguments[2]));
  }

  @Override
  public Value choice(Expr.Choice expr) {
    Value then = value(expr.then());
    Value otherwise = value(expr.otherwise());
    return value(expr.test()).isTrue() ? then : otherwise;
  }

  @Override
  public Value fieldRef(Expr.FieldRef expr) {
    return varying();
  }

  @Override
  public Value member(Expr.Member expr) {
    return varying();
  }

  @Override
  public Value happened(Expr.Happened expr) {
    return varying();
  }

  @Override
  public Value varRef(Expr.VarRef expr) {
    return varying();
  }

  @Override
  public Value triggerRef(Expr.TriggerRef expr) {
    return varying();
  }

  @Override
  public Value timerRef(Expr.TimerRef expr) {
    return varying();
  }

  @Override
  public Value conditionRef(Expr.ConditionRef expr) {
    return varying();
  }

  @Override
  public Value in(Expr.In expr) {
    return varying();
  }

  @Override
  public Value tagged(Expr.Tagged expr) {
    return varying();
  }

  @Override
  public Value stateTime(Expr.StateTime expr) {
    return varying();
  }

  @Override
  public Value dt(Expr.Dt expr) {
    return varying();
  }

  @Override
  public Value draw(Expr.Draw expr) {
    return varying();
  }

  @Override
  public Value chance(Expr.Chance expr) {
    return varying();
  }

  @Override
  public Value ask(Expr.Ask expr) {
    return varying();
  }

  /** Returns whether a constant is made from any param. */
  public static boolean usesParams(Expr constant) {
    boolean uses = constant instanceof Expr.ParamRef;
    for (Expr operand : constant.operands()) {
      uses = uses || usesParams(operand);
    }
    return uses;
  }
}
