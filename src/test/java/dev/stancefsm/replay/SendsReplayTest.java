package dev.stancefsm.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.stancefsm.MachineException;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.play.replay.Comparison;
import dev.stancefsm.internal.play.replay.Difference;
import dev.stancefsm.internal.play.replay.Narration;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.play.scenario.ScenarioWriter;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.testing.Expect;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings and scenarios of sends that carry fields, wait or are cancelled, and of a stop. */
class SendsReplayTest {
  private static final Path FIXTURE = Path.of("src/test/resources/fixtures/recording-2-sends.rec");

  private static final String GUARD =
      """
      machine: guard
      vars: {health: 100}
      triggers: [alerted, {hit: {damage: 0, kind: [blunt, fire]}}]
      transitions: {on: hit, do: [health -= hit.damage, show(health)]}
      states:
        Idle: {transitions: {to: Alert, when: alerted}}
        Alert: {enter: meddle, exit: play('bye')}
      """;

  private static StateMachine<dev.stancefsm.testing.Player> guard() {
    return dev.stancefsm.testing.Player.start(GUARD);
  }

  static byte[] fight() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    var guard = guard();
    guard.context().meddling =
        () -> {
          guard.cancel("hit");
          guard.prepare("hit").with("damage", 5).after(2 / 60.0).send();
        };
    guard.prepare("hit").with("damage", 10).send();
    try (Recorder recorder = Recorder.toStream(guard, bytes)) {
      guard.prepare("hit").with("damage", 30).with("kind", "fire").send();
      guard.prepare("alerted").after(1).send();
      guard.tick();
      guard.cancel("alerted");
      guard.prepare("alerted").after(3 / 60.0).send();
      guard.prepare("hit").with("damage", 99).after(1).send();
      for (int i = 0; i < 70; i++) {
        guard.tick();
      }
      guard.stop();
      recorder.flush();
    }
    assertEquals(List.of("90.0", "60.0", "55.0", "bye"), guard.context().log);
    return bytes.toByteArray();
  }

  @Test
  void aWrittenTestSendsDelaysCancelsAndStops() throws IOException {
    for (byte[] recording : List.of(fight(), Files.readAllBytes(FIXTURE))) {
      ScenarioWriter writer = new ScenarioWriter();
      assertEquals(71, Recordings.play(recording, writer).ticks());
      String text = writer.text(null);
      for (String part :
          List.of(
              "actions: [show(90), show(60)]",
              "cancel: alerted",
              "{trigger: alerted, after: 3 ticks}",
              "during: {action: meddle, cancel: hit, send: {trigger:",
              "{stop: true, expect: {actions: play('bye'), that: health == 55}}")) {
        assertTrue(text.contains(part), text);
      }
      assertEquals(List.of(), Recordings.failures(Map.of("a.test.yaml", text)));
    }
  }

  private static Difference against(String old, String edit) throws IOException {
    Origin edited =
        new Origin(List.of(new Source("guard.yaml", GUARD.replace(old, edit))), Map.of());
    return new Comparison(
            new Player(new ByteArrayInputStream(fight())),
            recorded ->
                Objects.requireNonNull(
                    Compiler.compile(edited, Catalog.of(recorded.gameNames())).model()))
        .first();
  }

  @Test
  void anEditedMachineGetsTheFieldsByName() throws IOException {
    assertNull(against("damage: 0, kind: [blunt, fire]", "heavy: true, kind: [ice], damage: 1"));
    assertEquals(1, against("{on: hit,", "{on: hit, when: hit.kind != 'fire',").tick());
    assertEquals(6, against("{on: hit,", "{on: hit, when: hit.damage > 5,").tick());
  }

  @Test
  void anEditOfAnExitShowsAtTheStop() throws IOException {
    Difference difference = against("'bye'", "'ciao'");
    assertEquals(71, difference.tick());
    assertEquals("[play('ciao')]", difference.edited().actions().toString());
  }

  @Test
  void aStopThatThrewReplays() throws IOException {
    var machine = dev.stancefsm.testing.Player.start("states: {A: {exit: [play('bye'), meddle]}}");
    machine.context().meddling =
        () -> {
          throw new IllegalStateException("no audio");
        };
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Recorder recorder = Recorder.toStream(machine, bytes);
    machine.tick();
    assertThrows(MachineException.class, machine::stop);
    recorder.close();
    List<String> story = new ArrayList<>();
    new Narration(false, Style.PLAIN, story::add)
        .show(new Player(new ByteArrayInputStream(bytes.toByteArray())), 0, 1);
    Expect.contains(String.join("\n", story), "play('bye')");
    Expect.contains(story.get(story.size() - 1), "no audio");
  }

  @Test
  void sendsAreRecordedWithoutGarbage() throws IOException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    StateMachine<?> guard = dev.stancefsm.testing.Player.start(GUARD.replace(", show(health)", ""));
    long least = Long.MAX_VALUE;
    Recorder recorder = Recorder.toStream(guard, OutputStream.nullOutputStream());
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 200; i++) {
        guard.cancel("alerted");
        guard.prepare("alerted").after(1).send();
        guard.prepare("hit").with("damage", i).with("kind", "fire").send();
        guard.tick();
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    recorder.close();
    assertEquals(0, least);
  }

  private static List<String> failures(String steps) {
    return Recordings.failures(
        Map.of(
            "guard.yaml",
            GUARD,
            "a.test.yaml",
            "machine: guard.yaml\nscenarios:\n- steps: [" + steps + "]"));
  }

  @Test
  void aStepDelaysAndCancels() {
    assertEquals(
        List.of(),
        failures(
            "{send: {trigger: \"hit(30, 'fire')\", after: 0.5s}, ticks: 29, expect: {that: health == 100}}, {expect: {that: health == 70}}"));
    assertEquals(
        List.of(),
        failures(
            "{send: [hit(1), {trigger: hit(30), after: 2 ticks}]}, {cancel: hit, send: hit(2), ticks: 5, expect: {that: health == 97}}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {send: {after: 1s}}                  | this send names no trigger
          {send: {trigger: hit, afer: 1s}}     | Did you mean 'after'
          {send: {trigger: hit, after: 0 / 0}} | is not a length of time
          {send: {trigger: hit, after: soon}}  | 'soon' is not a number
          {send: {hit: {damage: 3}}}           | in brackets
          {send: {trigger: hit, damage: 3}}    | in brackets
          {vars: {health: lots}}               | Write a number
          {cancel: hit(30)}                    | whatever their fields
          {cancel: alertd}                      | Did you mean 'alerted'
          """)
  void aBadSendOrCancelIsAnError(String step, String message) {
    List<String> failures = failures(step);
    assertEquals(1, failures.size(), failures::toString);
    assertTrue(failures.get(0).contains(message), failures::toString);
  }

  @Test
  void aFullQueueFailsItsStep() {
    List<String> failures = failures("{send: [" + "hit, ".repeat(10_000) + "hit]}");
    assertTrue(failures.get(0).contains("10000 sends are waiting"), failures::toString);
  }
}
