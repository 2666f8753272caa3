package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyTest {
  private final Registry<Object> registry =
      Registry.builder().predicate("grounded", body -> true).build();

  @TempDir Path folder;

  @BeforeEach
  void writeSoundFiles() throws IOException {
    Files.createDirectory(folder.resolve("parts"));
    write("parts/falls.yaml", "conditions: {falling: not grounded}");
    write(
        "hero.yaml",
        """
        extends: parts/falls.yaml
        states:
          Ground: {transitions: {to: Air, when: falling}}
          Air: {transitions: {to: Ground, when: grounded}}
        """);
    write("hero.test.yaml", scenario("Air"));
    write("game.json", registry.manifest());
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String scenario(String expected) {
    return "machine: hero.yaml\nscenarios:\n  - name: it falls\n    steps:\n      - {set: {grounded: false}, ticks: 1, expect: {in: "
        + expected
        + "}}\n";
  }

  @Test
  void soundFilesPass() {
    assertEquals(List.of(), registry.verify(folder));
  }

  @Test
  void warningsAreReturned() throws IOException {
    write("bat.yaml", "params: {spare: 1}\nstates: {Fly: }");
    assertEquals(
        List.of(Code.UNUSED), registry.verify(folder).stream().map(Problem::code).toList());
  }

  @Test
  void everyErrorAndFailedScenarioIsReportedAtItsPlace() throws IOException {
    write("bat.yaml", "states: {Fly: {enter: flap}}");
    write("rat.yaml", "states: {Run: {transitions: {to: Run, when: groundd}}}");
    write("broken.test.yaml", scenario("Nowhere"));
    write("wrong.test.yaml", scenario("Ground"));
    Expect.thrown(
        AssertionError.class,
        () -> registry.verify(folder),
        "3 errors, 1 failed scenario",
        "bat.yaml:1:23",
        "rat.yaml:1:45",
        "'grounded'",
        "broken.test.yaml:5:",
        "FAIL it falls",
        "wrong.test.yaml:5:");
  }

  @Test
  void aFailedScenarioAloneFailsWhateverItsFileIsCalled() throws IOException {
    Path scenarios = write("falls.yaml", scenario("Ground"));
    Expect.thrown(
        AssertionError.class,
        () -> registry.verify(folder.resolve("hero.yaml"), scenarios),
        "0 errors, 1 failed scenario");
  }

  @Test
  void aPathWithNothingToCheckFails() throws IOException {
    Path empty = Files.createDirectory(folder.resolve("empty"));
    Expect.thrown(AssertionError.class, () -> registry.verify(empty), "holds no");
    Expect.thrown(
        AssertionError.class, () -> registry.verify(folder.resolve("mistyped")), "mistyped");
  }
}
