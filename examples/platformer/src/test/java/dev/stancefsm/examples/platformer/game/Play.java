package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.examples.platformer.physics.Body;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A session to test with, played a tick at a time. */
final class Play {
  static final Path DEFINITIONS = Path.of("../../definitions");
  static final Cast CAST = new Cast(DEFINITIONS);

  final Session session;
  final World world;
  final Body hero;

  /** Begins at the first tick of play. */
  Play() {
    this(CAST);
    begin();
  }

  /** Begins at the title. */
  Play(Cast cast) {
    session = new Session(cast);
    world = session.world();
    hero = world.hero.body;
  }

  /** Goes from the title to play, skipping the cutscene. */
  Play begin() {
    hold(1, Button.CONFIRM);
    hold(1);
    hold(1, Button.CONFIRM);
    session.hold(Button.CONFIRM, false);
    return this;
  }

  Play at(double x, double y) {
    hero.x = x;
    hero.y = y;
    return this;
  }

  Button[] held() {
    return Arrays.stream(Button.values()).filter(world::isHeld).toArray(Button[]::new);
  }

  /** Runs ticks with just these buttons down. */
  void hold(int ticks, Button... buttons) {
    List<Button> down = List.of(buttons);
    Arrays.stream(Button.values())
        .filter(b -> !down.contains(b))
        .forEach(b -> session.hold(b, false));
    down.forEach(button -> session.hold(button, true));
    for (int i = 0; i < ticks; i++) {
      session.frame(World.DT, () -> true);
    }
  }

  /** Returns the tick, each body's exact position and each machine's checksum. */
  String fingerprint() {
    StringBuilder text = new StringBuilder("tick " + world.tick());
    text.append(
        List.of(
            hero.x,
            hero.y,
            world.hero.health,
            world.sword.angle,
            world.flow.loaded,
            world.flow.cutsceneTicks));
    world.enemies.forEach(enemy -> text.append(List.of(enemy.body.x, enemy.body.y)));
    world.machines.forEach(machine -> text.append(' ').append(machine.checksum()));
    return text.toString();
  }
}
