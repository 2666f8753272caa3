package dev.stancefsm.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.play.replay.Comparison;
import dev.stancefsm.internal.play.replay.Narration;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.play.scenario.ScenarioWriter;
import dev.stancefsm.internal.play.trace.Style;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Recordings and scenarios of a machine that has params of its own, and more than one life. */
class OwnParamsReplayTest {
  private static final Path FIXTURE = Path.of("src/test/resources/fixtures/recording-2.rec");

  static byte[] twoLives() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    StateMachine<Hero> machine = Hero.create();
    machine.setParam("jump_speed", 2);
    Recorder recorder = Recorder.toStream(machine, bytes);
    Hero.play(machine, 30);
    machine.setParam("jump_speed", 2.5);
    Hero.play(machine, 30);
    machine.resetParam("jump_speed");
    Hero.play(machine, 10);
    machine.stop();
    machine.reset(new Hero(), 9);
    Hero.play(machine, 6);
    machine.stop();
    recorder.close();
    return bytes.toByteArray();
  }

  private static String story(byte[] recording) throws IOException {
    List<String> lines = new ArrayList<>();
    new Narration(false, Style.PLAIN, lines::add)
        .show(new Player(new ByteArrayInputStream(recording)), 0, Long.MAX_VALUE);
    return String.join("\n", lines);
  }

  @Test
  void theTimelineShowsEachChangeAndEachStop() throws IOException {
    for (byte[] recording : List.of(twoLives(), Files.readAllBytes(FIXTURE))) {
      String story = story(recording);
      int at = 0;
      for (String part :
          List.of(
              "-- its own params: jump_speed = 2",
              "impulse(2)",
              "31  jump_speed = 2.5",
              "impulse(2.5)",
              "61  reset jump_speed",
              "impulse(3)",
              "-- stopped after tick 70",
              "-- restored to the start",
              "-- stopped after tick 6")) {
        at = story.indexOf(part, at);
        assertTrue(at >= 0, part + " in\n" + story);
      }
      assertFalse(story.contains("restored to the state"), story);
    }
  }

  @Test
  void aChangeInEveryTickIsRecordedWithoutGarbage() throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    StateMachine<Hero> machine = Hero.create();
    long least = Long.MAX_VALUE;
    Recorder recorder = Recorder.toStream(machine, OutputStream.nullOutputStream());
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 200; i++) {
        machine.setParam("jump_speed", i);
        machine.tick();
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    recorder.close();
    assertEquals(0, least);
  }

  @Test
  void anEditOfAParamShowsOnlyOnceTheMachineFollowsIt() throws IOException {
    Comparison comparison =
        new Comparison(
            new Player(new ByteArrayInputStream(twoLives())),
            recorded ->
                Objects.requireNonNull(
                    Compiler.compile(
                            new Origin(recorded.origin().sources(), Map.of("jump_speed", "4")),
                            Catalog.of(recorded.gameNames()))
                        .model()));
    assertEquals(65, Objects.requireNonNull(comparison.first()).tick());
  }

  @Test
  void aWrittenTestSetsResetsAndStops() throws IOException {
    ScenarioWriter writer = new ScenarioWriter();
    Player player = new Player(new ByteArrayInputStream(twoLives()));
    while (player.step(writer, 0, Long.MAX_VALUE) != null) {}
    String text = writer.text(null);
    for (String part :
        List.of(
            "params: {jump_speed: 2}",
            "params: {jump_speed: 2.5}",
            "reset_params: jump_speed",
            "seed: 9")) {
      assertTrue(text.contains(part), text);
    }
    assertEquals(3, text.split("stop: true", -1).length, text);
    assertEquals(List.of(), Recordings.failures(Map.of("a.test.yaml", text)));
  }

  private static List<String> failures(String scenarios) {
    return Recordings.failures(
        Map.of(
            "a.test.yaml",
            """
      machine:
        params: {base: 1, speed: base * 2, cry: hup}
        vars: {hp: base * 10}
        states:
          Run: {tick: move(speed), exit: say(cry)}
      scenarios:
      """
                + scenarios));
  }

  @Test
  void aStepSetsResetsAndStops() {
    assertEquals(
        List.of(),
        failures(
            """
      - params: {base: 1 + 1, cry: yah}
        steps:
          - {params: {base: 3}, expect: {actions: move(6), that: [hp == 30, speed == 6]}}
          - {params: {base: 4}, expect: {actions: move(8), that: hp == 30}}
          - {reset_params: base, expect: {actions: move(4)}}
          - {stop: true, expect: {actions: say('yah'), not_in: Run}}
          - {ticks: 3, expect: {actions: []}}
      - params: {cry: ho}
        steps: [{stop: true, expect: {actions: say('ho'), that: hp == 10}}]
      """));
  }

  @Test
  void aStepCannotSetTextOrAnUnknownParam() {
    assertTrue(failures("- steps: [{params: {cry: a}}]").get(0).contains("'cry' is text"));
    assertTrue(failures("- steps: [{reset_params: sped}]").get(0).contains("'speed'"));
  }
}
