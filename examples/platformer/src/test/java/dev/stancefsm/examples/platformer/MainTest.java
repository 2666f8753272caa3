package dev.stancefsm.examples.platformer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  private static final Path SHIPPED = Path.of("../../definitions");

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  private int run(String... arguments) {
    PrintStream out = new PrintStream(printed, true, UTF_8);
    return Main.run(out, out, arguments);
  }

  private void assertPrinted(String text) {
    assertTrue(printed.toString(UTF_8).contains(text), printed.toString(UTF_8));
  }

  private int tourEdited(Path folder, String from, String to) throws IOException {
    try (Stream<Path> files = Files.walk(SHIPPED)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, folder.resolve(SHIPPED.relativize(file)));
      }
    }
    String controller = "character-controller.yaml";
    Files.writeString(
        folder.resolve(controller),
        Files.readString(SHIPPED.resolve(controller)).replace(from, to));
    return run("--tour", "--definitions", folder.toString());
  }

  @Test
  void theTourEntersEveryState() {
    assertEquals(0, run("--tour", "--definitions", SHIPPED.toString()));
    assertPrinted("Actions.Falling -> Actions.EdgeHold (can_hold_edge)");
  }

  @Test
  void theTourFailsAndNamesAStateThatItMissed(@TempDir Path folder) throws IOException {
    assertEquals(1, tourEdited(folder, "walk_speed * 0.75", "100"));
    assertPrinted("Never entered: [hero: Actions.DirectionalPivot]");
  }

  @Test
  void aTourThatIsStuckEnds(@TempDir Path folder) throws IOException {
    assertEquals(1, tourEdited(folder, "jump_speed: 14", "jump_speed: 1"));
    assertPrinted("stopped short");
  }

  @Test
  void aBrokenDefinitionIsReportedWithItsPlace(@TempDir Path folder) throws IOException {
    assertEquals(1, tourEdited(folder, "to: EdgeHold", "to: EdgeHolt"));
    assertPrinted("character-controller.yaml:");
  }

  @Test
  void anotherTickRateIsRefused(@TempDir Path folder) throws IOException {
    assertEquals(1, tourEdited(folder, "tick_on_enter: true", "tick_rate: 30"));
    assertPrinted("tick_rate");
  }

  @Test
  void wrongUsageIsExplained() {
    assertEquals(2, run("--screenshot"));
    assertPrinted("--screenshot needs a path");
    assertEquals(2, run("--toor"));
  }
}
