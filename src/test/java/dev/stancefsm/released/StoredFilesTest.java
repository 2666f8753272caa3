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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What release 0.1.0 wrote opens, and plays on to the same states, actions and checksums. */
class StoredFilesTest {
  private static final Path FOLDER = Path.of("src/test/resources/fixtures/0.1.0");
  private static final Path DEFINITION = FOLDER.resolve("knight.yaml");
  private static final Path RECORDING = FOLDER.resolve("knight.rec");
  private static final Definition<Knight> KNIGHT = Knight.load(FOLDER);

  private final StateMachine<Knight> machine = Knight.create(KNIGHT);

  static IntStream storedTicks() {
    return IntStream.iterate(0, tick -> tick < Knight.TICKS, tick -> tick + Knight.STORED_EVERY);
  }

  private void assertPlaysOnFrom(int tick) throws IOException {
    List<String> released = Files.readAllLines(FOLDER.resolve("ticks.txt"));
    for (String line : released.subList(tick, Knight.TICKS)) {
      assertEquals(line, Knight.step(machine));
    }
  }

  private static String succeed(Object... command) {
    Cli result = Cli.run(command);
    assertEquals(0, result.status(), result.out() + result.err());
    return result.out();
  }

  @Test
  void theDefinition() throws IOException {
    assertPlaysOnFrom(0);
  }

  @ParameterizedTest
  @MethodSource("storedTicks")
  void aSave(int tick) throws IOException {
    machine.seed(1); // The save must bring its own.
    assertEquals(
        List.of(), machine.load(Files.readString(FOLDER.resolve("saves/" + tick + ".json"))));
    assertPlaysOnFrom(tick);
  }

  @ParameterizedTest
  @MethodSource("storedTicks")
  void theBytesOfASnapshot(int tick) throws IOException {
    String bytes =
        Files.readAllLines(FOLDER.resolve("snapshots.hex")).get(tick / Knight.STORED_EVERY);
    Snapshot snapshot = KNIGHT.newSnapshot();
    snapshot.readFrom(ByteBuffer.wrap(HexFormat.of().parseHex(bytes)));
    machine.seed(1).restore(snapshot);

    assertPlaysOnFrom(tick);
  }

  @Test
  void theRecording(@TempDir Path scratch) {
    Expect.contains(succeed("replay", RECORDING), Knight.TICKS + " ticks replayed as recorded");
    succeed("replay", RECORDING, "--against", DEFINITION);
    Path test = scratch.resolve("again.test.yaml");
    succeed("replay", RECORDING, "--to-test", test);
    Expect.contains(succeed("test", test), "1 passed, 0 failed");
  }

  @Test
  void theScenario() {
    Expect.contains(
        succeed("test", FOLDER.resolve("knight.test.yaml"), "--coverage"),
        "16 of 16 states, 19 of 19 transitions",
        "1 passed, 0 failed");
  }

  @Test
  void theManifest() {
    Expect.contains(
        succeed("check", DEFINITION, "--bindings", FOLDER.resolve("manifest.json")),
        "pick(number, text)",
        "probe", // Only the manifest tells of the sensor.
        "0 errors");
  }
}
