package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.PauseParts;
import dev.stancefsm.internal.compile.model.Semantics;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What several checks need to know of a transition and its condition. */
final class TransitionFacts {
  private TransitionFacts() {}

  /**
   * Returns whether a transition is tried in the delivery of a trigger or, given none, in stepping.
   */
  static boolean isTried(TransitionDef transition, Expr.@Nullable TriggerRef delivered) {
    return delivered == null ? transition.on().isEmpty() : transition.on().contains(delivered);
  }

  /** Returns the target that ends the search if it is active: a final one does, in any case. */
  static @Nullable StateDef targetKeptIfActive(TransitionDef transition) {
    StateDef only =
        transition.via() == null && transition.targets().size() == 1
            ? transition.targets().get(0)
            : null;
    return only != null && only.traits().isFinal() && transition.source().encloses(only)
        ? only
        : transition.targetKeptIfActive();
  }

  /** Returns whether a transition, merely by naming a trigger, makes it wait out a freeze. */
  static boolean holdsSendsBack(TransitionDef transition) {
    return Walk.downTo(transition.source()).stream()
            .anyMatch(state -> PauseParts.of(state, Semantics.CURRENT).freezing() != null)
        && (!transition.on().isEmpty()
            || Walk.throughNames(transition.when()).stream()
                .anyMatch(Expr.TriggerRef.class::isInstance));
  }

  /** Returns the parts that 'and' joins, each of which must hold for the whole to. */
  static List<Expr> conjuncts(@Nullable Expr expr) {
    if (expr instanceof Expr.ConditionRef named && named.condition().parts() <= Encoder.MAX_PARTS) {
      return conjuncts(named.condition().body());
    } else if (expr instanceof Expr.Logic logic && logic.all()) {
      return logic.operands().stream()
          .flatMap(part -> conjuncts(part).stream())
          .collect(Collectors.toList());
    }
    return expr == null ? List.of() : List.of(expr);
  }

  /**
   * Returns whether merely trying a transition can change what happens later, by drawing a random
   * number or running a sensor.
   */
  static boolean leavesATrace(TransitionDef transition) {
    return leavesATrace(transition.after()) || leavesATrace(transition.when());
  }

  static boolean leavesATrace(@Nullable Expr expr) {
    return expr != null
        && (expr instanceof Expr.Draw
            || expr instanceof Expr.Chance
            || (expr instanceof Expr.Ask ask && !ask.call().function().sensors().isEmpty())
            || (expr instanceof Expr.ConditionRef named
                && named.condition().parts() > Encoder.MAX_PARTS)
            || expr.operands().stream().anyMatch(TransitionFacts::leavesATrace));
  }
}
