package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Warns of a {@code formerly} that no save would follow, since a sibling has first claim. */
final class FormerNames {
  private FormerNames() {}

  static void check(List<StateDef> states, StateIndex index, Problems problems) {
    Map<String, StateDef> claims = new HashMap<>();
    for (StateDef state : states.subList(1, states.size())) {
      for (String old : state.traits().formerly()) {
        StateDef rival = index.child(state.parent(), old);
        rival = rival != null ? rival : claims.putIfAbsent(state.parent().id() + " " + old, state);
        if (rival != null && rival != state) {
          problems.add(
              Code.HIDDEN_NAME,
              state.position(),
              "a save made in "
                  + Words.quote(old)
                  + " opens in "
                  + Words.quote(rival.label())
                  + ", not in "
                  + Words.quote(state.label()),
              "Leave the old name to one state: rename the other, or remove this 'formerly'.");
        }
      }
    }
  }
}
