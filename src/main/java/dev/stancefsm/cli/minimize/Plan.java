package dev.stancefsm.cli.minimize;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.check.DeadTransitions;
import dev.stancefsm.internal.tools.check.Equivalence;
import dev.stancefsm.internal.tools.check.Reach;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which states and transitions of a machine stay, and what takes the place of those that merge. */
final class Plan {
  /** The old names of nested states multiply. */
  private static final int MAX_PATHS = 32;

  final Model machine;

  private final Reach reach;
  private final Equivalence equivalence;
  private final Equivalence.Merges merges;

  /** By transition id. */
  private final BitSet dropped = new BitSet();

  /** For each state that is merged away, the one that stays. */
  private final Map<StateDef, StateDef> survivors;

  private final Map<StateDef, List<StateDef>> absorbed = new HashMap<>();

  Plan(Model machine) {
    this.machine = machine;
    DeadTransitions dead = DeadTransitions.forAnyParams(machine);
    for (StateDef state : machine.states()) {
      // In an instant state, a dead transition stays if it comes before one that stays. Without it,
      // what is left could be a ring of instant states, which the loader refuses.
      boolean shields = false;
      for (int i = state.transitions().size() - 1; i >= 0; i--) {
        TransitionDef transition = state.transitions().get(i);
        if (dead.canDrop(transition) && !shields) {
          dropped.set(transition.id());
        } else {
          shields = state.traits().instant();
        }
      }
    }
    Predicate<TransitionDef> kept = transition -> !dropped.get(transition.id());
    reach = new Reach(machine, kept);
    equivalence = new Equivalence(machine, reach, kept);
    merges = equivalence.exact();
    survivors = merges.survivors();
    survivors.forEach(
        (gone, stays) -> absorbed.computeIfAbsent(stays, unused -> new ArrayList<>()).add(gone));
  }

  boolean isReachable(StateDef state) {
    return reach.contains(state);
  }

  /** A state that is named, or declares names, stays even if it cannot be reached. */
  boolean stays(StateDef state) {
    return !survivors.containsKey(state) && (isReachable(state) || equivalence.isNamed(state));
  }

  List<StateDef> children(StateDef state) {
    return state.children().stream().filter(this::stays).collect(Collectors.toList());
  }

  List<TransitionDef> transitions(StateDef state) {
    List<TransitionDef> transitions = new ArrayList<>(state.transitions());
    transitions.removeIf(each -> dropped.get(each.id()) || merges.handovers().get(each.id()));
    return transitions;
  }

  StateDef survivor(StateDef state) {
    return survivors.getOrDefault(state, state);
  }

  /**
   * Returns what a state lists under {@code formerly}, so that a save made in a merged one finds
   * it.
   */
  Set<String> formerly(StateDef state) {
    Set<String> names = new LinkedHashSet<>(state.traits().formerly());
    for (StateDef gone : absorbed.getOrDefault(state, List.of())) {
      if (gone.parent() == state.parent()) {
        names.add(gone.name());
      } else if (!gone.name().equals(state.name()) || !gone.traits().formerly().isEmpty()) {
        names.addAll(paths(gone));
      }
      for (String old : gone.traits().formerly()) {
        if (machine.index().child(state.parent(), old) == null) {
          names.add(old);
        }
      }
    }
    return names;
  }

  /** Returns a state's path, and then those that it may have had. */
  private static List<String> paths(StateDef state) {
    List<String> above = state.parent().isRoot() ? List.of() : paths(state.parent());
    List<String> names = new ArrayList<>(state.traits().formerly());
    names.add(0, state.name());
    return names.stream()
        .flatMap(
            name ->
                above.isEmpty() || name.contains(".")
                    ? Stream.of(name)
                    : above.stream().map(path -> path + "." + name))
        .limit(MAX_PATHS)
        .collect(Collectors.toList());
  }

  /** Says what changes, in file order, and then what looks as if it should but cannot. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    note(machine.root(), notes);
    Equivalence.Merges loose = equivalence.apartFromHandovers();
    for (List<StateDef> group : loose.groups()) {
      if (group.stream().map(this::survivor).distinct().count() > 1
          && group.get(0).transitions().stream()
              .anyMatch(each -> loose.handovers().get(each.id()))) {
        notes.add(
            "kept "
                + names(group)
                + " apart: they are alike, but passing between them shows in the actions or their timing");
      }
    }
    return notes;
  }

  private void note(StateDef state, List<String> notes) {
    List<StateDef> siblings = new ArrayList<>(absorbed.getOrDefault(state, List.of()));
    siblings.removeIf(gone -> gone.parent() != state.parent());
    if (!siblings.isEmpty()) {
      notes.add("merged " + names(siblings) + " into " + names(List.of(state)));
    }
    for (TransitionDef transition : state.transitions()) {
      if (dropped.get(transition.id())) {
        notes.add(
            "dropped the transition at "
                + Words.plain(transition.position().toString())
                + ", which is never taken");
      }
    }
    for (StateDef child : state.children()) {
      if (!isReachable(child)) {
        notes.add(
            equivalence.isNamed(child)
                ? "emptied "
                    + names(List.of(child))
                    + ", which is unreachable, but is named or declares names"
                : "dropped " + names(List.of(child)) + ", which is unreachable");
      } else if (!survivors.containsKey(child)) {
        note(child, notes);
      }
    }
  }

  private static String names(List<StateDef> states) {
    return states.stream()
        .map(state -> Words.quote(state.label()))
        .collect(Collectors.joining(", "));
  }
}
