package dev.stancefsm;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Migrates toy machines, on the watcher's thread. A game seldom migrates before its first reload,
 * and the JVM would otherwise load and compile all that code in one of the game's frames.
 */
final class Rehearsal {
  /** Enough for the JIT to take notice. */
  private static final int ROUNDS = 1_000;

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

  private Rehearsal() {}

  static void run() {
    Definition<Object> before = load(TOY);
    for (String edit : List.of("", "  Added:\n")) {
      Definition<Object> edited = load(TOY + edit);
      edited.executable().succeed(before.executable());
      for (int round = 0; round < ROUNDS; round++) {
        StateMachine<Object> machine = before.start(edit);
        machine.setParam("hp", 2);
        machine.migrate(edited);
      }
    }
  }

  private static Definition<Object> load(String yaml) {
    return Definition.loader(Registry.builder().build())
        .backend(Backend.INTERPRETER)
        .load("toy.yaml", name -> new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8)));
  }
}
