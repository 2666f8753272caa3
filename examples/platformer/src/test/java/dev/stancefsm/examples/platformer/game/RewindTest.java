package dev.stancefsm.examples.platformer.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RewindTest {
  @Test
  void rewindingAFightRetracesItAndPlayingOnRepeatsIt() {
    Play play = new Play().at(126, 1);
    play.hold(5);
    List<String> first = fight(play);
    assertTrue(play.world.guards.get(0).machine.isFinished());

    for (int tick = first.size() - 1; tick >= 0; tick--) {
      play.hold(1, Button.REWIND);
      assertEquals(first.get(tick), play.fingerprint());
    }
    assertEquals(List.of(), play.session.log().entries());
    assertEquals(first, fight(play));
  }

  /**
   * In stretches of five seconds, so through the menus, the hit-stops, a call on its way and the
   * boss.
   */
  @Test
  void everyTickOfTheTourCanBeRewoundAndPlayedAgain() {
    Play play = new Play(Play.CAST);
    Tour tour = new Tour();
    while (!tour.isOver()) {
      List<String> before = new ArrayList<>();
      List<Button[]> keys = new ArrayList<>();
      Button[] heldAtFirst = play.held();
      while (keys.size() < 300 && tour.play(play.session)) {
        before.add(play.fingerprint());
        keys.add(play.held());
        play.session.frame(World.DT, () -> true);
      }
      String end = play.fingerprint();
      assertFalse(keys.isEmpty() && !tour.isOver(), "stuck at " + end);
      for (int tick = keys.size() - 1; tick >= 0; tick--) {
        play.hold(1, Button.REWIND);
        assertEquals(before.get(tick), play.fingerprint());
      }
      // Keys that go down under the rewind key are held, but are no presses.
      Arrays.stream(heldAtFirst).forEach(button -> play.session.hold(button, true));
      for (int tick = 0; tick < keys.size(); tick++) {
        assertEquals(before.get(tick), play.fingerprint());
        play.hold(1, keys.get(tick));
      }
      assertEquals(end, play.fingerprint());
    }
  }

  @Test
  void rewindingStopsAtTheOldestMomentKept() {
    Play play = new Play();
    play.hold(History.TICKS + 100);
    play.hold(History.TICKS + 100, Button.REWIND);

    assertEquals(101, play.world.tick());
  }

  @Test
  void restartingGivesAFreshWorld() {
    Play play = new Play().at(126, 1);
    fight(play);
    play.session.restart();

    assertEquals(fight(new Play()), fight(play.begin()));
  }

  @Test
  void aRecordingNeverTakesThePlaceOfAnEarlierOne(@TempDir Path folder) throws IOException {
    Play play = new Play();
    play.hold(30, Button.RIGHT);
    Path first = play.session.saveRecording(folder);
    long size = Files.size(first);
    play.hold(10, Button.REWIND);
    play.hold(30, Button.JUMP);

    assertTrue(Files.size(play.session.saveRecording(folder)) > size);
    assertEquals(size, Files.size(first));
  }

  private static List<String> fight(Play play) {
    List<String> ticks = new ArrayList<>();
    for (int tick = 0; tick < 200; tick++) {
      ticks.add(play.fingerprint());
      play.hold(1, tick == 150 ? Button.JUMP : tick % 20 == 0 ? Button.FIRE : Button.DOWN);
    }
    return ticks;
  }
}
