package dev.stancefsm.released;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.Definition;
import dev.stancefsm.Snapshot;
import dev.stancefsm.StateMachine;
import dev.stancefsm.cli.Cli;
import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What was stored in format 2 opens as it was. Only a recording keeps the rules of its day. */
class FormatTwoTest {
  private static final Path FOLDER = Path.of("src/test/resources/fixtures/format-2");
  private static final Definition<Duelist> DUELIST = Duelist.load(FOLDER.resolve("duelist.yaml"));

  static List<Integer> storedTicks() {
    return Duelist.STORED;
  }

  private static String line(String file, int tick) throws IOException {
    return Files.readAllLines(FOLDER.resolve(file)).get(Duelist.STORED.indexOf(tick));
  }

  private static StateMachine<Duelist> loaded(int tick) throws IOException {
    StateMachine<Duelist> machine = DUELIST.create(new Duelist());
    assertEquals(
        List.of(), machine.load(Files.readString(FOLDER.resolve("saves/" + tick + ".json"))));
    return machine;
  }

  private static StateMachine<Duelist> restored(int tick) throws IOException {
    Snapshot snapshot = DUELIST.newSnapshot();
    snapshot.readFrom(ByteBuffer.wrap(HexFormat.of().parseHex(line("snapshots.hex", tick))));
    StateMachine<Duelist> machine = DUELIST.create(new Duelist());
    machine.restore(snapshot);
    return machine;
  }

  @ParameterizedTest
  @CsvSource({"duelist, 240", "loop, 14"})
  void aRecordingReplaysAsRecorded(String name, int ticks) {
    Cli result = Cli.run("replay", FOLDER.resolve(name + ".rec"));
    assertEquals(0, result.status(), result.out() + result.err());
    Expect.contains(result.out(), ticks + " ticks replayed as recorded");
  }

  /** In tick 4 the duelist is prompted towards an active state, and the loop goes back. */
  @ParameterizedTest
  @ValueSource(strings = {"duelist", "loop"})
  void aRecordingAgainstItsOwnFileShowsWhereTodaysRulesDiffer(String name) {
    Cli result =
        Cli.run(
            "replay", FOLDER.resolve(name + ".rec"), "--against", FOLDER.resolve(name + ".yaml"));
    assertEquals(1, result.status(), result.out() + result.err());
    Expect.contains(result.out(), "tick 4: the edited machine");
  }

  @Test
  void theChangelogsStepsKeepTheOldBehaviour() {
    Expect.contains(
        Cli.run("test", FOLDER.resolve("upgraded.test.yaml")).out(), "8 passed, 0 failed");
  }

  @ParameterizedTest
  @MethodSource("storedTicks")
  void aSaveAndASnapshotOpenAsTheyWereAndPlayOnAlike(int tick) throws IOException {
    StateMachine<Duelist> loaded = loaded(tick);
    StateMachine<Duelist> restored = restored(tick);
    assertEquals(line("reports.txt", tick), Duelist.report(loaded));
    assertEquals(line("reports.txt", tick), Duelist.report(restored));
    while (loaded.tickCount() < Duelist.TICKS) {
      assertEquals(Duelist.step(loaded), Duelist.step(restored));
      assertEquals(Duelist.report(loaded), Duelist.report(restored));
    }
    assertEquals(loaded.save(), restored.save());
  }

  /**
   * Each of these ticks is in a swing, whose whoosh has a constant time and whose grunt has not.
   */
  @ParameterizedTest
  @CsvSource({"53, 0, 1", "55, 0, 0", "60, 0, 0", "66, 0, 0", "150, 0, 0", "202, 1, 0"})
  void aLoneAfterActsOnlyIfItWasNotYetDue(int tick, int whooshes, int grunts) throws IOException {
    for (StateMachine<Duelist> machine : List.of(loaded(tick), restored(tick))) {
      List<String> said = new ArrayList<>();
      do {
        said.addAll(Duelist.step(machine));
      } while (machine.isIn("Swing"));
      assertEquals(
          List.of(whooshes, grunts, 0),
          List.of("whoosh", "grunt", "root").stream()
              .map(word -> Collections.frequency(said, word))
              .toList());
    }
  }
}
