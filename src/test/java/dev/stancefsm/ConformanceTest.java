package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.cli.Cli;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The cases that fix the format's meaning, and the scenarios of the shipped definitions. */
class ConformanceTest {
  @TestFactory
  Stream<DynamicTest> everyScenarioFilePasses() throws IOException {
    List<Path> files = new ArrayList<>();
    for (String folder :
        List.of("src/test/resources/conformance", "src/test/resources/corners", "definitions")) {
      files.addAll(Disk.list(Path.of(folder)));
    }
    return files.stream()
        .filter(file -> Disk.isScenarios(file.toString()))
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.toString(),
                    () -> {
                      Cli result = Cli.run("test", file);
                      assertEquals(0, result.status(), result.out());
                      assertTrue(
                          result.lastLine().matches("[1-9]\\d* passed, 0 failed"), result.out());
                    }));
  }

  @Test
  void theConformanceFolderHoldsEveryCase() {
    assertEquals(
        "112 passed, 0 failed", Cli.run("test", "src/test/resources/conformance").lastLine());
  }

  @Test
  void theShippedScenariosReachEveryStateAndTransition() {
    Cli result = Cli.run("test", "--coverage", "definitions");
    Expect.contains(result.out(), "7 of 7 states, 21 of 21 transitions");
    assertFalse(result.out().contains("never"), result.out());
  }
}
