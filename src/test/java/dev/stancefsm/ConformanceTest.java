package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.cli.Cli;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/**
 * The cases that fix the format's meaning, and the scenarios and rules of the shipped definitions.
 */
class ConformanceTest {
  @TestFactory
  Stream<DynamicTest> everyScenarioFilePasses() throws IOException {
    List<Path> files = new ArrayList<>();
    for (String folder : List.of("src/test/resources/conformance", "src/test/resources/corners")) {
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
        "120 passed, 0 failed", Cli.run("test", "src/test/resources/conformance").lastLine());
  }

  @Test
  void theShippedScenariosPass() throws IOException {
    for (Path file : Disk.list(Path.of("definitions"))) {
      for (Scenario scenario : ScenarioFile.read(file.toString(), null, Disk.DEFAULT).scenarios()) {
        assertEquals(
            List.of(),
            Play.all(scenario, List.of(), new Timeline(1, Probe.Depth.STATES)),
            scenario.name());
      }
    }
  }

  /** Proofs take seconds and use no back end, so one run of them is enough. */
  @Test
  @DisabledIfSystemProperty(named = "stance.backend", matches = "interpreter")
  void theShippedRulesHoldAndTheScenariosReachEveryStateAndTransition() {
    Cli result = Cli.run("test", "--coverage", "definitions");
    assertEquals(0, result.status(), result.out());
    Expect.contains(result.out(), "7 of 7 states, 21 of 21 transitions");
    assertFalse(result.out().contains("never"), result.out());
  }
}
