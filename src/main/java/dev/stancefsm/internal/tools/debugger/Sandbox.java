package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.FixedStep;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Directory;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.save.Migration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Plays a machine with the page for its game. Whichever thread holds this object's lock is the
 * game's thread.
 */
public final class Sandbox {
  private static final int PERIOD_MILLISECONDS = 4;

  /** A trigger's field, with its default and the words that it may hold. */
  record Field(String name, String type, String value, List<String> words) {}

  private final Switches switches = new Switches();
  private final PlayedInputs played = new PlayedInputs();
  private final Replayer replayer;
  private final Instance machine;
  private final WatchedMachine watched;
  private final PauseControl pauseControl;
  private Model fitted;
  private List<ParamChange> fittedParams = List.of();
  private FixedStep clock;

  private Sandbox(Model definition, Session session) {
    this.pauseControl = session.pauseControl();
    this.replayer = session.replayer();
    this.machine = new Instance(Executable.withoutGame(definition), switches);
    this.watched = session.attach(machine, WatchedMachine.Mode.SANDBOX);
    this.fitted = definition;
    this.clock = new FixedStep(definition.tickRate());
    switches.fit(definition, null);
  }

  /** Adds a machine to a session, paused at tick 0. */
  public static Sandbox open(Model definition, Session session) {
    Sandbox sandbox = new Sandbox(definition, session);
    sandbox.watched.playIn(sandbox);
    session.pauseControl().pause();
    session.pauseControl().obey();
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
      tick();
    }
  }

  synchronized void play() throws Declined {
    requireUnbroken();
    pauseControl.play();
  }

  synchronized void step() throws Declined {
    requireUnbroken();
    pauseControl.pause();
    catchUp();
    tick();
  }

  /** A machine can flood its own queue. The tick is kept with what went wrong, for the page. */
  private void tick() {
    try {
      machine.tick();
    } catch (Failure shown) {
      pauseControl.pause();
    }
  }

  private void requireUnbroken() throws Declined {
    if (machine.isBroken()) {
      throw new Declined(
          "Tick " + machine.tickCount() + " failed. Restart, or give an input in an earlier tick.");
    }
  }

  synchronized void restart() {
    catchUp();
    played.restart(switches.values());
    watched.history().clear();
    machine.reset();
  }

  /**
   * Takes the machine and the answers back to a kept tick, and forgets the ticks after it.
   *
   * @param index negative to stay at the latest
   * @return what to tell the user
   */
  private String goOnFrom(long index) throws Declined {
    if (index < 0) {
      requireUnbroken();
      return "";
    }
    pauseControl.pause();
    Instance then = replayer.explain(watched.history(), index).machine();
    if (then.isBroken()) {
      throw new Declined("That tick failed, so play cannot go on from it.");
    }
    new Migration(then.executable(), machine.executable()).move(then, machine);
    played.rewindTo(machine.tickCount());
    switches.restore(played.answersIn(machine.tickCount()));
    catchUp();
    return "Play goes on from tick " + machine.tickCount() + ".";
  }

  /** Before the first tick the machine starts again with the answer, as a scenario's would. */
  synchronized String answer(String name, String text, long from) throws Declined {
    catchUp();
    Value value = switches.read(name, text);
    String report = goOnFrom(from);
    switches.set(name, value);
    played.answered(machine.tickCount(), switches.values());
    if (machine.tickCount() == 0) {
      machine.reset();
      played.resend(machine);
    }
    return report;
  }

  /** Sends a trigger with what was typed for any of its fields. */
  synchronized String send(String trigger, Map<String, String> typed, long from) throws Declined {
    catchUp();
    Directory names = machine.executable().directory();
    int index = names.find(Cell.Kind.TRIGGER, trigger);
    if (index < 0) {
      throw new Declined("There is no trigger " + Words.quote(trigger) + ".");
    }
    Map<String, Value> fields = new HashMap<>();
    for (Map.Entry<String, String> entry : typed.entrySet()) {
      int place = names.fieldNames(index).indexOf(entry.getKey());
      if (place < 0) {
        throw new Declined(
            Words.quote(trigger) + " has no field " + Words.quote(entry.getKey()) + ".");
      }
      VarDef field = machine.model().triggers().get(index).fields().get(place);
      Value value = Switches.read(field.name(), field.initial().type(), entry.getValue());
      if (!field.fits(value)) {
        throw new Declined(field.name() + " is one of " + Words.list(field.words()) + ".");
      }
      fields.put(entry.getKey(), value);
    }
    String report = goOnFrom(from);
    TickEvent.Sent send = new TickEvent.Sent(trigger, 1, fields);
    try {
      send.giveTo(machine);
    } catch (IllegalStateException full) {
      throw new Declined("The " + full.getMessage() + ".");
    }
    played.sent(machine.tickCount(), send);
    return report;
  }

  /** Moves the machine to what its files now hold. One whose tick failed starts again. */
  synchronized void reload(Model edited) {
    if (!edited.origin().hasTextOf(machine.model().origin())) {
      if (machine.isBroken()) {
        restart();
      }
      switches.fit(edited, null);
      Migration.move(machine, Executable.withoutGame(edited));
      catchUp();
    }
  }

  synchronized Map<String, Object> inputs() {
    List<Map<String, Object>> triggers = new ArrayList<>();
    for (TriggerDef trigger : machine.model().triggers()) {
      List<Field> fields = new ArrayList<>();
      for (VarDef field : trigger.fields()) {
        Value value = field.value(machine.defaultFields(trigger.index())[fields.size()]);
        String name =
            machine.executable().directory().fieldNames(trigger.index()).get(fields.size());
        fields.add(
            new Field(
                name,
                value.type().id(),
                field.words().isEmpty() ? value.toString() : value.text(),
                field.words()));
      }
      triggers.add(
          Map.of(
              "name",
              trigger.name(),
              "waiting",
              machine.isWaiting(trigger.index()),
              "fields",
              fields));
    }
    return Map.of(
        "answers",
        switches.list(),
        "triggers",
        triggers,
        "sends",
        TickView.waiting(Tracer.standing(machine)));
  }

  /** Returns the switches as they stood in the tick that another machine has just played again. */
  synchronized List<Switches.Switch> switchesIn(Instance then) {
    Switches past = new Switches();
    past.fit(then.model(), then::paramValue);
    past.restore(played.answersIn(then.tickCount()));
    return past.list();
  }

  /** See {@link PlayedScenario#text}. */
  synchronized String scenario(boolean pinsParams) throws Declined {
    catchUp();
    try {
      return new PlayedScenario(machine, played, watched, replayer).text(pinsParams);
    } catch (Failure failure) {
      throw new Declined("That cannot be a scenario, since it fails. " + failure.getMessage());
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
