package dev.stancefsm.internal.analysis;

import dev.stancefsm.internal.model.Action;
import dev.stancefsm.internal.model.Expr;
import dev.stancefsm.internal.model.MachineDef;
import dev.stancefsm.internal.model.StateDef;
import dev.stancefsm.internal.model.TimerDef;
import dev.stancefsm.internal.model.TransitionDef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Walks what a file wrote. A named condition is a mention like any other: its body is not entered.
 */
public final class Mentions {
  private Mentions() {}

  /** Returns a state's actions, those of its transitions included. */
  static List<Action> actions(StateDef state) {
    StateDef.Behaviour behaviour = state.behaviour();
    List<Action> actions = new ArrayList<>(behaviour.enter());
    actions.addAll(behaviour.exit());
    actions.addAll(behaviour.tick());
    actions.addAll(behaviour.frame());
    for (TransitionDef transition : state.transitions()) {
      actions.addAll(transition.actions());
    }
    return actions;
  }

  /** Returns the vars, timers and triggers that an action changes. */
  static List<? extends Expr> changedBy(Action action) {
    if (action instanceof Action.Assign assign) {
      return List.of(assign.target());
    } else if (action instanceof Action.Start start) {
      return List.of(start.timer());
    } else if (action instanceof Action.Send send) {
      return List.of(send.trigger());
    }
    return action instanceof Action.Consume consume ? consume.targets() : List.of();
  }

  static void in(@Nullable Expr expr, Consumer<Expr> visitor) {
    if (expr != null) {
      visitor.accept(expr);
      if (!(expr instanceof Expr.ConditionRef)) {
        in(expr.operands(), visitor);
      }
    }
  }

  private static void in(List<Expr> exprs, Consumer<Expr> visitor) {
    for (Expr expr : exprs) {
      in(expr, visitor);
    }
  }

  /** Visits what a state reads in its actions and in some of its transitions. */
  static void in(StateDef state, List<TransitionDef> transitions, Consumer<Expr> visitor) {
    StateDef.Behaviour does = state.behaviour();
    for (List<Action> actions : List.of(does.enter(), does.exit(), does.tick(), does.frame())) {
      inActions(actions, visitor);
    }
    for (TransitionDef transition : transitions) {
      in(transition.after(), visitor);
      in(transition.when(), visitor);
      inActions(transition.actions(), visitor);
      if (transition.via() != null) {
        in(transition.via().arguments(), visitor);
      }
    }
  }

  private static void inActions(List<Action> actions, Consumer<Expr> visitor) {
    for (Action action : actions) {
      if (action instanceof Action.Call call) {
        in(call.call().arguments(), visitor);
      } else if (action instanceof Action.Assign assign) {
        in(assign.value(), visitor);
      }
    }
  }

  /** Visits what is read outside the states. */
  static void inDeclarations(MachineDef machine, Consumer<Expr> visitor) {
    machine.params().forEach(param -> in(param.expr(), visitor));
    machine.vars().forEach(each -> in(each.expr(), visitor));
    machine.conditions().forEach(condition -> in(condition.body(), visitor));
    for (TimerDef timer : machine.timers()) {
      in(timer.start(), visitor);
      in(timer.lasts(), visitor);
    }
  }

  static void everywhere(MachineDef machine, Consumer<Expr> visitor) {
    inDeclarations(machine, visitor);
    for (StateDef state : machine.states()) {
      in(state, state.transitions(), visitor);
    }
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
            || expr.operands().stream().anyMatch(Mentions::leavesATrace));
  }
}
