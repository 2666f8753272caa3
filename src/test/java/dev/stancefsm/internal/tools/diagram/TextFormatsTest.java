package dev.stancefsm.internal.tools.diagram;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After changing an expected file, draw it with the real tool and read the names back. */
class TextFormatsTest {
  @Test
  void mermaidHasEveryMarkAndEscapesNames() throws IOException {
    assertEquals(expected("odd.mmd"), Mermaid.of(Samples.file(Samples.ODD)).lines().toList());
  }

  @Test
  void dotHasEveryMarkAndEscapesNames() throws IOException {
    assertEquals(expected("odd.dot"), Dot.of(Samples.file(Samples.ODD)).lines().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Note", "State", "Default", "Class", "End", "Click", "Direction", "LR"})
  void aMermaidKeywordIsNoId(String name) {
    String mermaid = Mermaid.of(Samples.text("states: {" + name + ": {}}"));
    assertTrue(mermaid.contains("state \"" + name + "\" as s_1\n"), mermaid);
  }

  @Test
  void theExampleInTheDocsIsCurrent() throws IOException {
    String docs = Files.readString(Path.of("docs/diagrams.md")).replace("\r", "");
    assertTrue(docs.contains(Mermaid.of(Samples.file("definitions/weapon.yaml"))));
  }

  private static List<String> expected(String name) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/diagram", name));
  }
}
