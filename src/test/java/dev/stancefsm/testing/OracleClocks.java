package dev.stancefsm.testing;

import static dev.stancefsm.testing.OraclePauses.TICK;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.SampleDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The {@link Oracle}'s ages, timers, sequences and samples, in parts of a tick. */
final class OracleClocks {
  /** Which steps of a sequence held in one tick, and what the timer's clock then showed. */
  private record Reading(long clock, List<Boolean> held) {}

  private static final class Timer {
    double left;
    boolean ended;

    /** The tick in which it ran out, unless it has been started since. */
    long endedIn = -1;

    boolean paused;
    long clock;
    final List<Reading> readings = new ArrayList<>();
  }

  private static final class Sample {
    boolean holds;
    long changedIn = -1;
    long time;
  }

  /** Holds exactly the active states. */
  final Map<StateDef, Long> ages = new HashMap<>();

  private final Model machine;
  private final OracleValues values;
  private final OraclePauses pauses;
  private final List<Timer> timers = new ArrayList<>();
  private final Map<Integer, Sample> samples = new HashMap<>();

  /** Whether a transition or an action is reading, which alone see the edges of a past pause. */
  private boolean acting = true;

  /** The tick of the latest samples. */
  private long sampledIn;

  OracleClocks(Model machine, OracleValues values, OraclePauses pauses) {
    this.machine = machine;
    this.values = values;
    this.pauses = pauses;
    machine.timers().forEach(each -> timers.add(new Timer()));
    machine.samples().forEach(each -> samples.put(each.index(), new Sample()));
  }

  /** Does step 2 of a tick, apart from the sends. */
  void readPauses() {
    acting = false;
    for (TimerDef timer : machine.timers()) {
      timers.get(timer.index()).paused =
          timer.paused() != null && values.holds(timer.paused(), timer.owner());
    }
    pauses.read(ages.keySet());
  }

  long age(StateDef state) {
    return ages.getOrDefault(state, 0L);
  }

  /** Does steps 3 and 4. */
  void advance() {
    ages.replaceAll((state, age) -> age + pauses.gain(state));
    machine.timers().forEach(this::countDown);
    sampledIn = values.tick;
    machine.samples().forEach(this::sample);
    for (TimerDef timer : machine.timers()) {
      if (timer.start() != null
          && ages.containsKey(timer.owner())
          && (timer.paused() != null || !pauses.deafens(timer.owner(), is(timer)))
          && readStart(timer)) {
        start(timer.index());
      }
    }
    acting = true;
  }

  private static Predicate<Expr> is(TimerDef timer) {
    return part -> part instanceof Expr.TimerRef named && named.index() == timer.index();
  }

  private void countDown(TimerDef written) {
    Timer timer = timers.get(written.index());
    long gain =
        timer.paused ? 0 : pauses.gain(written.owner(), is(written), written.paused() == null);
    timer.ended = timer.left > 0 && timer.left <= gain;
    timer.endedIn = timer.ended ? values.tick : timer.endedIn;
    timer.left = Math.max(0, timer.left - gain);
    timer.clock += gain;
  }

  private void sample(SampleDef name) {
    Sample sample = samples.get(name.index());
    boolean holds = ages.containsKey(name.owner()) && values.holds(name.subject(), name.owner());
    Predicate<Expr> isItsTime =
        part ->
            part instanceof Expr.Member member
                && member.kind() == Expr.Member.Kind.TIME
                && member.sample() == name.index();
    sample.time =
        holds && sample.holds ? sample.time + pauses.gain(name.owner(), isItsTime, true) : 0;
    sample.changedIn = holds == sample.holds ? sample.changedIn : values.tick;
    sample.holds = holds;
  }

  private boolean readStart(TimerDef written) {
    if (written.steps().isEmpty()) {
      return values.holds(written.start(), written.owner());
    }
    Timer timer = timers.get(written.index());
    List<Boolean> held =
        written.steps().stream().map(step -> values.holds(step, written.owner())).toList();
    double oldest = timer.clock - TICK * values.length(written.within(), written.owner());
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
    boolean wasActing = acting;
    acting = false;
    timers.get(index).left = TICK * Math.max(1, values.length(timer.lasts(), timer.owner()));
    timers.get(index).endedIn = -1;
    acting = wasActing;
  }

  void consume(int index) {
    timers.set(index, new Timer());
  }

  boolean isRunning(int index) {
    return timers.get(index).left > 0;
  }

  Value of(Expr.Member member, StateDef reader) {
    long since = acting ? pauses.seesEdgesSince(reader) : Long.MAX_VALUE;
    if (member.subject() instanceof Expr.In in) {
      return seconds((double) age(in.state()));
    } else if (member.subject() instanceof Expr.TimerRef reference) {
      Timer timer = timers.get(reference.index());
      return member.kind() == Expr.Member.Kind.LEFT
          ? seconds(timer.left)
          : Value.of(timer.ended || timer.endedIn >= since);
    }
    Sample sample = samples.get(member.sample());
    boolean changed = sample.changedIn >= Math.min(since, sampledIn);
    return switch (member.kind()) {
      case BEGAN -> Value.of(changed && sample.holds);
      case ENDED -> Value.of(changed && !sample.holds);
      default -> seconds((double) sample.time);
    };
  }

  Value seconds(double parts) {
    return Value.of(parts / TICK / machine.tickRate());
  }
}
