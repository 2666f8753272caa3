package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Warns of siblings that go to {@code previous}, and can come to remember each other. */
final class PreviousLoops {
  /** What all states may cost together, in transitions looked at. */
  private int steps = 50_000;

  private final Quantities quantities;
  private final Solver solver;
  private final DeadTransitions dead;

  /** For each state that goes to {@code previous}, the first transition that does. */
  private final Map<StateDef, TransitionDef> returning = new LinkedHashMap<>();

  PreviousLoops(Model machine, DeadTransitions dead) {
    this.quantities = new Quantities(machine, Quantities.Params.FIXED);
    this.solver = new Solver(machine);
    this.dead = dead;
  }

  void report(Reach reach, Problems problems) {
    for (TransitionDef transition : quantities.machine.transitions()) {
      StateDef source = transition.source();
      if (transition.toPrevious()
          && !transition.toBack()
          && !dead.contains(transition)
          && reach.contains(source)
          && !source.traits().instant()) {
        returning.putIfAbsent(source, transition);
      }
    }
    Set<StateDef> reported = new HashSet<>();
    returning.forEach(
        (state, transition) -> {
          StateDef last = reported.contains(state.parent()) ? null : lastOfLoop(state);
          if (last != null) {
            reported.add(state.parent());
            problems.add(
                Code.PREVIOUS_LOOP,
                transition.position(),
                WarningText.of(List.of(state, last))
                    + " can interrupt each other, and 'previous' then only leads round among them",
                "Write 'to: back' in each, which never loops.");
          }
        });
  }

  /**
   * Follows interruptions from a state, and returns the sibling from which one leads into it again.
   */
  private @Nullable StateDef lastOfLoop(StateDef first) {
    List<StateDef> found = new ArrayList<>(List.of(first));
    for (int i = 0; i < found.size(); i++) {
      StateDef from = found.get(i);
      for (StateDef around : Walk.downTo(from)) {
        for (TransitionDef transition : around.transitions()) {
          if (--steps < 0) {
            return null;
          }
          for (StateDef to : transition.targets()) {
            if (to != from
                && to.parent() == from.parent()
                && returning.containsKey(to)
                && (to == first || !found.contains(to))
                && canTake(transition, from)) {
              if (to == first) {
                return from;
              }
              found.add(to);
            }
          }
        }
      }
    }
    return null;
  }

  /** A var, a timer or an earlier transition may be there to keep the two apart. */
  private boolean canTake(TransitionDef transition, StateDef active) {
    Meaning.Assumptions wary =
        new Meaning.Assumptions() {
          @Override
          public boolean doubts(Expr part) {
            return part instanceof Expr.VarRef || part instanceof Expr.TimerRef;
          }
        };
    if (dead.contains(transition)
        || solver.example(List.of(Meaning.still(quantities, transition, active, wary))) == null) {
      return false;
    }
    List<Constraint> way = new ArrayList<>();
    way.add(Meaning.still(quantities, transition, active, Meaning.NONE));
    for (TransitionDef earlier : transition.source().transitions()) {
      if (earlier.id() >= transition.id() || --steps < 0) {
        break;
      } else if (earlier.hasTarget()
          && earlier.weight() == null
          && earlier.on().equals(transition.on())) {
        way.add(Meaning.still(quantities, earlier, active, Meaning.NONE).not());
      }
    }
    return !solver.refutes(way);
  }
}
