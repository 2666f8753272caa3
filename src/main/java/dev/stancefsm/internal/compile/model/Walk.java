package dev.stancefsm.internal.compile.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Walks what a file wrote. A named condition is a mention like any other: its body is not entered.
 */
public final class Walk {
  private Walk() {}

  /** Returns a state's actions, those of its transitions included. */
  public static List<Action> actions(StateDef state) {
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
  public static List<? extends Expr> changedBy(Action action) {
    if (action instanceof Action.Assign assign) {
      return List.of(assign.target());
    } else if (action instanceof Action.Start start) {
      return List.of(start.timer());
    } else if (action instanceof Action.Send send) {
      return List.of(send.trigger());
    }
    return action instanceof Action.Consume consume ? consume.targets() : List.of();
  }

  public static void in(@Nullable Expr expr, Consumer<Expr> visitor) {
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
  public static void in(StateDef state, List<TransitionDef> transitions, Consumer<Expr> visitor) {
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
  public static void inDeclarations(Model machine, Consumer<Expr> visitor) {
    machine.params().forEach(param -> in(param.expr(), visitor));
    machine.vars().forEach(each -> in(each.expr(), visitor));
    machine.conditions().forEach(condition -> in(condition.body(), visitor));
    for (TimerDef timer : machine.timers()) {
      in(timer.start(), visitor);
      in(timer.lasts(), visitor);
    }
  }

  public static void everywhere(Model machine, Consumer<Expr> visitor) {
    inDeclarations(machine, visitor);
    for (StateDef state : machine.states()) {
      in(state, state.transitions(), visitor);
    }
  }
}
