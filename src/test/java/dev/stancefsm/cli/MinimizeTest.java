package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MinimizeTest {
  private static final String BASE =
      """
      states:
        Idle: {transitions: [{to: Run, when: a}, {to: Dash, when: b}]}
        Run: {tick: move, transitions: {to: Idle, when: stop}}
      """;
  private static final String VARIANT =
      "extends: base.yaml\nstates:\n  Dash: {tick: move, transitions: {to: Idle, when: stop}}\n";

  @TempDir Path folder;
  private Path base = Path.of("");
  private Path variant = Path.of("");

  @BeforeEach
  void writeFiles() throws IOException {
    base = Files.writeString(folder.resolve("base.yaml"), BASE);
    variant = Files.writeString(folder.resolve("variant.yaml"), VARIANT);
  }

  @Test
  void printsOneWholeFileAndSaysWhatItDid() throws IOException {
    Cli printed = Cli.run("minimize", variant);
    assertEquals("merged 'Dash' into 'Run'\n3 states before, 2 after\n", printed.err());
    Path result = Files.createDirectory(folder.resolve("elsewhere")).resolve("small.yaml");
    assertEquals("", Cli.run("minimize", variant, "-o", result).out());
    assertEquals(printed.out(), Files.readString(result));
    assertEquals(0, Cli.run("check", "--strict", result).status());
  }

  @Test
  void overwritesNeitherItsInputNorItsBase() throws IOException {
    for (Path output :
        List.of(variant, base, folder.resolve("./variant.yaml"), folder.resolve("no/x.yaml"))) {
      Cli refused = Cli.run("minimize", variant, "--output", output);
      assertEquals(1, refused.status());
      assertTrue(refused.err().startsWith("error: cannot write"), refused.err());
    }
    assertEquals(
        List.of(BASE, VARIANT), List.of(Files.readString(base), Files.readString(variant)));
  }

  @Test
  void aDefinitionWithErrorsPrintsNothing() {
    Cli refused = Cli.run("minimize", base);
    assertEquals(List.of(1, ""), List.of(refused.status(), refused.out()));
    assertTrue(refused.err().contains("[unknown-state]"), refused.err());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "adventurer",
        "character-controller",
        "door",
        "enemy",
        "enemy-archer",
        "movement",
        "weapon"
      })
  void aShippedDefinitionStillPassesItsScenarios(String name) {
    Path result = folder.resolve("result.yaml");
    assertEquals(0, Cli.run("minimize", "definitions/" + name + ".yaml", "-o", result).status());
    Cli run = Cli.run("run", result, "--script", "definitions/" + name + ".test.yaml");
    assertEquals(0, run.status(), run.out());
  }

  @Test
  void saysThatALibraryLosesItsTemplates() throws IOException {
    Path library =
        Files.writeString(
            folder.resolve("moves.yaml"), "{params: {a: 1}, templates: {hop: {enter: up}}}");
    Expect.contains(Cli.run("minimize", library).err(), "cannot stand in for a library");
  }
}
