package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.FixedStep;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Plays a machine with the page for its game. Whichever thread holds this object's lock is the
 * game's thread.
 */
public final class Sandbox {
  private static final int PERIOD_MILLISECONDS = 4;

  private final Switches switches = new Switches();
  private final List<Script.Input> played = new ArrayList<>();
  private final Instance machine;
  private final Subject subject;
  private final Pace pace;
  private Model fitted;
  private FixedStep clock;

  private Sandbox(Model definition, Pace pace) {
    this.pace = pace;
    this.machine = new Instance(Executable.withoutGame(definition), switches);
    this.subject = new Subject(definition.name(), machine, pace, Subject.Mode.SANDBOX);
    this.fitted = definition;
    this.clock = new FixedStep(definition.tickRate());
    switches.fit(definition);
  }

  /** Adds a machine to a session, paused at tick 0. */
  public static Sandbox open(Model definition, Session session) {
    Sandbox sandbox = new Sandbox(definition, session.pace());
    sandbox.subject.playIn(sandbox);
    session.pace().pause();
    session.pace().obey();
    session.add(sandbox.subject);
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
    for (int due = clock.advance(seconds); due > 0 && pace.take(); due--) {
      machine.tick();
    }
  }

  synchronized void step() {
    pace.pause();
    catchUp();
    machine.tick();
  }

  synchronized void restart() {
    catchUp();
    played.clear();
    subject.history().clear();
    switches.values().forEach((name, value) -> played.add(new Script.Input(0, name, value)));
    machine.reset();
  }

  /** Before the first tick the machine starts again with the answer, as a scenario's would. */
  synchronized void answer(String name, String text) throws Refusal {
    Value value = switches.read(name, text);
    switches.set(name, value);
    played.add(new Script.Input(machine.tickCount(), name, value));
    if (machine.tickCount() == 0) {
      machine.reset();
      played.stream()
          .filter(input -> input.value() == null)
          .forEach(input -> Script.press(machine, input.name()));
    }
  }

  synchronized void send(String trigger) throws Refusal {
    if (!Script.press(machine, trigger)) {
      throw new Refusal("There is no trigger " + Words.quote(trigger) + ".");
    }
    played.add(new Script.Input(machine.tickCount(), trigger, null));
  }

  /** Moves the machine to what its files now hold. */
  synchronized void reload(Model edited) {
    if (!edited.origin().hasTextOf(machine.model().origin())) {
      switches.fit(edited);
      subject.migrate(Executable.withoutGame(edited));
      catchUp();
    }
  }

  synchronized Object inputs() {
    return Map.of(
        "answers",
        switches.list(),
        "triggers",
        machine.model().triggers().stream()
            .map(each -> Map.of("name", each.name(), "waiting", machine.isWaiting(each.index())))
            .toList());
  }

  synchronized String scenario() throws Refusal {
    return new Script(played, machine.tickCount()).scenario(machine.model());
  }

  @SuppressWarnings("ReferenceEquality") // Comparing whole definitions by value would be slow.
  private void catchUp() {
    subject.retune();
    if (fitted != machine.model()) {
      if (fitted.tickRate() != machine.model().tickRate()) {
        clock = new FixedStep(machine.model().tickRate());
      }
      fitted = machine.model();
      switches.fit(fitted);
    }
  }
}
