package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Warns of a field that a state reads as if it were that of the send that led there, though a later
 * send that the state ignores replaces it.
 */
final class LateFields {
  private final TriggerDef trigger;
  private final Problems problems;
  private final Map<StateDef, List<TransitionDef>> waysIn;

  /** The states that are only ever active because of a send of the trigger. */
  private final Set<StateDef> due = new LinkedHashSet<>();

  private LateFields(
      TriggerDef trigger, Map<StateDef, List<TransitionDef>> waysIn, Problems problems) {
    this.trigger = trigger;
    this.waysIn = waysIn;
    this.problems = problems;
  }

  static void report(Model machine, Problems problems) {
    Map<StateDef, List<TransitionDef>> waysIn = new HashMap<>();
    Map<Integer, List<StateDef>> ledTo = new HashMap<>();
    for (TransitionDef transition :
        machine.fields().isEmpty() ? List.<TransitionDef>of() : machine.transitions()) {
      for (StateDef target : transition.targets()) {
        waysIn.computeIfAbsent(target, unused -> new ArrayList<>()).add(transition);
        needed(transition)
            .forEach(
                index -> ledTo.computeIfAbsent(index, unused -> new ArrayList<>()).add(target));
      }
    }
    for (TriggerDef trigger : machine.triggers()) {
      if (!trigger.fields().isEmpty()) {
        new LateFields(trigger, waysIn, problems)
            .report(machine, ledTo.getOrDefault(trigger.index(), List.of()));
      }
    }
  }

  private static List<Integer> needed(TransitionDef transition) {
    List<Integer> indexes = new ArrayList<>();
    transition.on().forEach(trigger -> indexes.add(trigger.index()));
    for (Expr part : TransitionFacts.conjuncts(transition.when())) {
      if (part instanceof Expr.TriggerRef trigger) {
        indexes.add(trigger.index());
      }
    }
    return indexes;
  }

  private boolean needs(TransitionDef transition) {
    return needed(transition).contains(trigger.index());
  }

  private void report(Model machine, List<StateDef> targets) {
    Deque<StateDef> open = new ArrayDeque<>(targets);
    while (!open.isEmpty()) {
      StateDef state = open.poll();
      boolean initial = state.isLayer() || state.parent().initial() == state;
      if (!initial
          && !due.contains(state)
          && ways(state).stream().allMatch(way -> needs(way) || due.contains(way.source()))) {
        for (StateDef inner : machine.states().subList(state.id(), state.lastId() + 1)) {
          due.add(inner);
          inner.transitions().forEach(transition -> open.addAll(transition.targets()));
        }
      }
    }
    due.stream().filter(state -> !heeds(state)).forEach(this::check);
  }

  private List<TransitionDef> ways(StateDef state) {
    return waysIn.getOrDefault(state, List.of());
  }

  /**
   * Returns whether another send starts a state afresh or ends it, or is something that it expects.
   */
  private boolean heeds(StateDef state) {
    return Walk.downTo(state).stream()
        .flatMap(outer -> outer.transitions().stream())
        .filter(this::needs)
        .anyMatch(
            transition ->
                transition.hasTarget()
                    ? transition.targetKeptIfActive() == null
                        || !transition.targetKeptIfActive().holds(state)
                    : due.contains(transition.source()));
  }

  private void check(StateDef state) {
    StateDef.Behaviour does = state.behaviour();
    List.of(does.tick(), does.exit(), does.frame()).forEach(actions -> check(actions, state));
    boolean enteredLater =
        ways(state).stream().anyMatch(way -> !needs(way) && !way.source().traits().instant());
    check(enteredLater ? does.enter() : List.of(), state);
    for (TransitionDef transition : state.transitions()) {
      check(enteredLater ? transition.after() : null, transition.position(), state);
      if (!needs(transition) && (enteredLater || !state.traits().instant())) {
        check(transition.when(), transition.position(), state);
        check(transition.weight(), transition.position(), state);
        check(transition.actions(), state);
      }
    }
  }

  private void check(List<Action> actions, StateDef state) {
    for (Action action : actions) {
      boolean guarded =
          action instanceof Action.If test
              && TransitionFacts.conjuncts(test.when()).contains(trigger.reference());
      for (Action inner : guarded ? List.<Action>of() : Walk.flatten(List.of(action))) {
        Walk.readBy(inner).forEach(read -> check(read, inner.position(), state));
      }
    }
  }

  private void check(@Nullable Expr read, Position at, StateDef state) {
    for (Expr part : Walk.throughNames(read)) {
      if (part instanceof Expr.FieldRef field && field.name().startsWith(trigger.name() + ".")) {
        problems.add(
            Code.LATE_FIELD,
            at,
            Words.quote(field.name())
                + " is read here after the send that led to "
                + WarningText.of(state)
                + ", and any later "
                + Words.quote(trigger.name())
                + " has replaced it",
            "Keep it in a var as the send arrives, as in 'do: kept = "
                + field.name()
                + "', and read that.");
      }
    }
  }
}
