package dev.stancefsm.replay;

import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.recording.Entry;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.testing.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the tests of recordings share. */
final class Recordings {
  private Recordings() {}

  /** Plays a recording to its end. */
  static Player play(byte[] recording, Probe... probes) throws IOException {
    Player player = new Player(new ByteArrayInputStream(recording));
    List.of(probes).forEach(player.machine()::attach);
    while (player.step() != null) {}
    return player;
  }

  /** Runs {@code a.test.yaml}, and returns its errors and the checks that fail. */
  static List<String> failures(Map<String, String> files) {
    ScenarioFile file = ScenarioFile.read("a.test.yaml", null, Texts.files(files)::open);
    List<String> failures = new ArrayList<>();
    file.problems().stream()
        .filter(Problem::isError)
        .forEach(problem -> failures.add(problem.toString()));
    for (Scenario scenario : file.scenarios()) {
      Play.all(scenario, List.of(), new Timeline(1, Probe.Depth.STATES))
          .forEach(mismatch -> failures.add(String.join("\n", mismatch.lines(Style.PLAIN))));
    }
    return failures;
  }

  /** Plays on to the end of the next tick or start and returns it, or null at the end. */
  static Entry.Tick nextTick(Player player) throws IOException {
    for (Entry entry = player.step(); entry != null; entry = player.step()) {
      if (entry instanceof Entry.Tick tick) {
        return tick;
      }
    }
    return null;
  }
}
