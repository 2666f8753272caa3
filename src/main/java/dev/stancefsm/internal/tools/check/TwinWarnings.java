package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Warns of equivalent states, unless the game is likely to tell them apart by name. */
final class TwinWarnings {
  private TwinWarnings() {}

  /** Dead transitions count here: they show what was meant, and have their own warnings. */
  static void report(Model machine, Problems problems) {
    Equivalence equivalence =
        new Equivalence(machine, new Reach(machine, transition -> true), transition -> true);
    Set<StateDef> reported = new HashSet<>();
    for (List<StateDef> group : equivalence.strict().groups()) {
      if (looksLikeACopy(machine, group)) {
        reported.addAll(group);
        problems.add(
            Code.EQUIVALENT_STATES,
            group.get(1).position(),
            WarningText.of(group) + " are equivalent: they do the same and lead to the same",
            "Keep one, as 'stance minimize' does, or give them what should tell them apart.");
      }
    }
    Equivalence.Merges loose = equivalence.apartFromHandovers();
    for (List<StateDef> group : loose.groups()) {
      boolean handsOver =
          group.stream()
              .flatMap(state -> state.transitions().stream())
              .anyMatch(transition -> loose.handovers().get(transition.id()));
      if (handsOver && Collections.disjoint(reported, group)) {
        problems.add(
            Code.EQUIVALENT_STATES,
            group.get(1).position(),
            WarningText.of(group) + " are equivalent, apart from the transitions between them",
            "Keep one. If the game needs the difference, put it in a layer of its own.");
      }
    }
  }

  /**
   * Returns whether a group looks like copy and paste, and not like names for the game to ask
   * about.
   */
  private static boolean looksLikeACopy(Model machine, List<StateDef> group) {
    StateDef first = group.get(0);
    StateDef second = group.get(1);
    if (Handovers.areNamedAlike(first, second)) {
      return true;
    } else if (first.isLeaf() && first.transitions().isEmpty()) {
      // Won and Lost are different ends, even if both only stop the music.
      return Handovers.acts(first) && !first.traits().isFinal();
    } else if (machine.states().subList(first.id(), first.lastId() + 1).stream()
        .anyMatch(state -> !Walk.actions(state).isEmpty())) {
      return true;
    }
    // With no actions, On and Off are equivalent too; but they lead to each other, not to the same.
    return first.isLeaf() && targets(first).equals(targets(second));
  }

  private static List<StateDef> targets(StateDef state) {
    List<StateDef> targets = new ArrayList<>();
    state.transitions().forEach(transition -> targets.addAll(transition.targets()));
    return targets;
  }
}
