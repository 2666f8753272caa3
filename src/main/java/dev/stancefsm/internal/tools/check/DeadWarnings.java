package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Paces;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Warns of what can never happen. A state that is cut off by another fault is named with that
 * fault.
 */
final class DeadWarnings {
  private final Model machine;
  private final Problems problems;
  private final DeadTransitions dead;
  private final Reach reach;
  private final Quantities quantities;
  private final Solver solver;
  private final Paces paces;
  private final Map<String, Boolean> neverHolds = new HashMap<>();

  DeadWarnings(Model machine, DeadTransitions dead, Reach reach, Problems problems) {
    this.machine = machine;
    this.problems = problems;
    this.dead = dead;
    this.reach = reach;
    this.quantities = new Quantities(machine, Quantities.Params.SWITCHES, true);
    this.solver = new Solver(machine);
    this.paces = new Paces(machine);
  }

  void report() {
    // A transition that always holds is blamed once, and not for each one that it hides.
    Set<Integer> blamed = new HashSet<>();
    for (TransitionDef transition : machine.transitions()) {
      DeadTransitions.Cause cause = dead.cause(transition);
      if (cause == null) {
        continue;
      }
      TransitionDef by = cause.by();
      if (!cause.shadowed()) {
        neverHolds(transition);
      } else if (by == null || !cause.byAlways() || blamed.add(by.id())) {
        shadowed(transition, by, cause.byAlways());
      }
    }
    unreachable();
    idleTimers();
    machine.timers().forEach(this::checkWindow);
  }

  private String consequence(TransitionDef transition) {
    List<StateDef> lost = new ArrayList<>(transition.targets());
    lost.removeIf(reach::contains);
    return lost.isEmpty() ? "" : ", which leaves " + WarningText.of(lost) + " unreachable";
  }

  private void neverHolds(TransitionDef transition) {
    List<Expr.ConditionRef> named = Walk.parts(transition.when(), Expr.ConditionRef.class);
    named.removeIf(
        reference -> reference.type() != ValueType.BOOLEAN || !neverHolds(reference.condition()));
    Expr when = transition.when();
    StateDef source = transition.source();
    if (when != null
        && !quantities.barred(transition, source).is(false)
        && solver.refutes(
            List.of(
                Encoder.still(quantities, source, Encoder.NONE).constraint(when),
                quantities.barred(transition, source).not()))
        && !refutes(when, source)) {
      problems.add(
          Code.NEVER_HOLDS,
          transition.position(),
          WarningText.of(transition)
              + " is never taken"
              + consequence(transition)
              + ": it holds only in a final state, which an outer transition cannot leave for this target",
          "Move the transition into the final state, or remove its 'final'.");
    } else if (named.isEmpty()) {
      problems.add(
          Code.NEVER_HOLDS,
          transition.position(),
          Words.quote(ExprText.guard(transition))
              + " never holds in "
              + WarningText.of(transition.source())
              + consequence(transition),
          "Look for parts that contradict each other or this state, or remove the transition.");
    }
    for (Expr.ConditionRef reference : named) {
      ConditionDef condition = reference.condition();
      problems.add(
          Code.NEVER_HOLDS,
          condition.position(),
          "condition " + Words.quote(condition.name()) + " never holds",
          "Look for parts that contradict each other, such as an 'and' that should be 'or'.");
    }
  }

  private boolean neverHolds(ConditionDef condition) {
    return neverHolds.computeIfAbsent(
        condition.name(), name -> refutes(condition.body(), machine.root()));
  }

  private boolean refutes(Expr expr, StateDef state) {
    Encoder meaning =
        new Encoder(quantities, TickPoint.startOfTick(quantities), state, state, Encoder.NONE);
    return solver.refutes(List.of(meaning.constraint(expr)));
  }

  private void shadowed(TransitionDef transition, @Nullable TransitionDef by, boolean always) {
    String reason = "whenever it holds, so does one that is tried before it";
    String remedy = "Move it up, narrow the earlier conditions, or remove it.";
    if (by != null) {
      boolean outer = by.source() != transition.source();
      reason =
          WarningText.of(by)
              + " at "
              + WarningText.line(by.position(), transition.position())
              + (always
                  ? " always holds, and hides all that come after it"
                      + (by.on().isEmpty() ? "" : " for the same send")
                  : " holds whenever it does, and is tried first");
      remedy =
          outer
              ? "An outer state's transitions come first. Narrow that one, or remove this one."
              : by.weight() != null && transition.weight() == null
                  ? "A weight counts only against neighbours that have one. Give this one a weight too, or move it up."
                  : "Move this one above that one, narrow that one's condition, or remove this one.";
    }
    problems.add(
        Code.SHADOWED_TRANSITION,
        transition.position(),
        WarningText.of(transition) + " is never taken" + consequence(transition) + ": " + reason,
        remedy);
  }

  /**
   * Reports the fewest states that, if they could be entered, would make all the rest reachable.
   * The first pass enters each missing state in file order. A later one of those may lead to an
   * earlier one but never the reverse, so the second pass takes them backwards and skips what has
   * been reached.
   */
  private void unreachable() {
    Reach first = new Reach(machine, transition -> true);
    Deque<StateDef> starts = new ArrayDeque<>();
    for (StateDef state : machine.states()) {
      if (!first.contains(state)) {
        first.add(state);
        starts.push(state);
      }
    }
    Reach second = starts.isEmpty() ? first : new Reach(machine, transition -> true);
    Deque<Runnable> reports = new ArrayDeque<>();
    for (StateDef start : starts) {
      if (!second.contains(start)) {
        List<StateDef> others = new ArrayList<>(second.add(start));
        others.removeIf(start::holds);
        reports.push(() -> unreachable(start, others));
      }
    }

    reports.forEach(Runnable::run);
  }

  private void unreachable(StateDef state, List<StateDef> others) {
    problems.add(
        Code.UNREACHABLE_STATE,
        state.position(),
        "state "
            + WarningText.of(state)
            + " is unreachable"
            + (others.isEmpty() ? "" : ", and with it " + WarningText.of(others)),
        "Give a reachable state a transition to it, or remove it.");
  }

  /** A pause or a scale stretches the window, and a game may set a param otherwise. */
  private void checkWindow(TimerDef timer) {
    Expr within = timer.within();
    Value seconds = within == null || Constants.usesParams(within) ? null : Constants.of(within);
    int needed = timer.steps().size();
    if (seconds != null
        && paces.of(timer).isSteady()
        && Ticks.length(seconds.number(), machine.tickRate(), 0) < needed) {
      problems.add(
          Code.NEVER_HOLDS,
          timer.position(),
          "the sequence of timer " + Words.quote(timer.name()) + " never fits its 'within'",
          "Each step comes in a later tick than the one before, so allow at least "
              + Words.count(needed, "tick")
              + ". For presses in one tick, join them with 'and'.");
    }
  }

  /** Reports timers that are read but never run. What waits for them is not reported again. */
  private void idleTimers() {
    BitSet idle = new BitSet();
    Walk.parts(machine, Expr.TimerRef.class).forEach(timer -> idle.set(timer.index()));
    Walk.actions(machine, Action.Start.class).forEach(start -> idle.clear(start.timer().index()));
    for (TimerDef timer : machine.timers()) {
      Expr start = timer.start();
      if (idle.get(timer.index())
          && (start == null
              || refutes(start, timer.owner())
              || timer.steps().stream().anyMatch(step -> refutes(step, timer.owner())))) {
        problems.add(
            Code.NEVER_HOLDS,
            timer.position(),
            "timer "
                + Words.quote(timer.name())
                + " never runs: "
                + (start == null ? "nothing starts it" : "its 'start' never holds"),
            "Give it a 'start' that can hold, or an action start(" + timer.name() + ").");
      }
    }
  }
}
