package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.FixedStep;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.recording.ParamChange;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.tools.scenario.ScenarioWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plays a machine with the page for its game. Whichever thread holds this object's lock is the
 * game's thread.
 */
public final class Sandbox {
  private static final int PERIOD_MILLISECONDS = 4;

  /** An answer that was set, or with no value a trigger that was sent, after a tick. */
  private record Input(long tick, String name, @Nullable Value value) {}

  private final Switches switches = new Switches();
  private final List<Input> played = new ArrayList<>();
  private final Instance machine;
  private final WatchedMachine watched;
  private final PauseControl pauseControl;
  private Model fitted;
  private List<ParamChange> fittedParams = List.of();
  private FixedStep clock;

  private Sandbox(Model definition, PauseControl pauseControl) {
    this.pauseControl = pauseControl;
    this.machine = new Instance(Executable.withoutGame(definition), switches);
    this.watched = new WatchedMachine(machine, pauseControl, WatchedMachine.Mode.SANDBOX);
    this.fitted = definition;
    this.clock = new FixedStep(definition.tickRate());
    switches.fit(definition, null);
  }

  /** Adds a machine to a session, paused at tick 0. */
  public static Sandbox open(Model definition, Session session) {
    Sandbox sandbox = new Sandbox(definition, session.pauseControl());
    sandbox.watched.playIn(sandbox);
    session.pauseControl().pause();
    session.pauseControl().obey();
    session.add(sandbox.watched);
    sandbox.restart();
    return sandbox;
  }

  /** Keeps time until the thread is interrupted. */
  public void run() throws InterruptedException {
    long before = System.nanoTime();
    while (true) {
      Thread.sleep(PERIOD_MILLISECONDS);
      long now = System.nanoTime();
      advance((now - before) / 1e9);
      before = now;
    }
  }

  private synchronized void advance(double seconds) {
    catchUp();
    for (int due = clock.advance(seconds); due > 0 && pauseControl.take(); due--) {
      machine.tick();
    }
  }

  synchronized void step() {
    pauseControl.pause();
    catchUp();
    machine.tick();
  }

  synchronized void restart() {
    catchUp();
    played.clear();
    watched.history().clear();
    switches.values().forEach((name, value) -> played.add(new Input(0, name, value)));
    machine.reset();
  }

  /** Before the first tick the machine starts again with the answer, as a scenario's would. */
  synchronized void answer(String name, String text) throws Declined {
    Value value = switches.read(name, text);
    switches.set(name, value);
    played.add(new Input(machine.tickCount(), name, value));
    if (machine.tickCount() == 0) {
      machine.reset();
      played.stream()
          .filter(input -> input.value() == null)
          .forEach(input -> press(machine, input.name()));
    }
  }

  synchronized void send(String trigger) throws Declined {
    if (!press(machine, trigger)) {
      throw new Declined("There is no trigger " + Words.quote(trigger) + ".");
    }
    played.add(new Input(machine.tickCount(), trigger, null));
  }

  /** Moves the machine to what its files now hold. */
  synchronized void reload(Model edited) {
    if (!edited.origin().hasTextOf(machine.model().origin())) {
      switches.fit(edited, null);
      Mapping.migrate(machine, Executable.withoutGame(edited));
      catchUp();
    }
  }

  synchronized Map<String, Object> inputs() {
    return Map.of(
        "answers",
        switches.list(),
        "triggers",
        machine.model().triggers().stream()
            .map(each -> Map.of("name", each.name(), "waiting", machine.isWaiting(each.index())))
            .toList());
  }

  /**
   * Plays the page's inputs on a new machine, so that a session with edits and tuning in it still
   * makes one scenario that passes from the start.
   */
  synchronized String scenario() throws Declined {
    catchUp();
    Model definition = machine.model();
    Switches game = new Switches();
    game.fit(definition, machine::paramValue);
    Instance again = new Instance(Executable.withoutGame(definition), game);
    ParamChange.ownOf(machine).forEach(change -> change.applyTo(again));
    ScenarioWriter writer = new ScenarioWriter();
    again.attach(writer);
    for (Input input : played) {
      playTo(input.tick(), again);
      if (input.value() == null) {
        press(again, input.name());
      } else {
        game.set(input.name(), input.value());
      }
    }
    playTo(machine.tickCount(), again);
    if (!again.isStarted()) {
      again.start();
    }
    if (writer.isTooLong()) {
      throw new Declined("That is too long for one scenario file. Restart, and play less.");
    }
    return writer.text(String.valueOf(Path.of(definition.origin().file()).getFileName()));
  }

  /** Sends a trigger, and returns whether the machine has it. */
  private static boolean press(Instance machine, String trigger) {
    int index = machine.executable().directory().find(Cell.Kind.TRIGGER, trigger);
    if (index >= 0) {
      machine.send(index);
    }
    return index >= 0;
  }

  private static void playTo(long tick, Instance machine) {
    while (machine.tickCount() < tick) {
      machine.tick();
    }
  }

  /** Applies any tuning, and fits the clock and the switches to the machine that results. */
  @SuppressWarnings("ReferenceEquality") // Comparing whole definitions by value would be slow.
  private void catchUp() {
    watched.retune();
    List<ParamChange> own = ParamChange.ownOf(machine);
    if (fitted != machine.model() || !own.equals(fittedParams)) {
      if (fitted.tickRate() != machine.model().tickRate()) {
        clock = new FixedStep(machine.model().tickRate());
      }
      fitted = machine.model();
      fittedParams = own;
      switches.fit(fitted, machine::paramValue);
    }
  }
}
