package dev.stancefsm.testing;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A small game for tests, which notes each action that it is asked for. */
public final class Player {
  public static final Registry<Player> REGISTRY =
      Registry.<Player>builder()
          .predicate("grounded", p -> p.grounded)
          .number("vertical_speed", p -> p.speed)
          .action("impulse", List.of(Type.NUMBER), (p, args) -> p.speed = args.number(0))
          .action(
              "apply_gravity", List.of(Type.NUMBER), (p, args) -> p.speed -= 30 * args.number(0))
          .action("play", List.of(Type.TEXT), (p, args) -> p.log.add(args.text(0)))
          .action(
              "show", List.of(Type.NUMBER), (p, args) -> p.log.add(String.valueOf(args.number(0))))
          .action("meddle", p -> p.meddling.run())
          .build();

  public static final Path HERO = Path.of("src/test/resources/conformance/hero.yaml");

  public final List<String> log = new ArrayList<>();
  public boolean grounded = true;
  public double speed;

  /** What the action {@code meddle} does. */
  public Runnable meddling = () -> {};

  public static Definition<Player> hero() {
    return Definition.load(HERO, REGISTRY);
  }

  public static Definition<Player> load(String yaml) {
    return Texts.load(yaml, REGISTRY);
  }

  public static StateMachine<Player> start(String yaml) {
    return load(yaml).start(new Player());
  }

  public static void tick(StateMachine<?> machine, int ticks) {
    for (int i = 0; i < ticks; i++) {
      machine.tick();
    }
  }

  /** Sends each trigger and ticks after it. */
  public static void press(StateMachine<?> machine, String... triggers) {
    for (String trigger : triggers) {
      machine.send(trigger);
      machine.tick();
    }
  }
}
