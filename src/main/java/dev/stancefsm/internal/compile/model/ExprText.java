package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Value;
import java.util.List;
import java.util.StringJoiner;

/** Writes expressions and actions in the format's own syntax, with only the brackets they need. */
public final class ExprText {
  private static final int OR = 0;
  private static final int AND = 1;
  private static final int NOT = 2;
  private static final int COMPARE = 3;
  private static final int SUM = 4;
  private static final int PRODUCT = 5;
  private static final int TIGHTEST = 6;

  private ExprText() {}

  public static String of(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal.spelling();
    } else if (expr instanceof Expr.ParamRef param) {
      return param.name();
    } else if (expr instanceof Expr.VarRef variable) {
      return variable.name();
    } else if (expr instanceof Expr.TriggerRef trigger) {
      return trigger.name();
    } else if (expr instanceof Expr.TimerRef timer) {
      return timer.name();
    } else if (expr instanceof Expr.ConditionRef reference) {
      return reference.condition().name();
    } else if (expr instanceof Expr.In in) {
      return "in(" + (Names.isPath(in.written()) ? in.written() : Value.of(in.written())) + ")";
    } else if (expr instanceof Expr.Tagged tagged) {
      return "tagged(" + Value.of(tagged.tag()) + ")";
    } else if (expr instanceof Expr.StateTime) {
      return "state_time";
    } else if (expr instanceof Expr.Dt) {
      return "dt";
    } else if (expr instanceof Expr.Not not) {
      return "not " + within(not.operand(), NOT);
    } else if (expr instanceof Expr.Negate negate) {
      return "-" + within(negate.operand(), TIGHTEST);
    } else if (expr instanceof Expr.Logic logic) {
      return join(logic.operands(), logic.all() ? " and " : " or ", level(expr) + 1);
    } else if (expr instanceof Expr.Compare compare) {
      return join(compare.operands(), " " + compare.relation().symbol() + " ", SUM);
    } else if (expr instanceof Expr.Arithmetic sum) {
      return within(sum.left(), level(expr))
          + " "
          + sum.operator().symbol()
          + " "
          + within(sum.right(), level(expr) + 1);
    } else if (expr instanceof Expr.Apply apply) {
      return call(apply.function().id(), apply.operands());
    } else if (expr instanceof Expr.Ask ask) {
      return of(ask.call());
    }
    return call(expr instanceof Expr.Draw ? "random" : "chance", expr.operands());
  }

  public static String of(GameCall call) {
    return call(call.function().name(), call.arguments());
  }

  public static String of(Action action) {
    if (action instanceof Action.Call call) {
      return of(call.call());
    } else if (action instanceof Action.Assign assign) {
      Operator operator = assign.operator();
      return assign.target().name()
          + " "
          + (operator == null ? "" : operator.symbol())
          + "= "
          + of(assign.value());
    } else if (action instanceof Action.Start start) {
      return "start(" + start.timer().name() + ")";
    } else if (action instanceof Action.Send send) {
      return "send(" + send.trigger().name() + ")";
    }
    return call("consume", ((Action.Consume) action).targets());
  }

  /** Writes what a transition waits for, such as "after 0.5s and not held"; empty if nothing. */
  public static String guard(TransitionDef transition) {
    Expr after = transition.after();
    Expr when = transition.when();
    if (after == null) {
      return when == null ? "" : of(when);
    }
    return "after " + of(after) + (when == null ? "" : " and " + within(when, AND));
  }

  /** Writes a whole transition on one line, such as "Fall -> Jump when can_jump". */
  public static String heading(TransitionDef transition) {
    String source = transition.source().isRoot() ? "any state" : transition.source().path();
    StringJoiner actions = new StringJoiner(", ");
    for (Action action : transition.actions()) {
      actions.add(of(action));
    }
    String effect =
        transition.hasTarget()
            ? " -> " + String.join(" | ", transition.written())
            : ": do " + actions;
    return source + effect + cause(transition);
  }

  /** Writes what follows the states in a heading: " when can_jump", " after 1s", or nothing. */
  public static String cause(TransitionDef transition) {
    String guard = guard(transition);
    String via = transition.via() == null ? "" : " via " + of(transition.via());
    return (guard.isEmpty() ? "" : transition.after() == null ? " when " + guard : " " + guard)
        + via;
  }

  private static String call(String name, List<Expr> arguments) {
    return arguments.isEmpty() ? name : name + "(" + join(arguments, ", ", OR) + ")";
  }

  private static String join(List<Expr> parts, String separator, int level) {
    StringJoiner text = new StringJoiner(separator);
    for (Expr part : parts) {
      text.add(within(part, level));
    }
    return text.toString();
  }

  private static String within(Expr expr, int level) {
    return level(expr) < level ? "(" + of(expr) + ")" : of(expr);
  }

  private static int level(Expr expr) {
    if (expr instanceof Expr.Logic logic) {
      return logic.all() ? AND : OR;
    } else if (expr instanceof Expr.Arithmetic arithmetic) {
      return arithmetic.operator().isAdditive() ? SUM : PRODUCT;
    }
    return expr instanceof Expr.Not ? NOT : expr instanceof Expr.Compare ? COMPARE : TIGHTEST;
  }
}
