package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the pairs of transitions between which only order decides. */
public final class Overlaps {
  /** No more than this many are listed. */
  public static final int MOST = 1000;

  /** A transition with more than this many before it, outer ones included, is passed over. */
  private static final int MOST_BEFORE = 64;

  private final Unknowns unknowns;
  private final Solver solver;
  private final DeadTransitions dead;
  private final List<Overlap> found = new ArrayList<>();

  private Overlaps(Model machine) {
    unknowns = new Unknowns(machine, Unknowns.Params.FIXED);
    solver = new Solver(machine);
    dead = new DeadTransitions(machine, Unknowns.Params.FIXED);
  }

  /** Returns those for which it found an example, in the order of the transitions that lose. */
  public static List<Overlap> find(Model machine) {
    Overlaps overlaps = new Overlaps(machine);
    Reach reach = new Reach(machine, transition -> !overlaps.dead.contains(transition));
    for (StateDef state : machine.states()) {
      if (reach.contains(state) && !state.transitions().isEmpty() && overlaps.found.size() < MOST) {
        overlaps.search(state);
      }
    }
    return List.copyOf(overlaps.found.subList(0, Math.min(MOST, overlaps.found.size())));
  }

  private void search(StateDef state) {
    List<TransitionDef> earlier = new ArrayList<>();
    // For each of those, when it is taken if the search gets that far.
    List<Claim> taken = new ArrayList<>();
    int count = 0;
    for (StateDef outer : Family.chain(state)) {
      boolean own = outer.id() == state.id();
      Claim rested = Claim.of(false);
      for (TransitionDef transition : outer.transitions()) {
        if (count++ > MOST_BEFORE) {
          return;
        } else if (!transition.hasTarget() || dead.contains(transition)) {
          continue;
        }
        Claim holds = Reading.still(unknowns, transition, state, new Started(state));
        StateDef resting = Family.resting(transition);
        if (own) {
          compare(earlier, taken, transition, holds);
        } else if (resting != null) {
          rested = rested.or(unknowns.active(resting, state).and(holds));
        }
        if (transition.targets().stream().noneMatch(target -> Family.areParallel(state, target))) {
          earlier.add(transition);
          taken.add(holds.and(rested.not()));
        }
      }
    }
  }

  private void compare(
      List<TransitionDef> earlier, List<Claim> taken, TransitionDef second, Claim holds) {
    for (int i = 0; i < earlier.size(); i++) {
      if (!haveOneOutcome(earlier.get(i), second)) {
        List<Claim> claims = new ArrayList<>(List.of(taken.get(i), holds));
        taken.subList(0, i).forEach(before -> claims.add(before.not()));
        List<String> example = solver.example(claims);
        if (example != null) {
          found.add(new Overlap(earlier.get(i), second, List.copyOf(example)));
        }
      }
    }
  }

  private static boolean haveOneOutcome(TransitionDef one, TransitionDef other) {
    return one.targets().size() == 1
        && one.targets().equals(other.targets())
        && Fingerprint.of(one.actions()).equals(Fingerprint.of(other.actions()));
  }

  /** A timer runs if its {@code start} holds, which an example must not contradict. */
  private final class Started implements Reading.Assumptions {
    private final StateDef active;

    Started(StateDef active) {
      this.active = active;
    }

    @Override
    public @Nullable Claim meaning(Expr part) {
      Expr start =
          part instanceof Expr.TimerRef timer
              ? unknowns.machine.timers().get(timer.index()).start()
              : null;
      if (start == null) {
        return null;
      }
      Reading plain =
          new Reading(
              unknowns, Moment.still(unknowns), unknowns.machine.root(), active, Reading.NONE);
      return plain.claim(part).or(plain.claim(start));
    }
  }
}
