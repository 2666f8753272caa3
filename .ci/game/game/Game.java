package game;

import dev.stancefsm.Definition;
import dev.stancefsm.DefinitionException;
import dev.stancefsm.Explainer;
import dev.stancefsm.MachineException;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.TransitionLog;
import dev.stancefsm.Type;
import dev.stancefsm.replay.Recorder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/**
 * Uses much of the library and prints what came of it. However the game is packaged, it must print
 * the same, but for the back end in its first line.
 */
public final class Game {
  /** Enough that the bytecode back end needs several classes, which call each other. */
  private static final int STATES = 120;

  private static final String STATE =
      """
        S%1$d:
          enter: ["hear('in', %1$d + random(0, 1), chance(0.5))", start(glow), laps += 1]
          tick: "hear(mood, clamp(sqrt(state_time), 0.1, max(abs(speed), floor(laps))), glow)"
          frame: "hear('frame', dt, near(ceil(dt)))"
          transitions:
            - {to: S%2$d, after: "random(1 tick, 3 ticks)", when: "mood != 'sad'"}
            - {to: [S%2$d, S%1$d], via: turn(laps %% 2), when: "go and dt >= min(speed, dt)"}
      """;

  private static final Registry<Game> REGISTRY =
      Registry.<Game>builder()
          .sensor("look", game -> game.heard++)
          .predicate("near", List.of(Type.NUMBER), (game, args) -> args.number(0) > 0)
          .number("speed", game -> game.heard % 3)
          .needs("look")
          .text("mood", Game::mood)
          .switcher("turn", List.of(Type.NUMBER), (game, args) -> game.state)
          .action(
              "hear",
              List.of(Type.TEXT, Type.NUMBER, Type.BOOLEAN),
              (game, args) -> game.hear(args.text(0) + args.number(1) + args.bool(2)))
          .build();

  private int heard;
  private String state = "";
  private boolean faulty;

  private void hear(String text) {
    heard = heard * 31 + text.hashCode();
  }

  private String mood() {
    if (faulty) {
      throw new IllegalStateException("no mood");
    }
    return heard % 4 == 0 ? "sad" : "glad";
  }

  private static Definition<Game> load(String name, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return Definition.load(name, file -> new ByteArrayInputStream(bytes), REGISTRY);
  }

  private static Definition<Game> ring() {
    StringBuilder text =
        new StringBuilder(
            """
            params: {shine: 1 tick}
            vars: {laps: 0}
            triggers: [go, {hit: {damage: 1, kind: [blunt, fire]}}]
            timers: {glow: {lasts: shine + laps % 2 * dt}}
            transitions: {on: hit, do: "hear(hit.kind, hit.damage + glow.left, glow.ended)"}
            exit: "hear('out', laps, glow)"
            states:
            """);
    for (int state = 0; state < STATES; state++) {
      text.append(STATE.formatted(state, (state + 1) % STATES));
    }
    return load("ring.yaml", text.toString());
  }

  private static void play(StateMachine<Game> machine, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
      machine.context().state = machine.activeStates().get(0).name();
      if (tick % 5 == 0) {
        machine.send("go");
      }
      machine.tick();
      machine.frame(0.01);
    }
    System.out.println(
        machine.getNumber("laps") + " " + machine.checksum() + " " + machine.context().heard);
  }

  private static void refuse(String name, String text) {
    try {
      load(name, text);
      throw new AssertionError(text + " was accepted");
    } catch (DefinitionException refused) {
      System.out.println(refused.problems().get(0).headline());
    }
  }

  public static void main(String[] arguments) throws IOException {
    Definition<Game> ring = ring();
    System.out.println(ring.backend());
    StateMachine<Game> machine = ring.start(new Game());
    play(machine, 10 * STATES);
    machine.addListener(TransitionLog.printing(System.out::println));
    machine.setParam("shine", 0.5);
    machine.prepare("hit").with("damage", 3).with("kind", "fire").after(0.05).send();
    play(machine, 10);

    StateMachine<Game> restored = ring.create(new Game());
    System.out.println(machine.save() + restored.load(machine.save()));
    try (Recorder recorder = Recorder.toStream(restored, new ByteArrayOutputStream());
        Explainer explainer = Explainer.attach(restored)) {
      play(restored, 10);
      System.out.println(explainer.lastTick() + " " + recorder.failure());
    }
    System.out.println(restored.migrate(ring.withParams(Map.of("shine", "2 ticks"))));
    restored.resetParam("shine");
    play(restored, 10);
    restored.stop();
    System.out.println(restored + " " + restored.context().heard);

    machine.context().faulty = true;
    try {
      play(machine, 10);
      throw new AssertionError("the game's exception was lost");
    } catch (MachineException thrown) {
      System.out.println(thrown.file() + " " + thrown.line() + " " + thrown.state());
    }

    Definition<Game> door = load("door.json", "{\"states\": {\"Shut\": {}, \"Ajar\": {},}}");
    System.out.println(door.states() + " " + door.check() + REGISTRY.manifest());
    refuse("typo.yaml", "states: {Shut: {enetr: hear}}");
    refuse("syntax.yaml", "states:\n  Shut: [\n");
    refuse("syntax.json", "{\"states\": ");
  }
}
