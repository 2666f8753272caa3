package dev.stancefsm.examples.platformer.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RewindTest {
  @Test
  void rewindingAFightRetracesItAndPlayingOnRepeatsIt() {
    Play play = new Play().at(126, 1);
    play.hold(5);
    List<String> first = fight(play);
    assertTrue(play.world.guard.machine.isFinished());

    for (int tick = first.size() - 1; tick >= 0; tick--) {
      play.hold(1, Button.REWIND);
      assertEquals(first.get(tick), play.fingerprint());
    }
    assertEquals(List.of(), play.session.log().entries());
    assertEquals(first, fight(play));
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

    assertEquals(fight(new Play()), fight(play));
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
