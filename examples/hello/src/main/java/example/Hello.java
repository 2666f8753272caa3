package example;

import dev.stancefsm.Definition;
import dev.stancefsm.FixedStep;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.TransitionLog;
import dev.stancefsm.Type;
import java.nio.file.Path;
import java.util.List;

/** Plays one jump at 144 frames a second, and prints each transition. */
public final class Hello {
  static final class Player {
    double y;
    double vy;

    void fall(double seconds) {
      y = Math.max(0, y + vy * seconds);
      vy = y > 0 ? vy - 30 * seconds : 0;
    }
  }

  private Hello() {}

  public static void main(String[] arguments) {
    Registry<Player> registry =
        Registry.<Player>builder()
            .predicate("grounded", p -> p.y <= 0)
            .number("vertical_speed", p -> p.vy)
            .action("impulse", List.of(Type.NUMBER), (p, args) -> p.vy = args.number(0))
            .build();

    Player player = new Player();
    Definition<Player> hero = Definition.load(Path.of("hero.yaml"), registry); // shared
    long seed = 1; // for random and chance: give each entity its own
    StateMachine<Player> machine = hero.start(player, seed); // one for each entity
    machine.addListener(TransitionLog.printing(System.out::println));

    FixedStep clock = new FixedStep(hero.tickRate());
    double frameSeconds = 1 / 144.0;
    for (int frame = 0; frame < 200; frame++) {
      if (frame == 10) {
        machine.send("jump"); // waits for the next tick
      }
      for (int due = clock.advance(frameSeconds); due > 0; due--) {
        machine.tick();
        player.fall(clock.tickSeconds());
      }
      machine.frame(frameSeconds, clock.fraction());
    }
  }
}
