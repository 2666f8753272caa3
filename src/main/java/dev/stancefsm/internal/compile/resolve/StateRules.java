package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules that can be checked only once every state is known. */
final class StateRules {
  private StateRules() {}

  /** Warns of a {@code formerly} that no save would follow, since a sibling has first claim. */
  static void checkFormerNames(List<StateDef> states, StateIndex index, Problems problems) {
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

  /**
   * Refuses instant states that can only ever pass control round in a ring.
   *
   * @param unsound the ids of the states to pass over, since a transition of theirs had an error
   */
  static void checkInstantRings(List<StateDef> states, BitSet unsound, Problems problems) {
    // For each state, the number of the first walk that reached it. A walk that meets itself is a
    // ring.
    int[] walk = new int[states.size()];
    for (StateDef start : states) {
      StateDef state = start;
      while (state != null && walk[state.id()] == 0) {
        walk[state.id()] = start.id() + 1;
        state = next(state, unsound);
      }
      if (state != null && walk[state.id()] == start.id() + 1) {
        List<String> ring = new ArrayList<>(List.of(state.name()));
        for (StateDef member = next(state, unsound);
            member != null && member != state;
            member = next(member, unsound)) {
          ring.add(member.name());
        }
        problems.add(
            Code.INSTANT_RING,
            state.position(),
            "these instant states lead round in a ring with no condition: " + Words.list(ring),
            "Give one of their transitions a 'when', or make one of the states not instant.");
      }
    }
  }

  /** Returns the childless state that an instant state is sure to lead to, if there is one. */
  private static @Nullable StateDef next(StateDef state, BitSet unsound) {
    if (!state.traits().instant() || unsound.get(state.id())) {
      return null;
    }
    for (TransitionDef transition : state.transitions()) {
      if (transition.hasTarget() && transition.on().isEmpty()) {
        Value when = transition.when() == null ? Value.TRUE : Constants.of(transition.when());
        Value after = transition.after() == null ? Value.of(0) : Constants.of(transition.after());
        boolean sure = when != null && when.isTrue() && after != null && after.number() <= 0;
        return sure && transition.weight() == null && transition.targets().size() == 1
            ? firstLeaf(transition.targets().get(0))
            : null;
      }
    }
    return null;
  }

  private static @Nullable StateDef firstLeaf(StateDef target) {
    StateDef state = target;
    while (!state.isLeaf()) {
      if (state.traits().history() != History.NONE) {
        return null;
      }
      state = state.isLayered() ? state.children().get(0) : state.initial();
    }
    return state;
  }
}
