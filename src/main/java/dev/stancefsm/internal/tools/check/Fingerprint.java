package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Describes behaviour as lists that are equal only if the behaviour is. Params and named conditions
 * go by name: two that have the same value today were still meant to be tuned apart.
 */
final class Fingerprint {
  private Fingerprint() {}

  /** Covers all of a state but its name, its children and its transitions. */
  static Object of(StateDef state) {
    StateDef.Traits traits = state.traits();
    StateDef.Behaviour does = state.behaviour();
    return List.of(
        state.isLeaf()
            ? "leaf"
            : state.isLayered() ? state.children().size() + " layers" : "states",
        List.of(
            traits.instant(), traits.isFinal(), state.ticksOnEnter(), Set.copyOf(traits.tags())),
        List.of(of(does.paused()), of(does.timeScale())),
        List.of(of(does.enter()), of(does.exit()), of(does.tick()), of(does.frame())));
  }

  /** Covers all of a transition but which state its one target is. */
  static Object of(TransitionDef transition) {
    List<Object> print =
        new ArrayList<>(
            List.of(
                of(transition.after()),
                of(transition.when()),
                of(transition.actions()),
                of(transition.weight()),
                Set.copyOf(transition.on()),
                transition.toBack()));
    StateDef source = transition.source();
    for (StateDef target : transition.targets()) {
      // How far out it goes decides what is exited.
      print.add(Walk.downTo(source).size() - Walk.downTo(transition.commonAncestor(target)).size());
      print.add(source.encloses(target) && transition.reenter());
    }
    if (transition.via() != null) {
      print.add(
          List.of(of(new Expr.Ask(transition.via())), transition.targets(), transition.written()));
    }
    return print;
  }

  static Object of(List<Action> actions) {
    List<Object> print = new ArrayList<>();
    for (Action action : Walk.flatten(actions)) {
      print.add(List.of(ActionFacts.of(action), Walk.readBy(action).size()));
      Walk.changedBy(action).forEach(changed -> print.add(of(changed)));
      Walk.readBy(action).forEach(read -> print.add(of(read)));
    }
    return print;
  }

  static Object of(@Nullable Expr expr) {
    List<Object> print = new ArrayList<>();
    // The number of each part's operands is enough to tell the shape of the tree.
    Walk.in(
        expr, part -> print.add(List.of(part.getClass(), detail(part), part.operands().size())));
    return print;
  }

  /**
   * Returns what tells two parts of one kind apart, other than their operands and their spelling.
   */
  private static Object detail(Expr part) {
    if (part instanceof Expr.Literal literal) {
      return List.of(literal.type(), literal.value().bits(), literal.value().text());
    } else if (part instanceof Expr.In in) {
      return in.state().id();
    } else if (part instanceof Expr.Logic logic) {
      return logic.all();
    } else if (part instanceof Expr.Compare compare) {
      return compare.relation();
    } else if (part instanceof Expr.Arithmetic sum) {
      return sum.operator();
    } else if (part instanceof Expr.Apply call) {
      return call.function();
    } else if (part instanceof Expr.Ask ask) {
      return ask.call().function().name();
    }
    return part instanceof Expr.Not || part instanceof Expr.Negate || part instanceof Expr.Choice
        ? ""
        : ExprText.of(part);
  }
}
