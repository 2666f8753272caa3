package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the expressions that are the same in every tick. */
public final class Constants {
  private Constants() {}

  /**
   * Returns the value of an expression made of literals and params, or null for any other. {@code
   * dt} and named conditions are not looked into.
   */
  public static @Nullable Value of(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal.value();
    } else if (expr instanceof Expr.ParamRef param) {
      return param.value();
    } else if (expr instanceof Expr.ConditionRef || expr instanceof Expr.Ask) {
      return null;
    }
    List<Value> values = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      Value value = of(operand);
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return combine(expr, values);
  }

  private static @Nullable Value combine(Expr expr, List<Value> values) {
    double a = values.isEmpty() ? 0 : values.get(0).number();
    double b = values.size() < 2 ? 0 : values.get(1).number();
    if (expr instanceof Expr.Not) {
      return Value.of(a == 0);
    } else if (expr instanceof Expr.Negate) {
      return Value.of(-a);
    } else if (expr instanceof Expr.Arithmetic arithmetic) {
      return Value.of(arithmetic.operator().apply(a, b));
    } else if (expr instanceof Expr.Apply apply) {
      return Value.of(apply.function().apply(a, b, values.get(values.size() - 1).number()));
    } else if (expr instanceof Expr.Compare compare) {
      boolean sameText = values.get(0).text().equals(values.get(1).text());
      return Value.of(
          sameText ? compare.relation().holds(a, b) : compare.relation() == Relation.UNEQUAL);
    } else if (expr instanceof Expr.Logic logic) {
      for (Value value : values) {
        if (value.isTrue() != logic.all()) {
          return value;
        }
      }
      return Value.of(logic.all());
    }
    return null;
  }
}
