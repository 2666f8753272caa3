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
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What was stored in format 3, which has clocks and variants, opens as it was and plays on alike.
 */
class FormatThreeTest {
  private static final Path FOLDER = Path.of("src/test/resources/fixtures/format-3");
  private static final Definition<Duelist> DUELIST = Duelist.load(FOLDER.resolve("duelist.yaml"));

  static IntStream stored() {
    return IntStream.range(0, Duelist.STORED.size());
  }

  @Test
  void aRecordingReplaysAsRecorded() {
    Expect.contains(
        Cli.run("replay", FOLDER.resolve("duelist.rec")).out(), "240 ticks replayed as recorded");
  }

  @ParameterizedTest
  @MethodSource("stored")
  void aSaveAndASnapshotLeadToEachLaterOne(int index) throws IOException {
    StateMachine<Duelist> loaded = DUELIST.create(new Duelist());
    Path save = FOLDER.resolve("saves/" + Duelist.STORED.get(index) + ".json");
    assertEquals(List.of(), loaded.load(Files.readString(save)));
    assertEquals("Slow", loaded.definition().variantName());

    String hex = Files.readAllLines(FOLDER.resolve("snapshots.hex")).get(index);
    Snapshot snapshot = DUELIST.variant("Slow").newSnapshot();
    snapshot.readFrom(ByteBuffer.wrap(HexFormat.of().parseHex(hex)));
    StateMachine<Duelist> restored = DUELIST.variant("Slow").create(new Duelist());
    restored.restore(snapshot);

    List<String> reports = Files.readAllLines(FOLDER.resolve("reports.txt"));
    for (StateMachine<Duelist> machine : List.of(loaded, restored)) {
      for (int later = index; later < reports.size(); later++) {
        while (machine.tickCount() < Duelist.STORED.get(later)) {
          Duelist.step(machine);
        }
        assertEquals(reports.get(later), Duelist.report(machine));
      }
    }
  }
}
