package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How states stand to each other in the tree. */
public final class Family {
  private Family() {}

  /** Returns whether one state is another or encloses it. */
  static boolean holds(StateDef outer, StateDef inner) {
    return outer.id() <= inner.id() && inner.id() <= outer.lastId();
  }

  /** Returns the deepest state that is sure to stay active when a source leads to a target. */
  static StateDef pivot(StateDef source, StateDef target) {
    StateDef pivot = source;
    while (!pivot.encloses(target)) {
      pivot = pivot.parent();
    }
    return pivot;
  }

  /** Returns whether two states lie in different layers of one state. */
  static boolean areParallel(StateDef one, StateDef other) {
    return !holds(one, other) && !holds(other, one) && pivot(one, other).isLayered();
  }

  /** Returns the root, a state and those between, outermost first. */
  static List<StateDef> chain(StateDef state) {
    List<StateDef> chain = new ArrayList<>(List.of(state));
    for (StateDef part = state; !part.isRoot(); part = part.parent()) {
      chain.add(part.parent());
    }
    Collections.reverse(chain);
    return chain;
  }

  /**
   * Returns whether only trying a transition, or preparing its wait, can change what happens later:
   * by drawing a random number, or by running a sensor.
   */
  public static boolean leavesATrace(TransitionDef transition) {
    return leavesATrace(transition.after()) || leavesATrace(transition.when());
  }

  private static boolean leavesATrace(@Nullable Expr expr) {
    return expr != null
        && (expr instanceof Expr.Draw
            || expr instanceof Expr.Chance
            || (expr instanceof Expr.Ask ask && !ask.call().function().sensors().isEmpty())
            || (expr instanceof Expr.ConditionRef named
                && named.condition().parts() > Reading.MOST_PARTS)
            || expr.operands().stream().anyMatch(Family::leavesATrace));
  }

  /** Returns the target that, when it is already active, makes a transition end the search. */
  static @Nullable StateDef resting(TransitionDef transition) {
    StateDef target = transition.targets().isEmpty() ? null : transition.targets().get(0);
    return target != null && !transition.reenter() && transition.source().encloses(target)
        ? target
        : null;
  }
}
