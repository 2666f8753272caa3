package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Spells out behaviour so that equal text means equal behaviour. Params and named conditions go by
 * name: two that have the same value today were still meant to be tuned apart.
 */
final class Fingerprint {
  private final StringBuilder text = new StringBuilder();

  private Fingerprint() {}

  static String of(List<Action> actions) {
    return new Fingerprint().actions(actions).text.toString();
  }

  /** Covers all of a state but its name, its children and its transitions. */
  static String ofBody(StateDef state) {
    StateDef.Traits traits = state.traits();
    Fingerprint print = new Fingerprint();
    print.text.append(
        state.isLeaf()
            ? "leaf"
            : state.isLayered() ? "layers" + state.children().size() : "states");
    print.text.append(traits.instant()).append(traits.isFinal()).append(state.ticksOnEnter());
    new TreeSet<>(traits.tags()).forEach(print::literal);
    StateDef.Behaviour does = state.behaviour();
    print.actions(does.enter()).actions(does.exit()).actions(does.tick()).actions(does.frame());
    return print.text.toString();
  }

  /** Covers all of a transition but which state its one target is. */
  static String of(TransitionDef transition) {
    Fingerprint print = new Fingerprint();
    print.expr(transition.after());
    print.expr(transition.when());
    print.actions(transition.actions());
    print.text.append(transition.toPrevious());
    for (StateDef target : transition.targets()) {
      // How far out it goes decides what is exited.
      StateDef source = transition.source();
      for (StateDef part = source; !part.encloses(target); part = part.parent()) {
        print.text.append('^');
      }
      print.text.append(source.encloses(target) && transition.reenter() ? "again" : "to");
      print.text.append(transition.via() == null ? -1 : target.id());
    }
    if (transition.via() != null) {
      print.call(transition.via());
      transition.written().forEach(print::literal);
    }
    return print.text.append(';').toString();
  }

  private Fingerprint actions(List<Action> actions) {
    text.append('[');
    for (Action action : actions) {
      if (action instanceof Action.Call call) {
        call(call.call());
      } else if (action instanceof Action.Assign assign) {
        text.append(assign.target().name()).append('=').append(assign.operator());
        expr(assign.value());
      } else {
        text.append(ExprText.of(action));
      }
      text.append(';');
    }
    text.append(']');
    return this;
  }

  private void call(GameCall call) {
    expr(new Expr.Ask(call));
  }

  private void literal(String value) {
    text.append('\'').append(value.length()).append(':').append(value);
  }

  private void expr(@Nullable Expr expr) {
    text.append('(');
    if (expr instanceof Expr.Literal literal) {
      text.append(literal.type()).append(literal.value().bits());
      literal(literal.value().text());
    } else if (expr instanceof Expr.In in) {
      text.append('#').append(in.state().id());
    } else if (expr instanceof Expr.Tagged tagged) {
      literal(tagged.tag());
    } else if (expr != null && (expr instanceof Expr.ConditionRef || expr.operands().isEmpty())) {
      text.append(ExprText.of(expr));
    } else if (expr != null) {
      text.append(operator(expr));
      expr.operands().forEach(this::expr);
    }
    text.append(')');
  }

  private static String operator(Expr expr) {
    if (expr instanceof Expr.Ask ask) {
      return ask.call().function().name();
    } else if (expr instanceof Expr.Apply apply) {
      return apply.function().id();
    } else if (expr instanceof Expr.Arithmetic arithmetic) {
      return arithmetic.operator().symbol();
    } else if (expr instanceof Expr.Compare compare) {
      return compare.relation().symbol();
    } else if (expr instanceof Expr.Logic logic) {
      return logic.all() ? "&" : "|";
    }
    return expr instanceof Expr.Not ? "!" : expr instanceof Expr.Negate ? "-" : "?";
  }
}
