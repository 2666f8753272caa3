package dev.stancefsm.internal.run.reload;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reloads toy machines, on the watcher's thread. A game seldom migrates before its first reload,
 * and the JVM would otherwise load and compile all that code in one of the game's frames.
 */
final class WarmUp {
  /** Enough for the JIT to take notice. */
  private static final int MACHINES = 1_000;

  private static final String TOY =
      """
      params: {hp: 1, most: hp * 2}
      vars: {coins: 0}
      triggers: [go]
      timers: {rest: {lasts: 1s}}
      enter: [start(rest), send(go)]
      states:
        Outer: {states: {Inner: }}
      """;

  private WarmUp() {}

  static void run(Loading loading) {
    Executable before = load(TOY);
    // One edit keeps everything, and one loses a state and enters another.
    for (String edit : List.of(TOY, TOY.replace("Inner", "Other"))) {
      Version edited = new Version(load(edit), loading);
      edited.succeed(new Version(before, loading));
      TrackedMachines machines = new TrackedMachines(edited::moveFrom);
      for (int i = 0; i < MACHINES; i++) {
        Instance machine = new Instance(before, edit);
        machine.start();
        machine.setParam(machine.layout().cell(Cell.Kind.PARAM, 0), 0);
        machines.add(machine.core(), false);
        machines.catchUp();
      }
    }
  }

  private static Executable load(String yaml) {
    Origin origin = new Origin(List.of(new Source("toy.yaml", yaml)), Map.of());
    return Executable.withoutGame(Objects.requireNonNull(Compiler.compile(origin, null).model()));
  }
}
