package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.problem.Code;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Warns of a pause that waits for something which it stops. */
final class EndlessPauses {
  private static final Expr ZERO = new Expr.Literal(Value.of(0.0), "0");

  private final Model machine;
  private final Problems problems;
  private final Quantities quantities;
  private final Solver solver;

  EndlessPauses(Model machine, Problems problems) {
    this.machine = machine;
    this.problems = problems;
    this.quantities = new Quantities(machine, Quantities.Params.SWITCHES, true);
    this.solver = new Solver(machine);
  }

  void report() {
    Set<Expr> consumed = new HashSet<>();
    Walk.actions(machine, Action.Consume.class).forEach(each -> consumed.addAll(each.targets()));
    for (TimerDef timer : machine.timers()) {
      Expr paused = timer.paused();
      Expr running = new Expr.TimerRef(timer.index(), timer.name());
      if (paused != null
          && !consumed.contains(running)
          && causes(meaning(running, machine.root()), meaning(paused, machine.root()))) {
        problems.add(
            Code.ENDLESS_PAUSE,
            timer.position(),
            "timer "
                + Words.quote(timer.name())
                + " never ends, since it is paused whenever it runs",
            "Leave the timer itself out of its 'paused'.");
      }
    }
    for (StateDef state : machine.states()) {
      Expr paused = state.behaviour().paused();
      Expr scale = state.behaviour().timeScale();
      if (scale != null
          && waitsForAge(state, meaning(new Expr.Compare(Relation.AT_MOST, scale, ZERO), state))) {
        warn(
            state,
            "its own time has passed, but at a 'time_scale' of 0 it does not age",
            "Stop it with a timer that an action starts: a scale leaves alone a timer that it reads.");
      }
      if (paused != null) {
        Constraint holds = meaning(paused, state);
        check(state, holds);
        if (holds.is(true)
            && Walk.parts(paused, Expr.In.class).stream().anyMatch(in -> in.state().isLayer())) {
          problems.add(
              Code.ENDLESS_PAUSE,
              state.position(),
              WarningText.of(state)
                  + " is always paused, since "
                  + Words.quote(ExprText.of(paused))
                  + " holds whenever it is active",
              "A layer is always active with its parent. Ask for a state inside another layer.");
        }
      }
    }
    checkVars();
  }

  /** A stop from some age on is a way to hold a last pose, and waits for nothing. */
  private boolean waitsForAge(StateDef state, Constraint stopped) {
    Constraint byAge = stopped.only(Set.of(quantities.age(state)), false);
    return solver.example(List.of(byAge)) != null
        && solver.refutes(
            List.of(byAge, quantities.aged(state, Quantities.OLDEST, Quantities.OLDEST)));
  }

  private void check(StateDef state, Constraint paused) {
    if (waitsForAge(state, paused)) {
      warn(
          state,
          "its own time has passed, but a paused state does not age",
          "Pause it with a timer that an action starts, or wait in a state with 'after'.");
    }
    boolean asksForStates =
        paused.quantities().stream().anyMatch(each -> each.kind == Quantity.Kind.CHOICE);
    for (StateDef inner : machine.states().subList(state.id() + 1, state.lastId() + 1)) {
      if (asksForStates
          && !inner.traits().instant()
          && !inner.transitions().isEmpty()
          && causes(quantities.active(inner, state), paused)) {
        warn(
            state,
            WarningText.of(inner) + " is left, but that is inside it and is paused too",
            "Put 'paused' on a state that does not hold that one, such as a layer beside it.");
        return;
      }
    }
  }

  /** The game may write a var too, so this needs an action that is plainly meant to end a pause. */
  private void checkVars() {
    Set<Expr.VarRef> cleared = new LinkedHashSet<>();
    // For each var, the innermost state around all the actions that may make it false.
    Map<Expr.VarRef, StateDef> around = new HashMap<>();
    for (StateDef state : machine.states()) {
      for (Action action : Walk.actions(state)) {
        if (action instanceof Action.Assign assign && !isLiteral(assign.value(), Value.TRUE)) {
          around.merge(assign.target(), state, StateDef::commonAncestor);
        }
      }
      for (TransitionDef transition : state.transitions()) {
        for (Action action : Walk.flatten(transition.actions())) {
          if (action instanceof Action.Assign assign
              && (isLiteral(assign.value(), Value.FALSE)
                  || assign.value().equals(new Expr.Not(assign.target())))) {
            cleared.add(assign.target());
          }
        }
      }
    }
    for (Expr.VarRef flag : cleared) {
      for (StateDef state : Walk.downTo(Objects.requireNonNull(around.get(flag)))) {
        Expr paused = state.behaviour().paused();
        if (paused != null && causes(meaning(flag, state), meaning(paused, state))) {
          warn(
              state,
              Words.quote(flag.name())
                  + " is cleared, but the transitions that do so are paused too",
              "Clear it in an outer state, or in a layer that is not paused.");
        }
      }
    }
  }

  private static boolean isLiteral(Expr expr, Value value) {
    return expr instanceof Expr.Literal literal && literal.value().equals(value);
  }

  private Constraint meaning(Expr expr, StateDef state) {
    return new Encoder(quantities, TickPoint.still(quantities), state, state, Encoder.NONE)
        .constraint(expr);
  }

  /** Returns whether a pause is sure to hold while something does, and need not hold otherwise. */
  private boolean causes(Constraint cause, Constraint paused) {
    return solver.refutes(List.of(cause, paused.not())) && !solver.refutes(List.of(paused.not()));
  }

  private void warn(StateDef state, String until, String remedy) {
    problems.add(
        Code.ENDLESS_PAUSE,
        state.position(),
        WarningText.of(state) + " is paused until " + until,
        remedy);
  }
}
