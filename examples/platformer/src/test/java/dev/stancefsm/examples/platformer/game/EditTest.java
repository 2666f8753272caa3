package dev.stancefsm.examples.platformer.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditTest {
  private static final String CONTROLLER = "character-controller.yaml";

  private final Path folder;

  EditTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    try (Stream<Path> files = Files.walk(Play.DEFINITIONS)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, folder.resolve(Play.DEFINITIONS.relativize(file)));
      }
    }
  }

  private void edit(String file, String from, String to) throws IOException {
    Files.writeString(
        folder.resolve(file), Files.readString(folder.resolve(file)).replace(from, to));
  }

  private static void await(Play play, BooleanSupplier done) throws InterruptedException {
    for (int wait = 0; wait < 1000 && !done.getAsBoolean(); wait++) {
      Thread.sleep(20);
      play.session.applyEdits();
    }
    assertTrue(done.getAsBoolean(), "the edit never arrived");
  }

  @Test
  void aBrokenEditIsShownWhilePlayGoesOnAndAGoodOneTakesEffect() throws Exception {
    try (Cast cast = new Cast(folder)) {
      Play play = new Play(cast).begin();
      edit(CONTROLLER, "walk_speed: 8", "walk_speed: 4 +");
      await(play, () -> !cast.errors().isEmpty());
      assertTrue(cast.errors().get(0).startsWith(CONTROLLER + ":"), cast.errors().toString());
      play.hold(20, Button.RIGHT);
      assertEquals(8, play.hero.speed);

      edit(CONTROLLER, "4 +", "4");
      await(play, () -> cast.errors().isEmpty());
      assertEquals(Hero.Action.WALK, play.world.hero.action());
      play.hold(20, Button.RIGHT);
      assertEquals(4, play.hero.speed);

      play.hold(100, Button.REWIND);
      assertEquals(21, play.world.tick(), "rewinding stops at the first tick after the edit");
    }
  }

  @Test
  void anEditToTheBaseReachesTheVariant() throws Exception {
    try (Cast cast = new Cast(folder)) {
      Play play = new Play(cast).begin();
      edit("parts/patrols.yaml", "patrol_speed: 1.5", "patrol_speed: 1");
      await(play, () -> play.world.archer.machine.definition().numberParam("patrol_speed") == 1);
      play.hold(1);

      assertEquals(-1, play.world.archer.body.speed);
    }
  }

  @Test
  void aStateThatTheGameHasNeverHeardOfStillPlays() throws IOException {
    edit(CONTROLLER, "Walk", "Stroll");
    try (Cast cast = new Cast(folder)) {
      Play play = new Play(cast).begin();
      play.hold(20, Button.RIGHT);

      assertEquals(8, play.hero.speed);
      assertEquals(Hero.Action.IDLE, play.world.hero.action());
    }
  }
}
