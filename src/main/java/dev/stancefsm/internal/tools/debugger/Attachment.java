package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.recording.Clip;
import dev.stancefsm.internal.run.recording.ClipTape;
import dev.stancefsm.internal.run.recording.TickEncoder;
import dev.stancefsm.internal.run.save.Migration;
import java.util.List;

/**
 * The debugger's hold on a running machine: it keeps each tick, follows restores and reloads, and
 * applies the page's params. All of it runs on the game's thread.
 */
final class Attachment implements Probe {
  private final WatchedMachine watched;
  private final Instance machine;

  private final PauseControl pause;
  private final TickEncoder encoder = new TickEncoder(new ClipTape(this::ticked));
  private final OwnParams ownParams;
  private final Tuning tuning;
  private Executable running;

  /** A hash of the active states' names, and whether a state has been entered since it was made. */
  private int states;

  private boolean moved;

  private Breakpoints.Watch watch = new Breakpoints.Watch(Breakpoints.NONE);

  /** A stop is shown as the state that it leaves, and not as a tick. */
  private boolean stopping;

  /** Tells the debugger's own migrations from the game's. */
  private boolean retuning;

  Attachment(WatchedMachine watched, Instance machine, PauseControl pause) {
    this.watched = watched;
    this.machine = machine;

    this.pause = pause;
    this.running = machine.executable();
    this.ownParams = new OwnParams(machine);
    this.tuning = new Tuning(running, ownParams);
  }

  Instance machine() {
    return machine;
  }

  /** Returns what any thread may use. */
  Tuning tuning() {
    return tuning;
  }

  void hold() {
    machine.attach(this);
    machine.attach(encoder);
    ownParams.apply();
    look();
    if (machine.isStarted() && !machine.isBroken()) {
      watched.history().add(new Clip(machine), true, machine.tickCount(), states);
    }
    retune();
  }

  void release() {
    machine.detach(this);
    machine.detach(encoder);
    watch.detachFrom(machine);
  }

  /** Gives the machine whatever the page has changed since the last call. */
  void retune() {
    if (machine.isBroken()) {
      return;
    }
    if (!watch.isFor(watched.breakpoints())) {
      watch.detachFrom(machine);
      watch = new Breakpoints.Watch(watched.breakpoints());
      watch.attachTo(machine);
    }
    ownParams.applyIfDue();
    Executable tuned = tuning.take();
    if (tuned != null) {
      retuning = true;
      try {
        Migration.move(machine, tuned);
      } finally {
        retuning = false;
      }
    }
  }

  @Override
  public void beginning(Instance instance, boolean starting) {
    stopping = false;
  }

  @Override
  public void stopping(Instance instance) {
    stopping = true;
  }

  @Override
  public void entered(Instance instance, StateDef state) {
    moved = true;
  }

  private void ticked(Clip clip) {
    if (stopping) {
      return;
    } else if (moved || machine.isBroken()) {
      look();
    }
    watched.history().add(clip, false, machine.tickCount(), states);
  }

  /** A game that asks whether to tick is retuned when it asks; any other, here. */
  @Override
  public void betweenTicks(Instance instance) {
    String hit = watch.hit(machine);
    if (!hit.isEmpty()) {
      watched.stopAt(hit);
    }
    if (!pause.isObeyed()) {
      retune();
    }
  }

  @Override
  public void retuned(Instance instance, Cell param) {
    ownParams.retuned(param);
  }

  /** After a rollback or an edit, this tick's record stays if the machine still agrees with it. */
  @Override
  @SuppressWarnings("ReferenceEquality") // Any other executable is another definition.
  public void replaced(Instance instance) {
    KeptTicks history = watched.history();
    long tick = machine.tickCount();
    long before = history.lastTick();
    if (machine.executable() != running) {
      history.mark("reloaded");
      running = machine.executable();
      if (!retuning) {
        tuning.given(running);
      }
    }
    look();
    ownParams.apply();
    if (!machine.isStarted()) {
      history.mark(before > 0 ? "reset" : "");
      return;
    }
    boolean isStopped = machine.phase() == StateCopy.Phase.STOPPED;
    boolean isKept = history.rollBack(tick, states);
    if (!isStopped && tick < before) {
      history.rewound(before, tick);
    } else {
      history.mark(isStopped ? "stopped" : before < 0 ? "" : "restored");
    }
    if (!isKept) {
      history.add(new Clip(machine), true, tick, states);
    }
  }

  private void look() {
    List<StateDef> active = machine.activeStates();
    states = 0;
    for (StateDef state : active) {
      states = 31 * states + (state.isRoot() ? 1 : state.name().hashCode());
    }
    moved = false;
    watched.runs(machine.executable(), active, machine.isBroken());
  }
}
