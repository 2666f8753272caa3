package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Warns of a buffer or coyote timer that nothing consumes, if the machine can come back and take a
 * transition that it permits a second time before it runs out.
 */
final class UnconsumedTimers {
  /** A longer timer is taken for a power-up or the like, unless its name says otherwise. */
  private static final double LONGEST_GRACE = 0.5;

  private static final Pattern GRACE =
      Pattern.compile("buffer|coyote|grace", Pattern.CASE_INSENSITIVE);
  private static final int MOST_USES = 16;
  private static final int MOST_STEPS = 400;

  private record Arrival(StateDef state, long tick) {}

  private final Model machine;
  private final DeadTransitions dead;
  private final Unknowns unknowns;
  private final Solver solver;
  private final Map<String, Long> lengths;
  private final Map<Unknown, TimerDef> timers = new HashMap<>();
  private final Set<Expr> changed = new HashSet<>();
  private final Set<Expr> consumed = new HashSet<>();

  /** What is left of the effort that all timers share, in transitions looked at. */
  private long steps;

  /** A var that the machine assigns may be counting jumps. */
  private final Reading.Assumptions wary =
      new Reading.Assumptions() {
        @Override
        public boolean doubts(Expr part) {
          return part instanceof Expr.VarRef && changed.contains(part);
        }
      };

  UnconsumedTimers(Model machine, DeadTransitions dead) {
    this.machine = machine;
    this.dead = dead;
    this.unknowns = new Unknowns(machine, Unknowns.Params.FIXED);
    this.solver = new Solver(machine);
    this.lengths = TimerLengths.of(machine);
    this.steps = 50_000L + machine.transitions().size();
    for (StateDef state : machine.states()) {
      for (Action action : Walk.actions(state)) {
        (action instanceof Action.Consume ? consumed : changed).addAll(Walk.changedBy(action));
      }
    }
  }

  void report(Reach reach, Problems problems) {
    Map<Unknown, List<TransitionDef>> uses = new LinkedHashMap<>();
    for (TimerDef timer : machine.timers()) {
      Expr name = new Expr.TimerRef(timer.index(), timer.name());
      Unknown running = unknowns.of(Moment.still(unknowns).key(name), name, Set.of(timer.name()));
      timers.put(running, timer);
      boolean grace =
          ticks(timer) <= LONGEST_GRACE * machine.tickRate() || GRACE.matcher(timer.name()).find();
      if (grace
          && !Ticks.isForever(ticks(timer))
          && !consumed.contains(name)
          && (timer.start() != null || changed.contains(name))) {
        uses.put(running, new ArrayList<>());
      }
    }
    for (TransitionDef use : uses.isEmpty() ? List.<TransitionDef>of() : machine.transitions()) {
      if (use.targets().size() == 1 && !dead.contains(use) && reach.contains(use.source())) {
        Claim holds = holds(use);
        for (Unknown running : holds.unknowns()) {
          List<TransitionDef> found = uses.get(running);
          if (found != null && found.size() < MOST_USES && holds.gainsFrom(running, true)) {
            found.add(use);
          }
        }
      } else if (!use.hasTarget() && !dead.contains(use) && reach.contains(use.source())) {
        reportRepeatedActions(use, uses.keySet(), problems);
      }
    }
    uses.forEach(
        (running, found) ->
            found.stream()
                .filter(use -> canRepeat(use.targets().get(0), running))
                .findFirst()
                .ifPresent(
                    use -> warn(Objects.requireNonNull(timers.get(running)), use, problems)));
  }

  /** Other timers, such as a hurt flash, are meant to act in each of their ticks. */
  private void reportRepeatedActions(
      TransitionDef use, Set<Unknown> unconsumed, Problems problems) {
    if (steps <= 0 || !use.actions().stream().allMatch(Action.Call.class::isInstance)) {
      return;
    }
    Claim holds = holds(use);
    for (Unknown running : holds.unknowns()) {
      TimerDef timer = timers.get(running);
      if (timer != null
          && unconsumed.contains(running)
          && GRACE.matcher(timer.name()).find()
          && timer.start() instanceof Expr.TriggerRef
          && ticks(timer) > 1
          && solver.refutes(List.of(running.isTrue(), holds.not()))
          && !isLeftAtOnce(use.source(), running)) {
        problems.add(
            Code.UNCONSUMED_TIMER,
            timer.position(),
            "timer "
                + Words.quote(timer.name())
                + " is never consumed, so one press runs the actions at "
                + Phrases.line(use.position(), timer.position())
                + " in each of its "
                + ticks(timer)
                + " ticks",
            "Add consume(" + timer.name() + ") to that 'do'.");
      }
    }
  }

  private boolean isLeftAtOnce(StateDef source, Unknown running) {
    for (StateDef state : Family.chain(source)) {
      for (TransitionDef other : state.transitions()) {
        if (steps <= 0
            || (other.hasTarget()
                && (other.when() == null || holds(other).gainsFrom(running, true)))) {
          return true;
        }
      }
    }
    return false;
  }

  private static void warn(TimerDef timer, TransitionDef use, Problems problems) {
    String target = Phrases.of(use.targets().get(0));
    problems.add(
        Code.UNCONSUMED_TIMER,
        timer.position(),
        "timer "
            + Words.quote(timer.name())
            + " is never consumed, so it can let the machine into "
            + target
            + " a second time",
        "Add consume(" + timer.name() + ") to the 'enter' of " + target + ".");
  }

  /** Returns how long a timer lasts; for ever, if that is not known. */
  private long ticks(TimerDef timer) {
    return lengths.getOrDefault(timer.name(), Ticks.FOREVER);
  }

  private Claim holds(TransitionDef transition) {
    steps--;
    return Reading.still(unknowns, transition, transition.source(), wary);
  }

  /**
   * Looks for the quickest way from a state back into it, through a transition that a timer
   * permits.
   */
  private boolean canRepeat(StateDef goal, Unknown running) {
    long lasts = ticks(Objects.requireNonNull(timers.get(running)));
    long floor = Math.max(0, steps - MOST_STEPS);
    for (TransitionDef own : goal.transitions()) {
      // A state that ends when the timer does is meant to last as long, and must not consume it.
      if (steps <= floor || (own.hasTarget() && holds(own).gainsFrom(running, false))) {
        return false;
      }
    }
    PriorityQueue<Arrival> queue = new PriorityQueue<>(Comparator.comparingLong(Arrival::tick));
    queue.add(new Arrival(goal, 0));
    Set<StateDef> seen = new HashSet<>();
    while (!queue.isEmpty()) {
      Arrival arrival = queue.remove();
      StateDef leaf = arrival.state();
      while (leaf.isExclusive()) {
        leaf = leaf.initial();
      }
      for (StateDef state : seen.add(leaf) ? Family.chain(leaf) : List.<StateDef>of()) {
        for (TransitionDef next : state.transitions()) {
          if (--steps <= floor) {
            return false;
          } else if (!leaves(next, leaf)) {
            continue;
          }
          Claim holds = holds(next);
          long tick = earliest(next, holds, running, arrival.tick(), lasts);
          for (StateDef target : tick < lasts ? next.targets() : List.<StateDef>of()) {
            if (target.id() == goal.id() && holds.gainsFrom(running, true)) {
              return true;
            }
            queue.add(new Arrival(target, tick));
          }
        }
      }
    }
    return false;
  }

  private boolean leaves(TransitionDef transition, StateDef leaf) {
    StateDef resting = Family.resting(transition);
    return !transition.targets().isEmpty()
        && !dead.contains(transition)
        && !Family.areParallel(leaf, transition.targets().get(0))
        && (resting == null || !Family.holds(resting, leaf));
  }

  /** Returns a tick by which a transition can be taken while a timer runs, or one past its end. */
  private long earliest(TransitionDef next, Claim holds, Unknown running, long now, long lasts) {
    Unknown age = unknowns.age(next.source());
    long wait =
        Line.first(
            0,
            lasts,
            ticks ->
                solver.example(List.of(running.isTrue(), age.between(0, ticks), holds)) != null);
    long tick = now + wait;
    for (Unknown unknown : holds.unknowns()) {
      // Another timer that must have run out is a cooldown, started when this one was first used.
      TimerDef other = timers.get(unknown);
      if (other != null && unknown != running && holds.gainsFrom(unknown, false)) {
        tick = Math.max(tick, ticks(other));
      }
    }
    return tick;
  }
}
