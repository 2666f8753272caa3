package dev.stancefsm;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Reloads toy machines, on the watcher's thread. A game seldom migrates before its first reload,
 * and the JVM would otherwise load and compile all that code in one of the game's frames.
 */
final class Rehearsal {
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

  private Rehearsal() {}

  static void run() {
    Definition<Object> before = load(TOY);
    // One edit keeps everything, and one loses a state and enters another.
    for (String edit : List.of(TOY, TOY.replace("Inner", "Other"))) {
      Edition<Object> edited = new Edition<>(load(edit));
      edited.succeed(new Edition<>(before));
      Followers<Object> followers = new Followers<>(edited::moveFrom);
      for (int i = 0; i < MACHINES; i++) {
        StateMachine<Object> machine = before.start(edit);
        machine.setParam("hp", 2);
        followers.add(machine, false);
        followers.catchUp();
      }
    }
  }

  private static Definition<Object> load(String yaml) {
    return Definition.loader(Registry.builder().build())
        .backend(Backend.INTERPRETER)
        .load("toy.yaml", name -> new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8)));
  }
}
