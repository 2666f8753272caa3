package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Clock;
import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link TickRecord} of each tick of one machine. A tool reads {@link #last}, or extends
 * this class and overrides {@link #ticked}.
 */
public class Tracer implements Probe {
  private static final int MAX_WAITING = 20;

  private final Depth depth;
  private final List<String> triggers = new ArrayList<>();
  private final Map<String, ParamChange> params = new LinkedHashMap<>();
  private final List<TickEvent> before = new ArrayList<>();
  private final List<TickEvent> during = new ArrayList<>();
  private final List<Pause> pauses = new ArrayList<>();
  private final List<String> postponed = new ArrayList<>();
  private final Map<String, Progress> sequences = new HashMap<>();

  /** The last tick in which each trigger was true, as far as this tracer has seen. */
  private final Map<String, Long> lastSent = new HashMap<>();

  /** The same before the running tick, in case a freeze puts its sends back. */
  private final Map<String, @Nullable Long> sentBefore = new HashMap<>();

  private final List<Value> varsSoFar = new ArrayList<>();

  /** The changes that the running callback has made, which are told after it. */
  private final List<TickEvent> ofCallback = new ArrayList<>();

  private boolean watchesGame = true;

  /** False until a tick begins, so that a tracer attached in the middle of one ignores the rest. */
  private boolean inTick;

  private boolean stopping;

  private @Nullable EvaluationBuilder evaluation;
  private @Nullable TickRecord last;

  /** Makes a tracer whose records have an {@link Evaluation} if the depth goes that far. */
  public Tracer(Depth depth) {
    this.depth = depth;
  }

  /** Returns a record of a machine as it stands, in which nothing happens. */
  public static TickRecord standing(Instance machine) {
    return new Tracer(Depth.STATES).record(machine, null);
  }

  /** Returns a machine that has just been created, with another's definition and own params. */
  public static Instance newLike(Instance machine) {
    Instance fresh = new Instance(machine.executable(), machine.context());
    ParamChange.ownOf(machine).forEach(change -> change.giveTo(fresh));
    return fresh;
  }

  /** Returns the record of the last tick that was seen to begin, and has ended or failed. */
  public final @Nullable TickRecord last() {
    return last;
  }

  /** Is given each record, and also one of a failure that came outside any tick. */
  protected void ticked(TickRecord record) {}

  /** Is given a record of what the exits of a stop did. */
  protected void stopped(TickRecord record) {}

  /**
   * Leaves it to a stand-in game to report its calls and writes, through the consumer that is
   * returned. To watch the calls would move the machine to the interpreter, and a scenario must be
   * able to test either back end.
   */
  public final Consumer<TickEvent> reporter() {
    watchesGame = false;
    return this::add;
  }

  @Override
  public final Depth depth() {
    return depth;
  }

  @Override
  public final boolean isToldLast() {
    return true;
  }

  @Override
  public void beginning(Instance machine, boolean starting) {
    begin(machine);
    for (TriggerDef trigger : machine.model().triggers()) {
      if (!starting && machine.isWaiting(trigger.index())) {
        triggers.add(trigger.name());
        sentBefore.put(trigger.name(), lastSent.put(trigger.name(), machine.tickCount() + 1));
      }
    }
    evaluation =
        depth == Depth.EVALUATION ? new EvaluationBuilder(machine, lastSent, sequences) : null;
  }

  private void begin(Instance machine) {
    inTick = true;
    triggers.clear();
    during.clear();
    varsSoFar.clear();
    varsSoFar.addAll(vars(machine));
  }

  @Override
  public final void stopping(Instance machine) {
    begin(machine);
    stopping = true;
  }

  @Override
  public void replaced(Instance machine) {
    if (stopping) {
      stopped(end(machine, null));
    }
    lastSent.values().removeIf(tick -> tick > machine.tickCount());
    sequences.clear();
    if (watchesGame) {
      params.clear();
      before.clear();
    }
  }

  @Override
  public void retuned(Instance machine, Cell param) {
    params.put(param.name(), ParamChange.of(machine, param));
  }

  @Override
  public final void sent(Instance machine, int trigger) {
    TickEvent event = new TickEvent.Sent(machine.model().triggers().get(trigger).name());
    if (inTick || !before.contains(event)) {
      add(event);
    }
  }

  @Override
  public final void queued(Instance machine, int trigger, long ticks, long[] fields) {
    TriggerDef sent = machine.model().triggers().get(trigger);
    add(TickEvent.Sent.of(sent, ticks, place -> sent.fields().get(place).value(fields[place])));
  }

  /** Between ticks, what is cancelled is forgotten, so that a long pause fills no memory. */
  @Override
  public final void cancelled(Instance machine, int trigger) {
    TickEvent.Cancelled event =
        new TickEvent.Cancelled(machine.model().triggers().get(trigger).name());
    if (!inTick) {
      before.removeIf(
          earlier ->
              earlier.equals(event)
                  || (earlier instanceof TickEvent.Sent sent
                      && sent.trigger().equals(event.trigger())));
    }
    add(event);
  }

  /** Between ticks only a var's latest value is kept, so that a long pause fills no memory. */
  @Override
  public final void assigned(Instance machine, int variable) {
    noteChange(machine, variable, watchesGame ? ofCallback : during);
    if (!watchesGame) {
      return;
    }
    String name = machine.model().vars().get(variable).name();
    TickEvent event = new TickEvent.Assigned(name, machine.varValue(variable));
    for (int i = 0; !inTick && i < before.size(); i++) {
      if (before.get(i) instanceof TickEvent.Assigned earlier && earlier.variable().equals(name)) {
        before.set(i, event);
        return;
      }
    }
    add(event);
  }

  private void noteChange(Instance machine, int variable, List<TickEvent> events) {
    Value value = machine.varValue(variable);
    if (inTick && !value.equals(varsSoFar.set(variable, value))) {
      events.add(new TickEvent.Changed(machine.model().vars().get(variable).name(), value));
    }
  }

  @Override
  public final void postponed(Instance machine, int trigger) {
    String name = machine.model().triggers().get(trigger).name();
    if (triggers.remove(name)) {
      postponed.add(name);
      lastSent.compute(name, (same, tick) -> sentBefore.get(name));
    }
  }

  @Override
  public final void delivering(Instance machine, int trigger) {
    TriggerDef sent = machine.model().triggers().get(trigger);
    TickEvent.Sent send =
        TickEvent.Sent.of(sent, 1, place -> fieldValue(machine, sent.fields().get(place)));
    if (inTick) {
      add(new TickEvent.Delivered(send));
    }
    if (evaluation != null) {
      evaluation.delivering(send);
    }
  }

  @Override
  public final void called(
      Instance machine, Signature name, Arguments arguments, double number, String text) {
    if (inTick && watchesGame) {
      Value answer = new Value(name.type(), number, text);
      addCallback(
          new TickEvent.Called(
              name, arguments.values(), answer, arguments.site().constants() != null));
    }
  }

  @Override
  public final void entered(Instance machine, StateDef state) {
    if (inTick) {
      addCallback(new TickEvent.Entered(state));
    }
    if (evaluation != null) {
      evaluation.entered(state);
    }
  }

  @Override
  public final void exited(Instance machine, StateDef state) {
    if (inTick) {
      addCallback(new TickEvent.Exited(state));
    }
    if (evaluation != null) {
      evaluation.exited(state);
    }
  }

  @Override
  public final void taking(Instance machine, TransitionDef transition, StateDef from, StateDef to) {
    if (inTick) {
      addCallback(new TickEvent.Took(to, new TickEvent.Move(transition, from, to)));
    }
    if (evaluation != null) {
      evaluation.taking(transition, to);
    }
  }

  @Override
  public final void traced(Instance machine, Event event, int subject) {
    if (inTick && (event == Event.PAUSED || event == Event.FROZEN || event == Event.TIMER_PAUSED)) {
      TimerDef timer = event == Event.TIMER_PAUSED ? machine.model().timers().get(subject) : null;
      StateDef state = timer == null ? machine.model().states().get(subject) : timer.owner();
      Pause pause = new Pause(state, timer, event == Event.FROZEN, null);
      pauses.add(evaluation == null ? pause : evaluation.paused(pause));
    } else if (event == Event.ASSIGNED) {
      noteChange(machine, subject, during);
    } else if (evaluation != null) {
      evaluation.traced(event, subject);
    }
  }

  @Override
  public final void evaluated(Instance machine, Expr part, Value value) {
    if (evaluation != null) {
      evaluation.evaluated(part, value);
    }
  }

  @Override
  public final void finished(Instance machine) {
    if (inTick) {
      ticked(end(machine, null));
    }
  }

  @Override
  public final void failed(Instance machine, Failure failure) {
    ticked(end(machine, failure));
  }

  private void addCallback(TickEvent event) {
    during.add(event);
    during.addAll(ofCallback);
    ofCallback.clear();
  }

  private void add(TickEvent event) {
    (inTick ? during : before).add(event);
  }

  /** Returns a record of all that has happened since the last one. */
  private TickRecord end(Instance machine, @Nullable Failure failure) {
    during.addAll(ofCallback);
    ofCallback.clear();
    TickRecord record = record(machine, failure);
    last = inTick && !stopping ? record : last;
    stopping = false;
    inTick = false;
    evaluation = null;
    triggers.clear();
    params.clear();
    before.clear();
    during.clear();
    pauses.clear();
    postponed.clear();
    return record;
  }

  private TickRecord record(Instance machine, @Nullable Failure failure) {
    long tick = machine.tickCount();
    List<Long> timers = new ArrayList<>();
    for (TimerDef timer : machine.model().timers()) {
      boolean consumed = machine.slots()[machine.layout().timer(timer.index())] == -1 - tick;
      timers.add(consumed ? TickRecord.CONSUMED : machine.ticksLeft(timer.index()));
    }
    Map<StateDef, Double> scales = new LinkedHashMap<>();
    for (StateDef state : machine.activeStates()) {
      scales.put(state, machine.layout().states().scale(machine.slots(), state));
    }
    scales.values().removeIf(scale -> scale == 1);
    return new TickRecord(
        machine.model(),
        tick,
        List.copyOf(triggers),
        List.copyOf(params.values()),
        List.copyOf(before),
        List.copyOf(during),
        vars(machine),
        List.copyOf(machine.activeStates()),
        List.copyOf(timers),
        List.copyOf(pauses),
        Collections.unmodifiableMap(scales),
        List.copyOf(postponed),
        TickEvent.Sent.waitingIn(machine, MAX_WAITING),
        SendQueue.count(machine.waitingSends()),
        evaluation == null ? null : evaluation.build(failure == null),
        failure);
  }

  /**
   * Returns the tick at which a countdown runs out, as if its clock were the tick count and that
   * showed a given tick; 0 if it never started; -1 - t if tick t consumed it.
   */
  static long deadline(Instance machine, Cell countdown, long tick) {
    long word = machine.slots()[countdown.slot()];
    Clock clock = countdown.clock();
    if (word <= 0 || clock.isSteady()) {
      return word;
    }
    long left = word - machine.slots()[clock.slot()];
    return Math.max(1, tick + (left > 0 ? clock.roundedUp(left) : left / clock.unit()));
  }

  /** Returns what a trigger's field holds now. */
  public static Value fieldValue(Instance machine, VarDef field) {
    return field.value(machine.slots()[machine.layout().field(field.index())]);
  }

  private static List<Value> vars(Instance machine) {
    List<Value> vars = new ArrayList<>();
    for (VarDef variable : machine.model().vars()) {
      vars.add(machine.varValue(variable.index()));
    }
    return List.copyOf(vars);
  }
}
