package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.ActiveStates;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.tools.explain.TickTrace;
import dev.stancefsm.internal.tools.explain.Tracer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a frame of each tick of a machine, on the game's thread. */
final class Watcher implements Probe {
  private static final int KEPT_SECONDS = 60;
  private static final int LEAST_KEPT_TICKS = 7200;
  private static final int KEPT_OF_A_RECORDING = 36_000;

  private final Subject subject;
  private final Tracer tracer = new Tracer();
  private final List<String> triggers = new ArrayList<>();
  private final List<Frame.Move> moves = new ArrayList<>();
  private final List<Frame.Call> calls = new ArrayList<>();
  private final List<StateDef> entered = new ArrayList<>();

  Watcher(Subject subject) {
    this.subject = subject;
  }

  void attach(Instance machine) {
    // The tracer is told first, so its trace is ready when this hears that the tick has ended.
    machine.attach(tracer);
    machine.attach(this);
  }

  void detach(Instance machine) {
    machine.detach(tracer);
    machine.detach(this);
  }

  @Override
  public Depth depth() {
    return Depth.CALLS;
  }

  @Override
  public boolean isToldLast() {
    return true;
  }

  @Override
  public void beginning(Instance machine, boolean starting) {
    forget();
    for (TriggerDef trigger : machine.model().triggers()) {
      if (!starting && machine.isWaiting(trigger.index())) {
        triggers.add(trigger.name());
      }
    }
  }

  @Override
  public void taking(Instance machine, TransitionDef transition, StateDef from, StateDef to) {
    moves.add(new Frame.Move(transition, to));
  }

  @Override
  public void entered(Instance machine, StateDef state) {
    entered.add(state);
  }

  @Override
  public void called(
      Instance machine, Signature name, Arguments given, double number, String text) {
    if (name.kind() == Signature.Kind.ACTION) {
      calls.add(new Frame.Call(name, given.values()));
    }
  }

  @Override
  public void finished(Instance machine) {
    keep(frame(machine, tracer.last(), ""));
    subject.ticked(entered);
  }

  @Override
  public void failed(Instance machine, Failure failure) {
    keep(frame(machine, tracer.last(), String.valueOf(failure.getMessage())));
  }

  /**
   * After a rollback or an edit, the frame of this tick stays if the machine still agrees with it.
   */
  @Override
  public void replaced(Instance machine) {
    forget();
    Frame now = frame(machine, null, "");
    if (machine.isStarted()
        && !subject.history().rollBack(now.tick(), seen -> paths(seen).equals(paths(now)))) {
      keep(now);
    }
    subject.replaced();
  }

  private static List<String> paths(Frame frame) {
    return frame.active().stream().map(StateDef::path).toList();
  }

  private void forget() {
    triggers.clear();
    moves.clear();
    calls.clear();
    entered.clear();
  }

  private void keep(Frame frame) {
    int capacity = Math.max(LEAST_KEPT_TICKS, KEPT_SECONDS * frame.machine().tickRate()) + 1;
    subject
        .history()
        .add(
            frame,
            subject.mode() == Subject.Mode.RECORDING
                ? Math.max(capacity, KEPT_OF_A_RECORDING)
                : capacity);
  }

  private Frame frame(Instance machine, @Nullable TickTrace trace, String failure) {
    Model definition = machine.model();
    long tick = machine.tickCount();
    List<Long> timers = new ArrayList<>();
    for (TimerDef timer : definition.timers()) {
      boolean consumed =
          machine.slots()[machine.executable().layout().timer(timer.index())] == -1 - tick;
      timers.add(consumed ? Frame.CONSUMED : machine.ticksLeft(timer.index()));
    }
    List<Value> vars = new ArrayList<>();
    definition.vars().forEach(variable -> vars.add(machine.varValue(variable.index())));
    return new Frame(
        tick,
        definition,
        List.copyOf(ActiveStates.list(machine)),
        List.copyOf(timers),
        List.copyOf(vars),
        List.copyOf(triggers),
        List.copyOf(moves),
        List.copyOf(entered),
        List.copyOf(calls),
        trace,
        failure);
  }
}
