package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.FixedStep;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Durations;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioWriter;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.NameIndex;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.TickEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Plays a machine with the page for its game. Each change of a param, a file or an input plays the
 * whole {@link InputLog} again. Whichever thread holds this object's lock is the game's thread.
 */
public final class Sandbox {
  /** A trigger's field, with its default and the words that it may hold. */
  record Field(String name, String type, String value, List<String> words) {}

  record Button(String name, boolean waiting, List<Field> fields) {}

  record Marker(int id, long tick, String lane, String words) {}

  /** What the page can give, what it has given, and what the latest changes did to the play. */
  record Inputs(
      List<Switches.Switch> answers,
      List<Button> triggers,
      List<String> sends,
      List<Marker> given,
      List<Outcomes.Difference> differences) {}

  private final String name;
  private final Session session;
  private final PauseControl pauseControl;
  private final Outcomes outcomes = new Outcomes();
  private final WatchedMachine watched;
  private Executable definition;
  private InputLog tape;
  private Switches switches = new Switches();
  private Instance machine;
  private FixedStep clock;

  private Sandbox(String name, Model model, InputLog tape, Session session) {
    this.name = name;
    this.session = session;
    this.tape = tape;
    pauseControl = session.pauseControl();
    definition = Executable.withoutGame(model);
    machine = new Instance(definition, switches);
    clock = new FixedStep(model.tickRate());
    watched = session.attach(name, machine, WatchedMachine.Mode.SANDBOX);
  }

  /** Adds a machine to a session, paused at its start. */
  public static Sandbox open(String name, Model model, Session session) {
    return open(name, model, new InputLog(), session);
  }

  /** Does the same at the end of a scenario, or of its first step that fails. */
  public static Sandbox open(String name, Scenario scenario, Session session) {
    return open(name, scenario.executable().model(), InputLog.of(scenario), session);
  }

  public static Sandbox open(String name, Model model, Script play, Session session) {
    return open(name, model, InputLog.of(play), session);
  }

  private static Sandbox open(String name, Model model, InputLog tape, Session session) {
    session.pauseControl().pause();
    session.pauseControl().obey();
    Sandbox sandbox = new Sandbox(name, model, tape, session);
    sandbox.replay(false);
    sandbox.watched.playIn(sandbox);
    return sandbox;
  }

  /** Runs the ticks that are due after some seconds, if a page shows this machine. */
  public synchronized void advance(double seconds) {
    for (int due = clock.advance(seconds);
        due > 0 && watched.isShown() && !machine.isBroken() && pauseControl.take();
        due--) {
      tick();
    }
  }

  public synchronized Model model() {
    return definition.model();
  }

  /** Plays the same inputs on an edit of the machine. */
  public synchronized void reload(Model edited) {
    definition = Executable.withoutGame(edited);
    clock = new FixedStep(edited.tickRate());
    replay(true);
  }

  /** Returns the params that the page has changed. */
  public synchronized Map<String, String> changedParams() throws Declined {
    return watched.tuning().changed();
  }

  /** One of {@link Tuning}'s commands. */
  interface Retuning {
    String run(Tuning tuning) throws Declined;
  }

  synchronized String retune(Retuning change) throws Declined {
    String report = change.run(watched.tuning());
    replay(true);
    return report;
  }

  private synchronized void replay(boolean compares) {
    switches = new Switches();
    machine = new Instance(definition, switches);
    watched.replaying(
        () -> {
          WatchedMachine unused = session.attach(name, machine, WatchedMachine.Mode.SANDBOX);
          watched.history().clear();
          switches.fit(machine.model(), machine::paramValue);
          outcomes.begin(compares && tape.length > 0);
          try {
            tape.play(machine, switches, this::note);
          } catch (Failure | IllegalStateException shown) {
            pauseControl.pause();
          }
        });
  }

  private void note() {
    outcomes.add(machine, switches.takeActions());
  }

  synchronized void play() throws Declined {
    requireUnbroken();
    pauseControl.play();
  }

  synchronized void step() throws Declined {
    requireUnbroken();
    pauseControl.pause();
    tick();
  }

  /** A machine can flood its own queue. The tick is kept with what went wrong, for the page. */
  private void tick() {
    watched.retune();
    tape.length++;
    outcomes.settle();
    try {
      machine.tick();
      note();
    } catch (Failure shown) {
      pauseControl.pause();
    }
  }

  private void requireUnbroken() throws Declined {
    if (machine.isBroken()) {
      throw new Declined(
          "Tick "
              + machine.tickCount()
              + " failed. Restart, mend the file, or give an input in an earlier tick.");
    }
  }

  synchronized void restart() {
    tape = tape.restarted();
    replay(false);
  }

  synchronized void move(int input, long tick) throws Declined {
    tape.move(input, tick);
    replay(true);
  }

  /**
   * Forgets the ticks after an earlier one, unless that is negative, and returns what to tell the
   * user.
   */
  private String goOnFrom(long tick) throws Declined {
    if (tick < 0 || tick >= tape.length) {
      requireUnbroken();
      return "";
    }
    pauseControl.pause();

    tape.cutAfter(tick);
    replay(false);
    requireUnbroken();

    return "Play goes on from tick " + machine.tickCount() + ".";
  }

  /** Before the first tick the machine starts again with the answer, as a scenario's would. */
  synchronized String answer(String question, String text, long from) throws Declined {
    Value value = Switches.read(question, switches.typeOf(question), text, machine.model());
    Set<String> spellings = switches.spellingsOf(question);
    String report = goOnFrom(from);
    long tick = tape.length == 0 ? 0 : tape.length + 1;
    tape.removeAnswer(tick, question);
    tape.add(
        tick,
        question,
        Timeline.setting(question, value),
        true,
        (each, game) -> game.set(spellings, value));
    switches.set(spellings, value);
    if (tick == 0) {
      replay(false);
    }
    return report;
  }

  /** Sends a trigger with what was typed for any of its fields. */
  synchronized String send(String trigger, Map<String, String> typed, long from) throws Declined {
    NameIndex names = machine.executable().nameIndex();
    int index = names.find(Cell.Kind.TRIGGER, trigger);
    if (index < 0) {
      throw new Declined("There is no trigger " + Words.quote(trigger) + ".");
    }
    Map<String, Value> fields = new LinkedHashMap<>();
    for (Map.Entry<String, String> entry : typed.entrySet()) {
      int place = names.fieldNames(index).indexOf(entry.getKey());
      if (place < 0) {
        throw new Declined(
            Words.quote(trigger) + " has no field " + Words.quote(entry.getKey()) + ".");
      }
      VarDef field = machine.model().triggers().get(index).fields().get(place);
      Value value =
          Switches.read(field.name(), field.initial().type(), entry.getValue(), machine.model());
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
    tape.add(
        tape.length + 1,
        trigger,
        TickView.words(send, watched.durations()),
        false,
        (each, game) -> send.giveTo(each));
    return report;
  }

  synchronized Inputs inputs() {
    Durations durations = watched.durations();
    List<Button> triggers = new ArrayList<>();
    for (TriggerDef trigger : machine.model().triggers()) {
      List<Field> fields = new ArrayList<>();
      for (VarDef field : trigger.fields()) {
        Value value = field.value(machine.defaultFields(trigger.index())[fields.size()]);
        String own =
            machine.executable().nameIndex().fieldNames(trigger.index()).get(fields.size());
        String text =
            durations.includes(field.name())
                ? durations.spell(value.number())
                : field.words().isEmpty() ? value.toString() : value.text();
        fields.add(new Field(own, value.type().id(), text, field.words()));
      }
      triggers.add(new Button(trigger.name(), machine.isWaiting(trigger.index()), fields));
    }
    List<Marker> given =
        tape.inputs().stream()
            .map(each -> new Marker(each.id(), each.tick(), each.lane(), each.words()))
            .toList();
    return new Inputs(
        switches.list(),
        triggers,
        TickView.waiting(Tracer.standing(machine), durations),
        given,
        outcomes.differences());
  }

  /** Returns the switches as they stood in a tick. */
  synchronized List<Switches.Switch> switchesIn(long tick) {
    Switches past = new Switches();
    past.fit(machine.model(), machine::paramValue);
    tape.giveAnswers(new Instance(machine.executable(), past), past, tick);
    return past.list();
  }

  /**
   * Returns the play as a scenario file. What its user should know comes first, as a comment.
   *
   * @param pinsParams whether it sets the changed params itself, and so passes whatever the file
   *     says of them; otherwise it expects them to be written to the file
   */
  synchronized String scenario(boolean pinsParams) throws Declined {
    Model written = pinsParams ? null : watched.tuning().asWritten();
    Switches game = new Switches();
    Instance again =
        new Instance(
            written != null ? Executable.withoutGame(written) : machine.executable(), game);
    if (written == null) {
      ParamChange.ownOf(machine).forEach(change -> change.giveTo(again));
    }
    game.fit(again.model(), again::paramValue);
    ScenarioWriter writer = new ScenarioWriter();
    again.attach(writer);
    try {
      tape.play(again, game, game::takeActions);
    } catch (Failure failure) {
      throw new Declined("That cannot be a scenario, since it fails. " + failure.getMessage());
    }
    if (writer.isTooLong()) {
      throw new Declined("That is too long for one scenario file. Restart, and play less.");
    }
    String changed = Words.list(changedParams().keySet());
    String warning =
        written != null
            ? "This expects the changed " + changed + ", and may fail until you write to file."
            : "This sets " + changed + " itself, so it passes whatever the file says of that.";
    return (changedParams().isEmpty() ? "" : "# Warning: " + Words.plain(warning) + "\n")
        + writer.text(String.valueOf(Path.of(again.model().origin().file()).getFileName()));
  }
}
