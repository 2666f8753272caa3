package dev.stancefsm.examples.platformer.game;

import static dev.stancefsm.examples.platformer.game.Button.JUMP;
import static dev.stancefsm.examples.platformer.game.Button.LEFT;
import static dev.stancefsm.examples.platformer.game.Button.RIGHT;
import static dev.stancefsm.examples.platformer.game.Button.SLIDE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What a player would feel, measured through the real machine and the real physics. */
class FeelTest {
  private static double jumpHeight(int heldTicks) {
    Play play = new Play();
    double highest = 0;
    for (int tick = 0; tick < 60; tick++) {
      play.hold(1, tick < heldTicks ? new Button[] {JUMP} : new Button[0]);
      highest = Math.max(highest, play.hero.y);
    }
    return highest;
  }

  @Test
  void holdingJumpsHigher() {
    assertTrue(jumpHeight(1) > 1.2, "a tap clears a step, and climbs from a hang");
    assertTrue(jumpHeight(10) > jumpHeight(1) + 0.7);
    assertTrue(jumpHeight(60) > jumpHeight(10) + 0.5);
  }

  @Test
  void aTapBetweenTwoTicksIsOneJump() {
    Play play = new Play();
    play.session.hold(JUMP, true);
    play.session.frame(0.001, () -> true);
    play.session.hold(JUMP, false);
    play.hold(120);

    assertEquals(
        1,
        play.session.log().entries().stream().filter(e -> e.to().name().equals("Jumping")).count());
  }

  @Test
  void aRunningJumpHasNoHitchAtItsTopOrItsLanding() {
    Play play = new Play().at(1, 0);
    play.hold(15, RIGHT);
    play.hold(1, RIGHT, JUMP);
    for (int tick = 0; tick < 60; tick++) {
      double x = play.hero.x;
      double rise = play.hero.verticalSpeed;
      play.hold(1, RIGHT, JUMP);
      assertEquals(8 * World.DT, play.hero.x - x, 1e-9, "tick " + tick);
      assertTrue(play.hero.y == 0 || play.hero.verticalSpeed < rise, "gravity in tick " + tick);
    }
    assertEquals(Hero.Action.WALK, play.world.hero.action());
  }

  @Test
  void theHillIsCrossedEitherWayWithoutLeavingTheGroundOrSlowing() {
    for (Button way : List.of(RIGHT, LEFT)) {
      Play play = way == RIGHT ? new Play().at(41, 3) : new Play().at(61, 5);
      play.hold(10, way);
      for (int tick = 0; tick < 140; tick++) {
        double x = play.hero.x;
        double y = play.hero.y;
        play.hold(1, way);
        assertEquals(Hero.Action.WALK, play.world.hero.action(), "at " + x);
        assertEquals(8, Math.hypot(play.hero.x - x, play.hero.y - y) / World.DT, 1, "at " + x);
      }
    }
  }

  @Test
  void onlyASlideFitsTheTunnelAndItCanBeTurnedRound() {
    Play play = new Play().at(104, 1);
    play.hold(60, RIGHT);
    assertEquals(106, play.hero.right(), 1e-9);

    play.hold(35, SLIDE);
    assertTrue(play.hero.x > 109);
    play.hold(150, LEFT);
    assertTrue(play.hero.x < 106);
    assertFalse(play.hero.crouching);
  }

  @Test
  void mashingTheKeysNeverPutsTheHeroInsideTheGround() {
    Random random = new Random(3);
    for (int start = 2; start < Level.WIDTH; start += 9) {
      Play play = new Play();
      play.at(
          start, play.world.terrain.floorHeight(start - 0.3, start + 0.3, start < 103 ? 20 : 2));
      for (int burst = 0; burst < 150; burst++) {
        Button[] held =
            Arrays.stream(Button.values())
                .filter(button -> button != Button.CANCEL) // A paused game would prove nothing.
                .filter(button -> random.nextInt(button == Button.REWIND ? 30 : 3) == 0)
                .toArray(Button[]::new);
        play.hold(1 + random.nextInt(25), held);
        play.world.terrain.shutGate(false);
        for (double up : new double[] {0.01, 0.75}) {
          assertFalse(
              play.world.terrain.isSolid(play.hero.x, play.hero.y + up), play.fingerprint());
        }
        assertTrue(play.hero.y >= -2.5, play.fingerprint());
      }
    }
  }
}
