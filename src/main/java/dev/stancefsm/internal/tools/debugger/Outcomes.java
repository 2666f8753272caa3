package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Instance;
import java.util.ArrayList;
import java.util.List;

/** What each tick of a play came to, now and before the latest changes. */
final class Outcomes {
  private static final int MAX_DIFFERENCES = 500;

  /** Ticks in a row that go differently, and what they came to before. */
  record Difference(long from, long to, String was) {}

  private record Outcome(String states, String actions, List<Value> vars) {}

  private List<Outcome> now = new ArrayList<>();
  private List<Outcome> before = List.of();

  /** Whether the user has played on since the last change, so that the next is a new question. */
  private boolean isSettled = true;

  void add(Instance machine, List<String> actions) {
    List<Value> vars =
        machine.model().vars().stream().map(each -> machine.varValue(each.index())).toList();
    List<String> leaves =
        machine.activeStates().stream().filter(StateDef::isLeaf).map(StateDef::name).toList();
    Outcome outcome = new Outcome(String.join(", ", leaves), String.join(", ", actions), vars);
    // Most ticks are like the one before, and share it.
    now.add(
        !now.isEmpty() && outcome.equals(now.get(now.size() - 1))
            ? now.get(now.size() - 1)
            : outcome);
  }

  void settle() {
    isSettled = true;
  }

  /**
   * Begins the play again, to be compared with how it went before a run of changes, or with
   * nothing.
   */
  void begin(boolean compares) {
    before = !compares ? List.of() : isSettled ? now : before;
    isSettled = !compares;
    now = new ArrayList<>();
  }

  List<Difference> differences() {
    List<Difference> found = new ArrayList<>();
    for (int tick = 0;
        tick < Math.min(now.size(), before.size()) && found.size() < MAX_DIFFERENCES;
        tick++) {
      Outcome old = before.get(tick);
      Outcome fresh = now.get(tick);
      // A var that an edit has added is no difference.
      boolean sameVars = old.vars.size() != fresh.vars.size() || old.vars.equals(fresh.vars);
      boolean sameActions = old.actions.equals(fresh.actions);
      if (!old.states.equals(fresh.states) || !sameActions || !sameVars) {
        String was =
            old.states
                + (!sameActions
                    ? ", " + (old.actions.isEmpty() ? "with no action" : old.actions)
                    : sameVars ? "" : ", with other vars");
        Difference last = found.isEmpty() ? null : found.get(found.size() - 1);
        if (last != null && last.to == tick - 1 && last.was.equals(was)) {
          found.set(found.size() - 1, new Difference(last.from, tick, was));
        } else {
          found.add(new Difference(tick, tick, was));
        }
      }
    }
    return found;
  }
}
