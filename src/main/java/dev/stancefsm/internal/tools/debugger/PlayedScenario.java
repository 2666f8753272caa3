package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.scenario.ScenarioWriter;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.TickEvent;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plays the page's inputs on a new machine, so that a session with edits and tuning in it still
 * makes one scenario from the start. What its user should know comes first, as comments.
 */
record PlayedScenario(
    Instance machine, PlayedInputs inputs, WatchedMachine watched, Replayer replayer) {
  /**
   * Returns the scenario file.
   *
   * @param pinsParams whether it sets the changed params itself, and so passes whatever the file
   *     says of them; otherwise it expects them to be written to the file
   */
  String text(boolean pinsParams) throws Declined {
    Model written = pinsParams ? null : asWritten();
    Model definition = written != null ? written : machine.model();
    Switches game = new Switches();
    Instance again = new Instance(Executable.withoutGame(definition), game);
    if (written == null) {
      ParamChange.ownOf(machine).forEach(change -> change.giveTo(again));
    }
    game.fit(definition, again::paramValue);
    ScenarioWriter writer = new ScenarioWriter();
    Likeness likeness = new Likeness(shown());
    again.attach(writer);
    again.attach(likeness);
    inputs.play(again, game, machine.tickCount());
    if (writer.isTooLong()) {
      throw new Declined("That is too long for one scenario file. Restart, and play less.");
    }

    StringBuilder text = new StringBuilder();
    Set<String> changed = watched.tuning().changed().keySet();
    if (!changed.isEmpty()) {
      text.append(
          warning(
              written != null
                  ? "This expects the changed "
                      + Words.list(changed)
                      + ", and may fail until you write to file."
                  : "This sets "
                      + Words.list(changed)
                      + " itself, so it passes whatever the file says of that."));
    }
    if (likeness.partsAt >= 0) {
      text.append(
          warning(
              "The present file and params play tick "
                  + likeness.partsAt
                  + " differently from what you saw, and this expects what they do."));
    }
    return text + writer.text(String.valueOf(Path.of(definition.origin().file()).getFileName()));
  }

  /** Returns null if the changed params cannot be written to the file. */
  private @Nullable Model asWritten() {
    try {
      return watched.tuning().asWritten();
    } catch (Declined tangled) {
      return null;
    }
  }

  private static String warning(String text) {
    return "# Warning: " + Words.plain(text) + "\n";
  }

  /** Returns the outcome of each tick that the page can show, by its number. */
  private Map<Long, List<Object>> shown() {
    Map<Long, List<Object>> outcomes = new HashMap<>();
    KeptTicks.Excerpt kept = Objects.requireNonNull(watched.history().since(0));
    for (TickRecord tick : replayer.play(kept, Probe.Depth.CALLS, Replayer.Played::record)) {
      outcomes.putIfAbsent(tick.tick(), outcome(tick));
    }
    return outcomes;
  }

  private static List<Object> outcome(TickRecord tick) {
    List<String> actions =
        TickEvent.only(TickEvent.Called.class, tick.during()).stream()
            .filter(TickEvent.Called::isAction)
            .map(call -> call.name().call(call.arguments()))
            .toList();
    return List.of(tick.leaves(), actions, tick.vars());
  }

  /** Finds the first tick that goes differently from the one that was shown. */
  private static final class Likeness extends Tracer {
    private final Map<Long, List<Object>> shown;
    long partsAt = -1;

    Likeness(Map<Long, List<Object>> shown) {
      super(Depth.CALLS);
      this.shown = shown;
    }

    @Override
    protected void ticked(TickRecord tick) {
      List<Object> expected = shown.get(tick.tick());
      if (partsAt < 0 && expected != null && !expected.equals(outcome(tick))) {
        partsAt = tick.tick();
      }
    }
  }
}
