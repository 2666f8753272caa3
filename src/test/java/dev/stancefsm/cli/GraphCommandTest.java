package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphCommandTest {
  private static final String FIGHTER = "definitions/fighter.yaml";
  private static final String DOOR = "definitions/door.yaml";

  @ParameterizedTest
  @CsvSource({"mermaid, stateDiagram-v2", "dot, digraph", "svg, <svg"})
  void printsEachFormat(String format, String start) {
    Cli result = Cli.run("graph", DOOR, "--format", format);
    assertEquals(0, result.status());
    assertEquals("", result.err());
    assertTrue(result.out().startsWith(start), result.out());
  }

  @Test
  void mermaidIsTheDefault() {
    assertTrue(Cli.run("graph", DOOR).out().contains("Closed --> Opening : interact\n"));
  }

  @Test
  void anUnknownFormatIsWrongUsage() {
    assertEquals(2, Cli.run("graph", DOOR, "--format", "png").status());
  }

  @Test
  void errorsStayOutOfTheDiagram() {
    Cli result = Cli.run("graph", "missing.yaml");
    assertEquals(1, result.status());
    assertEquals("", result.out());
    assertTrue(result.err().startsWith("missing.yaml:1:1: error"), result.err());
  }

  @Test
  void templateUsesAreFoldedUnlessAskedFor() {
    String folded = Cli.run("graph", FIGHTER).out();
    assertTrue(folded.contains("state \"Jab (extends attack, 3 states)\" as Jab\n"), folded);
    assertTrue(folded.contains("Moves --> Neutral : Recovery#58; after recovery\n"), folded);
    assertEquals(0, startups());
    assertEquals(1, startups("--unfold", "Jab"));
    assertEquals(1, startups("--unfold", "Jab", "--depth", "1"));
    assertEquals(12, startups("--unfold-templates"));
    assertEquals(11, startups("--unfold-templates", "--fold", "Jab"));
  }

  @Test
  void aFileThatServesAsAStateIsNamedWithoutItsFolders(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("patrol.yaml"), "states: {Left: , Right: }");
    Path file =
        Files.writeString(folder.resolve("m.yaml"), "states: {Guard: {extends: patrol.yaml}}");
    String graph = Cli.run("graph", file, "--format", "dot").out();
    assertTrue(graph.contains("Guard (extends patrol.yaml, 2 states)"), graph);
  }

  private static long startups(String... options) {
    List<Object> arguments = new ArrayList<>(List.of("graph", FIGHTER));
    arguments.addAll(List.of(options));
    return Cli.run(arguments.toArray())
        .out()
        .lines()
        .filter(line -> line.contains("\"Startup\""))
        .count();
  }

  @Test
  void anArrowAtAFoldedStateSaysWhereItLeadsOrCountsItsTransitions() {
    String folded = Cli.run("graph", FIGHTER, "--depth", "2").out();
    assertTrue(folded.contains("Moves --> Neutral : 12 transitions from inside\n"), folded);
    assertTrue(folded.contains("Dash --> Moves : (1) each dashing#58; it#46;command\n"), folded);
    String nested = Cli.run("graph", "definitions/adventurer.yaml", "--depth", "1").out();
    assertTrue(nested.contains(" #8594; "), nested);
  }

  @ParameterizedTest
  @CsvSource({
    "--fold, Nowhere, There is no state",
    "--unfold, Startup, could be any of",
    "--depth, 0, 1 or more"
  })
  void aBadFoldIsRefused(String option, String value, String words) {
    Cli result = Cli.run("graph", FIGHTER, option, value);
    assertEquals(2, result.status());
    assertTrue(result.err().contains(words), result.err());
  }

  @Test
  void moreThanMermaidDrawsIsPrintedWithAWarning(@TempDir Path folder) throws IOException {
    StringBuilder yaml = new StringBuilder("states:\n  All:\n    states:\n");
    for (int i = 0; i < 600; i++) {
      yaml.append("      " + "Long".repeat(25) + i + ":\n");
    }
    Path file = Files.writeString(folder.resolve("long.yaml"), yaml);
    Cli whole = Cli.run("graph", file);
    assertEquals(0, whole.status());
    assertTrue(whole.err().contains(whole.out().length() + " characters"), whole.err());
    assertEquals("", Cli.run("graph", file, "--depth", "1").err());
  }
}
