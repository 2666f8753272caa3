package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Warns of a transition that needs a press, and asks whether a timer that the same press starts is
 * running. Timers start before transitions are tried, so it always is.
 */
final class RestartedTimers {
  private RestartedTimers() {}

  /** Returns the timers that it warned of. */
  static Set<TimerDef> report(Model machine, Problems problems) {
    Set<TimerDef> blamed = new HashSet<>();
    Map<Expr, Integer> consumed = new HashMap<>();
    Walk.actions(machine, Action.Consume.class)
        .forEach(
            action -> action.targets().forEach(target -> consumed.merge(target, 1, Integer::sum)));
    for (TransitionDef transition : machine.transitions()) {
      List<Expr> needed = new ArrayList<>(TransitionFacts.conjuncts(transition.when()));
      needed.addAll(transition.on().size() == 1 ? transition.on() : List.of());
      for (Expr part : needed) {
        Expr asked = part instanceof Expr.Not not ? not.operand() : part;
        TimerDef timer =
            asked instanceof Expr.TimerRef named ? machine.timers().get(named.index()) : null;
        Expr press = timer == null || !timer.steps().isEmpty() ? null : timer.start();
        // Consuming it anywhere else may come between its start and this transition.
        if (timer != null
            && press != null
            && isPress(press)
            && needed.stream()
                .anyMatch(each -> isPress(each) && ExprText.of(each).equals(ExprText.of(press)))
            && timer.owner().holds(transition.source())
            && consumed.getOrDefault(asked, 0) == timesConsumed(asked, transition)) {
          blamed.add(timer);
          String name = ExprText.of(press);
          problems.add(
              Code.RESTARTED_TIMER,
              transition.position(),
              "timer "
                  + Words.quote(timer.name())
                  + " is running whenever "
                  + Words.quote(name)
                  + " is true, even the first time, since that starts it",
              part instanceof Expr.Not
                  ? "For a cooldown, remove its 'start', and start it with an action."
                  : "For a double tap, give the timer 'start: ["
                      + name
                      + ", "
                      + name
                      + "]' and a 'within', and ask for the timer alone.");
        }
      }
    }
    return blamed;
  }

  /** Counts the actions that consume a timer as a transition is taken. */
  private static long timesConsumed(Expr timer, TransitionDef transition) {
    List<Action> actions = new ArrayList<>(transition.actions());
    transition.targets().forEach(target -> actions.addAll(target.behaviour().enter()));
    return Walk.flatten(actions).stream()
        .filter(
            action -> action instanceof Action.Consume consume && consume.targets().contains(timer))
        .count();
  }

  private static boolean isPress(Expr expr) {
    return expr instanceof Expr.TriggerRef
        || (expr instanceof Expr.Member member && member.type() == ValueType.BOOLEAN);
  }
}
