package dev.stancefsm.examples.platformer.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;

class TourTest {
  private static List<String> tour(DoubleSupplier frameSeconds) {
    Play play = new Play(Play.CAST);
    Tour tour = new Tour();
    List<String> ticks = new ArrayList<>();
    for (int frame = 0; frame < 20_000 && !tour.isOver(); frame++) {
      play.session.frame(
          frameSeconds.getAsDouble(),
          () -> ticks.add(play.fingerprint()) && tour.play(play.session));
    }
    assertTrue(tour.isOver(), "stuck at " + play.fingerprint());
    return ticks;
  }

  @Test
  void everyFrameRateGivesTheSameTicksAndPositions() {
    List<String> at60 = tour(() -> 1.0 / 60);
    Random random = new Random(7);

    assertTrue(at60.size() > 1000);
    assertEquals(at60, tour(() -> 1.0 / 30));
    assertEquals(at60, tour(() -> 1.0 / 144));
    assertEquals(at60, tour(() -> random.nextInt(50) == 0 ? 0.4 : random.nextDouble() * 0.05));
  }

  @Test
  void itUsesCoyoteTimeTheBufferTheCeilingAndEveryOtherMachine() {
    Play play = new Play(Play.CAST);
    Tour tour = new Tour();
    List<String> jumps = new ArrayList<>();
    boolean bumped = false;
    while (tour.play(play.session)) {
      boolean falling = play.world.hero.action() == Hero.Action.FALLING;
      boolean landed =
          play.hero.y
              == play.world.terrain.floorHeight(play.hero.left(), play.hero.right(), play.hero.y);
      play.session.frame(World.DT, () -> true);
      if (falling && play.world.hero.action() == Hero.Action.JUMPING) {
        jumps.add(landed ? "buffered" : "coyote");
      }
      bumped |= play.session.log().toString().endsWith("(ceiling)");
    }

    assertEquals(List.of("coyote", "buffered", "buffered"), jumps);
    assertTrue(bumped);
    assertTrue(play.world.door.machine.isIn("Open"));
    play.world.enemies.forEach(enemy -> assertTrue(enemy.machine.isFinished()));
  }
}
