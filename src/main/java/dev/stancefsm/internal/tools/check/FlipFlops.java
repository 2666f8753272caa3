package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Warns of two states that take turns in every tick while the game's answers stay the same.
 *
 * <p>A game may never give two answers together ({@code moving} and {@code stopped}), and its
 * actions change its answers. So the two conditions must hold because of inputs that both read: one
 * of them wholly so, and both if the game acts on the way.
 */
final class FlipFlops {
  /** A state with more transitions and actions than this in it and around it is passed over. */
  private static final int MAX_AROUND = 100;

  private final Quantities quantities;
  private final Solver solver;
  private final DeadTransitions dead;
  private final Problems problems;
  private final Set<Set<StateDef>> reported = new HashSet<>();
  private final Set<Expr> changedAnywhere = new HashSet<>();

  /** By state id: how many transitions and actions it and those around it have. */
  private final int[] around;

  FlipFlops(Model machine, DeadTransitions dead, Problems problems) {
    this.quantities = new Quantities(machine, Quantities.Params.FIXED);
    this.solver = new Solver(machine);
    this.dead = dead;
    this.problems = problems;
    this.around = new int[machine.states().size()];
    for (StateDef state : machine.states()) {
      List<Action> actions = Walk.actions(state);
      actions.forEach(action -> changedAnywhere.addAll(Walk.changedBy(action)));
      around[state.id()] =
          state.transitions().size()
              + actions.size()
              + (state.isRoot() ? 0 : around[state.parent().id()]);
    }
  }

  void report(Reach reach) {
    for (TransitionDef there : quantities.machine.transitions()) {
      StateDef far = landing(there);
      if (far == null || !reach.contains(there.source())) {
        continue;
      }
      for (StateDef state : Walk.downTo(far)) {
        for (TransitionDef back : state.transitions()) {
          StateDef near = landingAfter(there, back);
          if (near != null && leaves(there, near, far) && leaves(back, far, near)) {
            weigh(near, there, far, back);
          }
        }
      }
    }
  }

  /** Returns the one childless state that a live transition without a wait is sure to end in. */
  private @Nullable StateDef landing(TransitionDef transition) {
    return transition.targets().size() == 1
        ? landing(transition, transition.targets().get(0))
        : null;
  }

  /**
   * Returns where the way back ends. Each pair is found once: from its earlier transition, or from
   * the one that {@code back} undoes.
   */
  private @Nullable StateDef landingAfter(TransitionDef there, TransitionDef back) {
    if (!back.toBack()) {
      return back.id() > there.id() ? landing(back) : null;
    }
    StateDef left = there.source();
    boolean remembered =
        there.targets().get(0) == back.source()
            && !left.isRoot()
            && left.parent() == back.source().parent()
            && !left.traits().instant()
            && left.transitions().stream().noneMatch(TransitionDef::toBack);
    return remembered ? landing(back, left) : null;
  }

  private @Nullable StateDef landing(TransitionDef transition, StateDef target) {
    if (transition.after() != null
        || !transition.on().isEmpty()
        || transition.weight() != null
        || dead.contains(transition)) {
      return null;
    }
    StateDef state = target;
    while (state.isExclusive() && state.traits().history() == History.NONE) {
      state = state.initial();
    }
    return state.isLeaf() && around[state.id()] <= MAX_AROUND ? state : null;
  }

  private static boolean leaves(TransitionDef transition, StateDef from, StateDef to) {
    return from != to && transition.source().holds(from) && Reach.leaves(transition, from, to);
  }

  /** Warns if some steady inputs take the machine from near to far, and back again. */
  private void weigh(StateDef near, TransitionDef there, StateDef far, TransitionDef back) {
    Set<StateDef> pair = Set.of(near, far);
    if (reported.contains(pair)) {
      return;
    }
    Loop loop = new Loop(near, there, far, back);
    Constraint out = loop.holds(there, near);
    Constraint home = loop.holds(back, far);
    Set<Quantity> shared = out.quantities();
    shared.retainAll(home.quantities());
    boolean passing = near.traits().instant() || far.traits().instant();
    List<Constraint> constraints = new ArrayList<>();
    constraints.add(
        loop.gameActs || passing
            ? out.only(shared, false).and(home.only(shared, false))
            : out.only(shared, false).and(home).or(out.and(home.only(shared, false))));
    if (solver.refutes(constraints)) {
      return;
    }
    loop.addWayTo(there, near, constraints);
    loop.addWayTo(back, far, constraints);
    List<String> example = exampleJustAfterEntry(near, far, constraints);
    if (example != null) {
      reported.add(pair);
      problems.add(
          Code.FLIP_FLOP,
          back.position(),
          WarningText.of(List.of(near, far))
              + " flip back and forth "
              + (example.isEmpty() ? "in every tick" : "while " + Words.list(example))
              + ": this transition and the one at "
              + WarningText.line(there.position(), back.position())
              + " both hold",
          "Make their conditions exclude each other, add an 'after', or use a trigger for a press.");
    }
  }

  /** The states that the loop enters are one tick old whenever they are stepped. */
  private @Nullable List<String> exampleJustAfterEntry(
      StateDef near, StateDef far, List<Constraint> constraints) {
    Map<Quantity, long[]> ranges = new HashMap<>();
    for (StateDef leaf : List.of(near, far)) {
      for (StateDef part = leaf; part != near.commonAncestor(far); part = part.parent()) {
        Quantity age = quantities.age(part);
        ranges.put(age, new long[] {age.low, age.high});
        age.low = quantities.agePlace(part, 1);
        age.high = age.low;
      }
    }
    List<String> example = solver.example(constraints);
    ranges.forEach(
        (age, range) -> {
          age.low = range[0];
          age.high = range[1];
        });
    return example;
  }

  /** What is so while a machine goes round between two states with no new input. */
  private final class Loop {
    /** The vars, timers and triggers that actions may change on the way round. */
    private final Set<Expr> changed;

    private boolean gameActs;

    /** The innermost state that holds both. */
    private final StateDef shared;

    Loop(StateDef near, TransitionDef there, StateDef far, TransitionDef back) {
      shared = near.commonAncestor(far);
      Set<StateDef> states = new LinkedHashSet<>(Walk.downTo(near));
      states.addAll(Walk.downTo(far));
      List<Action> running = new ArrayList<>(there.actions());
      running.addAll(back.actions());
      for (StateDef state : states) {
        running.addAll(state.behaviour().enter());
        running.addAll(state.behaviour().exit());
        running.addAll(state.behaviour().tick());
        for (TransitionDef transition : state.transitions()) {
          running.addAll(transition.hasTarget() ? List.of() : transition.actions());
        }
      }
      boolean layered = states.stream().anyMatch(StateDef::isLayered);
      changed = layered ? changedAnywhere : new HashSet<>();
      for (Action action : Walk.flatten(running)) {
        gameActs |= ActionFacts.of(action).callsGame();
        changed.addAll(Walk.changedBy(action));
      }
    }

    Constraint holds(TransitionDef transition, StateDef leaf) {
      return Encoder.still(quantities, transition, leaf, new Steady(leaf, false));
    }

    /** Adds what must be so for the search to get as far as a transition. */
    void addWayTo(TransitionDef goal, StateDef leaf, List<Constraint> constraints) {
      for (StateDef state : Walk.downTo(leaf)) {
        Expr paused = state.behaviour().paused();
        if (paused != null) {
          constraints.add(
              Encoder.still(quantities, leaf, new Steady(leaf, false)).constraint(paused).not());
        }
        // A send from within the loop may lead out of it.
        constraints.add(
            Constraint.of(
                state.transitions().stream()
                    .allMatch(
                        each -> !each.hasTarget() || Collections.disjoint(each.on(), changed))));
        if (!state.holds(goal.source())) {
          continue;
        }
        Constraint rested = Constraint.of(false);
        for (TransitionDef earlier : state.transitions()) {
          if (earlier.id() < goal.id() && earlier.hasTarget() && earlier.on().isEmpty()) {
            StateDef resting = TransitionFacts.targetKeptIfActive(earlier);
            Constraint holds = holds(earlier, leaf);
            if (state.encloses(goal.source()) && resting != null && resting.holds(leaf)) {
              rested = rested.or(holds);
            } else {
              constraints.add(rested.or(holds.not()));
            }
          }
        }
      }
    }

    /** No trigger is sent, and a timer runs just if its {@code start} keeps holding. */
    private final class Steady implements Encoder.Assumptions {
      private final StateDef leaf;

      /** Whether a timer's {@code start} is being read, which may have held in the other state. */
      private final boolean inTimer;

      Steady(StateDef leaf, boolean inTimer) {
        this.leaf = leaf;
        this.inTimer = inTimer;
      }

      @Override
      public @Nullable Constraint signal(Expr part) {
        TimerDef timer = quantities.selfStarting(part);
        if (timer == null) {
          return Constraint.of(false);
        }
        // A state that is active for half of the loop may keep its timer running for all of it.
        return timer.owner().holds(shared)
            ? Encoder.starts(quantities, timer, leaf, new Steady(leaf, true))
            : Constraint.unsure();
      }

      @Override
      public boolean doubts(Expr part) {
        if (part instanceof Expr.In || part instanceof Expr.Tagged) {
          return inTimer;
        } else if (part instanceof Expr.StateTime) {
          return inTimer || quantities.isScaled(leaf);
        } else if (part instanceof Expr.TimerRef) {
          return inTimer || changed.contains(part);
        } else if (part instanceof Expr.VarRef || part instanceof Expr.TriggerRef) {
          return changed.contains(part);
        }
        return part instanceof Expr.FieldRef
            || part instanceof Expr.Member
            || part instanceof Expr.Chance;
      }
    }
  }
}
