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
  private static final int MAX_USES = 16;
  private static final int MAX_STEPS = 400;

  /** A timer, whether it is running, and how long it lasts: for ever, if that is not known. */
  private record Countdown(TimerDef timer, Quantity running, long ticks) {}

  private record Arrival(StateDef state, long tick) {}

  private final Model machine;
  private final Problems problems;
  private final DeadTransitions dead;
  private final Quantities quantities;
  private final Solver solver;
  private final Map<Quantity, Countdown> timers = new HashMap<>();
  private final Set<Expr> changed = new HashSet<>();
  private final Set<Expr> consumed = new HashSet<>();

  /** What is left of the effort that all timers share, in transitions looked at. */
  private long steps;

  /** A var that the machine assigns may be counting jumps, and so prevent the second one itself. */
  private final Encoder.Assumptions wary =
      new Encoder.Assumptions() {
        @Override
        public boolean doubts(Expr part) {
          return part instanceof Expr.VarRef && changed.contains(part);
        }
      };

  UnconsumedTimers(Model machine, DeadTransitions dead, Problems problems) {
    this.machine = machine;
    this.problems = problems;
    this.dead = dead;
    this.quantities = new Quantities(machine, Quantities.Params.FIXED);
    this.solver = new Solver(machine);

    this.steps = 50_000L + machine.transitions().size();
    for (Action action : Walk.actions(machine, Action.class)) {
      (action instanceof Action.Consume ? consumed : changed).addAll(Walk.changedBy(action));
    }
  }

  /** Passes over some timers, whose fault is another. */
  void report(Reach reach, Set<TimerDef> spared) {
    // For each timer that may need consuming, the targets of the transitions that it permits.
    Map<Quantity, List<StateDef>> uses = new LinkedHashMap<>();
    for (TimerDef timer : machine.timers()) {
      Expr name = new Expr.TimerRef(timer.index(), timer.name());
      Quantity running = TickPoint.still(quantities).signal(name, timer.name());
      Long lasts = Encoder.ticks(quantities, timer);
      long ticks = lasts == null ? Ticks.FOREVER : lasts;
      timers.put(running, new Countdown(timer, running, ticks));
      boolean grace = ticks <= LONGEST_GRACE * machine.tickRate() || isNamedForGrace(timer);
      if (grace
          && !spared.contains(timer)
          && !Ticks.isForever(ticks)
          && !consumed.contains(name)
          && (timer.start() != null || changed.contains(name))) {
        uses.put(running, new ArrayList<>());
      }
    }
    for (TransitionDef use : uses.isEmpty() ? List.<TransitionDef>of() : machine.transitions()) {
      if (use.targets().size() == 1 && !dead.contains(use) && reach.contains(use.source())) {
        Constraint holds = holds(use);
        for (Quantity running : holds.quantities()) {
          List<StateDef> found = uses.get(running);
          if (found != null && found.size() < MAX_USES && holds.gainsFrom(running, true)) {
            found.add(use.targets().get(0));
          }
        }
      } else if (!use.hasTarget() && !dead.contains(use) && reach.contains(use.source())) {
        reportRepeatedActions(use, uses.keySet());
      }
    }
    uses.forEach(
        (running, targets) -> reportReentry(Objects.requireNonNull(timers.get(running)), targets));
  }

  /**
   * Warns of a {@code do} that runs in each tick of a buffer. Other timers, such as a hurt flash,
   * are meant to act so.
   */
  private void reportRepeatedActions(TransitionDef use, Set<Quantity> unconsumed) {
    if (steps <= 0
        || !use.on().isEmpty()
        || use.weight() != null
        || !use.actions().stream().allMatch(Action.Call.class::isInstance)) {
      return;
    }
    Constraint holds = holds(use);
    for (Quantity running : holds.quantities()) {
      Countdown countdown = timers.get(running);
      if (countdown != null
          && unconsumed.contains(running)
          && isNamedForGrace(countdown.timer())
          && countdown.timer().start() instanceof Expr.TriggerRef
          && countdown.ticks() > 1
          && solver.refutes(List.of(running.isTrue(), holds.not()))
          && !isLeftAtOnce(use.source(), running)) {
        String line = WarningText.line(use.position(), countdown.timer().position());
        String times = "in each of its " + countdown.ticks() + " ticks";
        warn(countdown.timer(), "one press runs the actions at " + line + " " + times, "that 'do'");
      }
    }
  }

  /**
   * Returns whether the timer may also take the machine out of the state, which ends the repeats.
   */
  private boolean isLeftAtOnce(StateDef source, Quantity running) {
    for (StateDef state : Walk.downTo(source)) {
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

  private void reportReentry(Countdown countdown, List<StateDef> targets) {
    for (StateDef target : targets) {
      if (canRepeat(target, countdown.running(), countdown.ticks())) {
        String name = WarningText.of(target);
        String effect = "it can let the machine into " + name + " a second time";
        warn(countdown.timer(), effect, "the 'enter' of " + name);
        return;
      }
    }
  }

  private static boolean isNamedForGrace(TimerDef timer) {
    return GRACE.matcher(WarningText.ownName(timer.name())).find();
  }

  private void warn(TimerDef timer, String effect, String place) {
    problems.add(
        Code.UNCONSUMED_TIMER,
        timer.position(),
        "timer " + Words.quote(timer.name()) + " is never consumed, so " + effect,
        "Add consume(" + timer.name() + ") to " + place + ".");
  }

  private Constraint holds(TransitionDef transition) {
    steps--;
    return Encoder.still(quantities, transition, transition.source(), wary);
  }

  /**
   * Looks for the quickest way from a state back into it, through a transition that a timer
   * permits.
   */
  private boolean canRepeat(StateDef goal, Quantity running, long lasts) {
    long floor = Math.max(0, steps - MAX_STEPS);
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
      for (StateDef state : seen.add(leaf) ? Walk.downTo(leaf) : List.<StateDef>of()) {
        for (TransitionDef next : state.transitions()) {
          if (--steps <= floor) {
            return false;
          } else if (!leaves(next, leaf)) {
            continue;
          }
          Constraint holds = holds(next);
          long tick = earliest(next, holds, running, arrival.tick(), lasts);
          for (StateDef target : tick < lasts ? next.targets() : List.<StateDef>of()) {
            if (target == goal && holds.gainsFrom(running, true)) {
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
    return !transition.targets().isEmpty()
        && !dead.contains(transition)
        && Reach.leaves(transition, leaf, transition.targets().get(0));
  }

  /** Returns a tick by which a transition can be taken while a timer runs, or one past its end. */
  private long earliest(
      TransitionDef next, Constraint holds, Quantity running, long now, long lasts) {

    long wait =
        NumberLine.first(
            0,
            lasts,
            ticks ->
                solver.example(
                        List.of(running.isTrue(), quantities.aged(next.source(), 0, ticks), holds))
                    != null);
    long tick = now + wait;
    for (Quantity quantity : holds.quantities()) {
      // Another timer that must have run out is a cooldown, started when this one was first used.
      Countdown other = timers.get(quantity);
      if (other != null && quantity != running && holds.gainsFrom(quantity, false)) {
        tick = Math.max(tick, other.ticks());
      }
    }
    return tick;
  }
}
