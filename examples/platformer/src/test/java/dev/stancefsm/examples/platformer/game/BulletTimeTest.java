package dev.stancefsm.examples.platformer.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class BulletTimeTest {
  /** Returns how far the hero, a guard and an arrow go in half a second. */
  private static double[] distances(Button... pressed) {
    Play play = new Play();
    play.hold(5);
    play.hold(1, pressed);
    Enemy guard = play.world.guards.get(0);
    double heroFrom = play.hero.x;
    double guardFrom = guard.body.x;
    play.world.shots.launch(0.5, 20, 10, 0, true);
    play.hold(30, Button.RIGHT);
    return new double[] {
      play.hero.x - heroFrom, guardFrom - guard.body.x, play.world.shots.all().get(0).x - 0.5
    };
  }

  @Test
  void itSlowsTheEnemiesAndTheirShotsButNotTheHero() {
    double[] real = distances();
    double[] slow = distances(Button.FOCUS);
    assertTrue(real[0] > 1 && real[1] > 0.5 && real[2] > 1);
    assertEquals(real[0], slow[0]);
    assertEquals(real[1] / 4, slow[1], 1e-9);
    assertEquals(real[2] / 4, slow[2], 1e-9);
  }

  @Test
  void aWindUpMovesEvenlyAt144FramesASecond() {
    Play play = new Play().at(130, 1);
    Enemy guard = play.world.guards.get(0);
    for (int tick = 0; tick < 60 && !guard.machine.isIn("WindUp"); tick++) {
      play.hold(1);
    }
    play.hold(3, Button.FOCUS);
    for (int frame = 0; frame < 100; frame++) {
      float before = guard.crouched;
      play.session.frame(1 / 144.0, () -> true);
      assertEquals(0.25 / 144, guard.crouched - before, 1e-6);
    }
  }
}
