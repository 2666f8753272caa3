package dev.stancefsm.replay;

import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.testing.Texts;
import java.util.List;

/** A small game whose answers change inside a tick. */
final class Hero {
  static final String YAML =
      """
      params: {jump_speed: 3}
      vars: {jumps: 0}
      triggers: [jump]
      timers:
        coyote: {start: grounded and not in(Jump), lasts: 0.1s}
      states:
        Ground:
          transitions:
            - {to: Jump, when: jump and coyote}
            - {to: Fall, when: not grounded}
        Jump:
          enter: [impulse(jump_speed), jumps += 1]
          tick: gravity(dt)
          transitions: {to: Fall, when: not rising}
        Fall:
          tick: gravity(dt)
          transitions: {to: Ground, when: grounded, do: play(surface)}
      """;

  static final Registry<Hero> REGISTRY =
      Registry.<Hero>builder()
          .sensor("feet", hero -> hero.touching = hero.y <= 0)
          .predicate("grounded", hero -> hero.touching && hero.vy <= 0)
          .needs("feet")
          .predicate("rising", hero -> hero.vy > 0)
          .text("surface", hero -> hero.surface)
          .action("impulse", List.of(Type.NUMBER), (hero, args) -> hero.vy = args.number(0))
          .action("gravity", List.of(Type.NUMBER), (hero, args) -> hero.vy -= 30 * args.number(0))
          .action("play", List.of(Type.TEXT), (hero, args) -> hero.onPlay.run())
          .build();

  String surface = "grass";
  Runnable onPlay = () -> {};
  private double y;
  private double vy;
  private boolean touching;

  static StateMachine<Hero> create() {
    return Texts.load(YAML, REGISTRY).create(new Hero());
  }

  /** Runs ticks, with a press of jump before each thirtieth, from the fifth. */
  static void play(StateMachine<Hero> machine, int ticks) {
    Hero hero = machine.context();
    for (int i = 0; i < ticks; i++) {
      if (machine.tickCount() % 30 == 4) {
        machine.send("jump");
      }
      machine.tick();
      hero.y = Math.max(0, hero.y + hero.vy / 60);
    }
  }
}
