package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Position;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the pairs of transitions between which only order decides. */
public final class Overlaps {
  /**
   * Two transitions that can hold at once, in words.
   *
   * @param state the state that the second belongs to
   * @param first the one that is taken
   * @param example inputs under which both hold and none before the first does
   */
  public record Overlap(String state, Side first, Side second, List<String> example) {}

  /** A transition's heading and place. */
  public record Side(String text, Position position) {
    Side(TransitionDef transition) {
      this(ExprText.heading(transition), transition.position());
    }
  }

  /** No more than this many are listed. */
  public static final int MAX = 1000;

  /** A transition with more than this many before it, outer ones included, is passed over. */
  private static final int MAX_BEFORE = 64;

  private final Quantities quantities;
  private final Solver solver;
  private final DeadTransitions dead;
  private final List<Overlap> found = new ArrayList<>();

  private Overlaps(Model machine) {
    quantities = new Quantities(machine, Quantities.Params.FIXED);
    solver = new Solver(machine);
    dead = new DeadTransitions(machine, Quantities.Params.FIXED);
  }

  /** Returns those for which it found an example, in the order of the transitions that lose. */
  static List<Overlap> find(Model machine) {
    Overlaps overlaps = new Overlaps(machine);
    Reach reach = new Reach(machine, transition -> !overlaps.dead.contains(transition));
    for (StateDef state : machine.states()) {
      if (reach.contains(state) && !state.transitions().isEmpty() && overlaps.found.size() < MAX) {
        Set<Expr.TriggerRef> received = new LinkedHashSet<>();
        state.transitions().stream().limit(MAX_BEFORE).forEach(each -> received.addAll(each.on()));
        overlaps.search(state, null);
        received.forEach(trigger -> overlaps.search(state, trigger));
      }
    }
    return List.copyOf(overlaps.found.subList(0, Math.min(MAX, overlaps.found.size())));
  }

  private void search(StateDef state, Expr.@Nullable TriggerRef delivered) {
    Constraint sent =
        delivered == null
            ? Constraint.of(true)
            : Encoder.still(quantities, state, Encoder.NONE).constraint(delivered);
    List<TransitionDef> earlier = new ArrayList<>();
    // For each of those, when it is taken if the search gets that far.
    List<Constraint> taken = new ArrayList<>();
    int count = 0;
    for (StateDef outer : Walk.downTo(state)) {
      boolean own = outer == state;
      Constraint rested = Constraint.of(false);
      for (TransitionDef transition : outer.transitions()) {
        if (count++ > MAX_BEFORE) {
          return;
        } else if (!transition.hasTarget()
            || !TransitionFacts.isTried(transition, delivered)
            || dead.contains(transition)) {
          continue;
        }
        Constraint holds =
            sent.and(Encoder.still(quantities, transition, state, startedTimers(state)));
        StateDef resting = TransitionFacts.targetKeptIfActive(transition);
        if (own) {
          compare(earlier, taken, transition, holds);
        } else if (resting != null) {
          rested = rested.or(quantities.active(resting, state).and(holds));
        }
        if (transition.targets().stream().noneMatch(target -> Reach.areParallel(state, target))) {
          earlier.add(transition);
          taken.add(holds.and(rested.not()));
        }
      }
    }
  }

  private void compare(
      List<TransitionDef> earlier, List<Constraint> taken, TransitionDef second, Constraint holds) {
    for (int i = 0; i < earlier.size(); i++) {
      if (earlier.get(i).weight() == null && !haveOneOutcome(earlier.get(i), second)) {
        List<Constraint> constraints = new ArrayList<>(List.of(taken.get(i), holds));
        taken.subList(0, i).forEach(before -> constraints.add(before.not()));
        List<String> example = solver.example(constraints);
        if (example != null) {
          found.add(
              new Overlap(
                  second.source().label(),
                  new Side(earlier.get(i)),
                  new Side(second),
                  List.copyOf(example)));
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
  private Encoder.Assumptions startedTimers(StateDef active) {
    return new Encoder.Assumptions() {
      @Override
      public @Nullable Constraint signal(Expr signal) {
        TimerDef timer = quantities.selfStarting(signal);
        Encoder plain = Encoder.still(quantities, active, Encoder.NONE);
        return timer == null
            ? null
            : plain.constraint(signal).or(Encoder.starts(quantities, timer, active, Encoder.NONE));
      }
    };
  }
}
