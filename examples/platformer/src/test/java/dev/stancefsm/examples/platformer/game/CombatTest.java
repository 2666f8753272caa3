package dev.stancefsm.examples.platformer.game;

import static dev.stancefsm.examples.platformer.game.Button.CANCEL;
import static dev.stancefsm.examples.platformer.game.Button.JUMP;
import static dev.stancefsm.examples.platformer.game.Button.LEFT;
import static dev.stancefsm.examples.platformer.game.Button.REWIND;
import static dev.stancefsm.examples.platformer.game.Button.RIGHT;
import static dev.stancefsm.examples.platformer.game.Button.SLASH;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class CombatTest {
  @Test
  void aCutThatLandsHoldsTheWorldStillForSixTicks() {
    Play play = new Play().at(130.5, 1);
    play.hold(6, SLASH);
    assertEquals(2, play.world.guards.get(0).health());
    double x = play.hero.x;
    play.hold(6, LEFT);
    assertEquals(x, play.hero.x);
    play.hold(1, LEFT);
    assertTrue(play.hero.x < x);
  }

  @Test
  void onlyAQuickDoubleTapDashes() {
    for (int gap : new int[] {14, 15}) {
      Play play = new Play();
      play.hold(1, RIGHT);
      play.hold(gap);
      play.hold(1, RIGHT);
      assertEquals(gap == 14, play.world.hero.action() == Hero.Action.DASH, "gap " + gap);
    }
  }

  @Test
  void aCallReachesTheOtherGuardAfterItsDelayThoughRewoundOnTheWay() {
    Play play = new Play().at(125, 1);
    Enemy other = play.world.guards.get(1);
    play.hold(40);
    play.hold(20, REWIND);
    // The call is made in tick 1, and the other guard's tick 1 is the first of its 36.
    play.hold(15);
    assertTrue(other.machine.isIn("Calm"));
    play.hold(1);
    assertTrue(other.machine.isIn("Alerted"));
  }

  @Test
  void thePauseMenuHoldsAJumpInTheAirAndSwallowsPresses() {
    Play play = new Play();
    play.hold(5, JUMP);
    play.hold(1, CANCEL);
    double y = play.hero.y;
    play.hold(100, SLASH);
    play.hold(1, CANCEL);
    assertEquals(y, play.hero.y);
    play.hold(1);
    assertTrue(play.hero.y > y);
    assertTrue(play.world.sword.machine.isIn("Sheathed"));
  }

  @Test
  void aGameOverCanBeRewoundOrLeadsToAFreshLevel() {
    Play play = new Play().at(130, 1);
    play.world.hero.health = 1;
    play.hold(120);
    assertTrue(play.world.flow.machine.isIn("GameOver"));
    play.hold(110, REWIND);
    assertTrue(play.world.flow.machine.isIn("Playing"));
    play.hold(110);
    play.begin();
    assertEquals(
        List.of(4.0, 8, 0), List.of(play.hero.x, play.world.hero.health, play.world.tick()));
  }

  @Test
  void theSessionKnowsWhileTheDebuggerHoldsIt() {
    Play play = new Play();
    play.session.obey(() -> false);
    play.hold(5);
    assertTrue(play.session.isPausedByDebugger());
    play.session.obey(() -> true);
    play.hold(1);
    assertFalse(play.session.isPausedByDebugger());
    assertEquals(1, play.world.tick());
  }
}
