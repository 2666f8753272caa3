package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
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
  private static final int MOST_AROUND = 100;

  private final Unknowns unknowns;
  private final Solver solver;
  private final DeadTransitions dead;
  private final Problems problems;
  private final Set<Long> reported = new HashSet<>();
  private final Set<Expr> changedAnywhere = new HashSet<>();

  /** By state id: how many transitions and actions it and those around it have. */
  private final int[] around;

  FlipFlops(Model machine, DeadTransitions dead, Problems problems) {
    this.unknowns = new Unknowns(machine, Unknowns.Params.FIXED);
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
    for (TransitionDef there : unknowns.machine.transitions()) {
      StateDef far = landing(there);
      if (far == null || !reach.contains(there.source())) {
        continue;
      }
      for (StateDef state : Family.chain(far)) {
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

  /** Finds each pair once: from its earlier transition, or from the one that is gone back on. */
  private @Nullable StateDef landingAfter(TransitionDef there, TransitionDef back) {
    if (!back.toPrevious()) {
      return back.id() > there.id() ? landing(back) : null;
    }
    StateDef left = there.source();
    boolean remembered =
        there.targets().get(0) == back.source()
            && !left.isRoot()
            && left.parent() == back.source().parent()
            && !left.traits().instant();
    return remembered ? landing(back, left) : null;
  }

  private @Nullable StateDef landing(TransitionDef transition, StateDef target) {
    if (transition.after() != null || dead.contains(transition)) {
      return null;
    }
    StateDef state = target;
    while (state.isExclusive() && state.traits().history() == History.NONE) {
      state = state.initial();
    }
    return state.isLeaf() && around[state.id()] <= MOST_AROUND ? state : null;
  }

  private static boolean leaves(TransitionDef transition, StateDef from, StateDef to) {
    StateDef resting = Family.resting(transition);
    return from.id() != to.id()
        && Family.holds(transition.source(), from)
        && !Family.areParallel(from, to)
        && (resting == null || !Family.holds(resting, from));
  }

  private void weigh(StateDef near, TransitionDef there, StateDef far, TransitionDef back) {
    long pair = (long) Math.min(near.id(), far.id()) << 32 | Math.max(near.id(), far.id());
    if (reported.contains(pair)) {
      return;
    }
    Loop loop = new Loop(near, there, far, back);
    Claim out = loop.holds(there, near);
    Claim home = loop.holds(back, far);
    Set<Unknown> shared = out.unknowns();
    shared.retainAll(home.unknowns());
    boolean passing = near.traits().instant() || far.traits().instant();
    List<Claim> claims = new ArrayList<>();
    claims.add(
        loop.gameActs || passing
            ? out.only(shared, false).and(home.only(shared, false))
            : out.only(shared, false).and(home).or(out.and(home.only(shared, false))));
    if (solver.refutes(claims)) {
      return;
    }
    loop.addWayTo(there, near, claims);
    loop.addWayTo(back, far, claims);
    List<String> example = exampleJustAfterEntry(near, far, claims);
    if (example != null) {
      reported.add(pair);
      problems.add(
          Code.FLIP_FLOP,
          back.position(),
          Phrases.of(List.of(near, far))
              + " flip back and forth "
              + (example.isEmpty() ? "in every tick" : "while " + Words.list(example))
              + ": this transition and the one at "
              + Phrases.line(there.position(), back.position())
              + " both hold",
          "Make their conditions exclude each other, add an 'after', or use a trigger for a press.");
    }
  }

  /** The states that the loop enters are one tick old whenever they are stepped. */
  private @Nullable List<String> exampleJustAfterEntry(
      StateDef near, StateDef far, List<Claim> claims) {
    Map<Unknown, Long> youngest = new HashMap<>();
    for (StateDef leaf : List.of(near, far)) {
      for (StateDef part = leaf;
          !part.encloses(near) || !part.encloses(far);
          part = part.parent()) {
        Unknown age = unknowns.age(part);
        youngest.put(age, age.low);
        age.low = 1;
        age.high = 1;
      }
    }
    List<String> example = solver.example(claims);
    youngest.forEach(
        (age, low) -> {
          age.low = low;
          age.high = Unknowns.OLDEST;
        });
    return example;
  }

  /** What is so while a machine goes round between two states with no new input. */
  private final class Loop {
    private final Set<Expr> changed;
    private boolean gameActs;

    Loop(StateDef near, TransitionDef there, StateDef far, TransitionDef back) {
      Set<StateDef> states = new LinkedHashSet<>(Family.chain(near));
      states.addAll(Family.chain(far));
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
      for (Action action : running) {
        gameActs |= action instanceof Action.Call;
        changed.addAll(Walk.changedBy(action));
      }
    }

    Claim holds(TransitionDef transition, StateDef leaf) {
      return Reading.still(unknowns, transition, leaf, new Steady(leaf, false));
    }

    /** Adds what must be so for the search to get as far as a transition. */
    void addWayTo(TransitionDef goal, StateDef leaf, List<Claim> claims) {
      for (StateDef state : Family.chain(leaf)) {
        if (!Family.holds(state, goal.source())) {
          continue;
        }
        Claim rested = Claim.of(false);
        for (TransitionDef earlier : state.transitions()) {
          if (earlier.id() < goal.id() && earlier.hasTarget()) {
            StateDef resting = Family.resting(earlier);
            Claim holds = holds(earlier, leaf);
            if (state.encloses(goal.source()) && resting != null && Family.holds(resting, leaf)) {
              rested = rested.or(holds);
            } else {
              claims.add(rested.or(holds.not()));
            }
          }
        }
      }
    }

    /** No trigger is sent, and a timer runs just if its {@code start} keeps holding. */
    private final class Steady implements Reading.Assumptions {
      private final StateDef leaf;
      private final boolean inTimer;

      Steady(StateDef leaf, boolean inTimer) {
        this.leaf = leaf;
        this.inTimer = inTimer;
      }

      @Override
      public @Nullable Claim meaning(Expr part) {
        if (part instanceof Expr.TimerRef timer) {
          Expr start = unknowns.machine.timers().get(timer.index()).start();
          StateDef root = unknowns.machine.root();
          return start == null
              ? Claim.of(false)
              : new Reading(unknowns, Moment.still(unknowns), root, leaf, new Steady(leaf, true))
                  .claim(start);
        }
        return part instanceof Expr.TriggerRef ? Claim.of(false) : null;
      }

      @Override
      public boolean doubts(Expr part) {
        if (part instanceof Expr.In || part instanceof Expr.Tagged) {
          return inTimer;
        } else if (part instanceof Expr.TimerRef) {
          return inTimer || changed.contains(part);
        } else if (part instanceof Expr.VarRef || part instanceof Expr.TriggerRef) {
          return changed.contains(part);
        }
        return part instanceof Expr.Chance;
      }
    }
  }
}
