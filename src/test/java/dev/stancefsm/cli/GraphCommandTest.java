package dev.stancefsm.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphCommandTest {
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
}
