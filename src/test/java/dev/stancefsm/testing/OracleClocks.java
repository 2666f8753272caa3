package dev.stancefsm.testing;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.SampleDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The {@link Oracle}'s ages, pauses, timers, sequences and samples. */
final class OracleClocks {
  /**
   * Which steps of a sequence held in one tick, and how long the timer had by then not been paused.
   */
  private record Reading(long clock, List<Boolean> held) {}

  private static final class Timer {
    double left;
    boolean ended;
    boolean paused;
    long clock;
    final List<Reading> readings = new ArrayList<>();
  }

  /** Holds exactly the active states. */
  final Map<StateDef, Long> ages = new HashMap<>();

  private final Model machine;
  private final OracleValues values;
  private final Set<StateDef> paused = new HashSet<>();
  private final List<Timer> timers = new ArrayList<>();

  /** Every sample ever taken of each name, the latest first. */
  private final Map<Integer, List<Boolean>> samples = new HashMap<>();

  OracleClocks(Model machine, OracleValues values) {
    this.machine = machine;
    this.values = values;
    machine.timers().forEach(each -> timers.add(new Timer()));
    machine
        .samples()
        .forEach(each -> samples.put(each.index(), new ArrayList<>(List.of(false, false))));
  }

  void exit(StateDef state) {
    ages.remove(state);
    paused.remove(state);
  }

  boolean isPaused(StateDef state) {
    return paused.contains(state) || (!state.isRoot() && isPaused(state.parent()));
  }

  long age(StateDef state) {
    return ages.getOrDefault(state, 0L);
  }

  /** Does steps 2 to 4 of a tick. */
  void advance() {
    readPauses();
    ages.replaceAll((state, age) -> isPaused(state) ? age : age + 1);
    for (Timer timer : timers) {
      timer.ended = !timer.paused && timer.left == 1;
      if (!timer.paused) {
        timer.left = Math.max(0, timer.left - 1);
        timer.clock++;
      }
    }
    for (SampleDef name : machine.samples()) {
      samples
          .get(name.index())
          .add(0, ages.containsKey(name.owner()) && values.holds(name.subject(), name.owner()));
    }
    for (TimerDef timer : machine.timers()) {
      if (timer.start() != null && ages.containsKey(timer.owner()) && readStart(timer)) {
        start(timer.index());
      }
    }
  }

  private void readPauses() {
    for (TimerDef timer : machine.timers()) {
      timers.get(timer.index()).paused =
          timer.paused() != null && values.holds(timer.paused(), timer.owner());
    }
    paused.clear();
    for (StateDef state : machine.states()) {
      Expr test = state.behaviour().paused();
      if (test != null
          && ages.containsKey(state)
          && !isPaused(state)
          && values.holds(test, state)) {
        paused.add(state);
      }
    }
  }

  private boolean readStart(TimerDef written) {
    if (written.steps().isEmpty()) {
      return values.holds(written.start(), written.owner());
    }
    Timer timer = timers.get(written.index());
    List<Boolean> held =
        written.steps().stream().map(step -> values.holds(step, written.owner())).toList();
    double oldest = timer.clock - values.length(written.within(), written.owner());
    timer.readings.removeIf(reading -> reading.clock < oldest);
    int found = 0;
    for (Reading reading : timer.readings) {
      found += found < held.size() && reading.held.get(found) ? 1 : 0;
    }
    timer.readings.add(new Reading(timer.clock, held));
    boolean starts = values.holds(written.start(), written.owner()) && found == held.size();
    if (starts) {
      timer.readings.clear();
    }
    return starts;
  }

  void start(int index) {
    TimerDef timer = machine.timers().get(index);
    timers.get(index).left = Math.max(1, values.length(timer.lasts(), timer.owner()));
  }

  void consume(int index) {
    timers.set(index, new Timer());
  }

  boolean isRunning(int index) {
    return timers.get(index).left > 0;
  }

  Value of(Expr.Member member) {
    if (member.subject() instanceof Expr.In in) {
      return seconds((double) age(in.state()));
    } else if (member.subject() instanceof Expr.TimerRef reference) {
      Timer timer = timers.get(reference.index());
      return member.kind() == Expr.Member.Kind.LEFT ? seconds(timer.left) : Value.of(timer.ended);
    }
    List<Boolean> was = samples.get(member.sample());
    return switch (member.kind()) {
      case BEGAN -> Value.of(was.get(0) && !was.get(1));
      case ENDED -> Value.of(!was.get(0) && was.get(1));
      default -> seconds(Math.max(0, was.indexOf(false) - 1));
    };
  }

  Value seconds(double ticks) {
    return Value.of(ticks / machine.tickRate());
  }
}
