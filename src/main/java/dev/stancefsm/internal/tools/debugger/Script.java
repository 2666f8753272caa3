package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Directory;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.tools.scenario.ScenarioWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was done in the page since the machine started, and for how many ticks it has run. */
record Script(List<Input> inputs, long ticks) {
  /** An answer that was set, or with no value a trigger that was sent, after a tick. */
  record Input(long tick, String name, @Nullable Value value) {}

  /**
   * Plays the inputs on a new machine, so that a session with edits and tuning in it still makes
   * one scenario that passes from the start.
   */
  String scenario(Model definition) throws Refusal {
    Switches switches = new Switches();
    switches.fit(definition);
    Instance machine = new Instance(Executable.withoutGame(definition), switches);
    ScenarioWriter writer = new ScenarioWriter();
    machine.attach(writer);
    for (Input input : inputs) {
      playTo(input.tick(), machine);
      if (input.value() == null) {
        press(machine, input.name());
      } else {
        switches.set(input.name(), input.value());
      }
    }
    playTo(ticks, machine);
    if (!machine.isStarted()) {
      machine.start();
    }
    if (writer.isTooLong()) {
      throw new Refusal("That is too long for one scenario file. Restart, and play less.");
    }
    return writer.text(String.valueOf(Path.of(definition.origin().file()).getFileName()));
  }

  /** Sends a trigger, and returns whether the machine has it. */
  static boolean press(Instance machine, String trigger) {
    int index = machine.executable().directory().find(Directory.Kind.TRIGGER, trigger);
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
}
