package dev.stancefsm.internal.tools.diagram;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.model.Model;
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
    assertEquals(expected("odd.mmd"), mermaid(Samples.file(Samples.ODD)).lines().toList());
  }

  @Test
  void dotHasEveryMarkAndEscapesNames() throws IOException {
    assertEquals(
        expected("odd.dot"), Dot.of(Samples.file(Samples.ODD), Folding.NONE).lines().toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Note",
        "State",
        "Default",
        "Class",
        "End",
        "Click",
        "Direction",
        "LR",
        "constructor",
        "toString",
        "toLocaleString",
        "valueOf",
        "hasOwnProperty",
        "isPrototypeOf",
        "propertyIsEnumerable"
      })
  void aMermaidKeywordIsNoId(String name) {
    String mermaid = mermaid(Samples.text("states: {" + name + ": {}}"));
    assertTrue(mermaid.contains("state \"" + name + "\" as s_1\n"), mermaid);
  }

  @Test
  void theExampleInTheDocsIsCurrent() throws IOException {
    String docs = Files.readString(Path.of("docs/diagrams.md")).replace("\r", "");
    assertTrue(docs.contains(mermaid(Samples.file("definitions/weapon.yaml"))));
  }

  @Test
  void backPausesSequencesWeightsAndDeliveriesAreShown() {
    Model machine =
        Samples.text(
            """
            triggers: [hit]
            states:
              Play:
                paused: frozen
                time_scale: pace
                timers: {dash: {start: [left, right], within: 9 ticks, lasts: 1 tick}}
                transitions: [{on: hit, to: Menu}, {to: Menu, when: dash, weight: 3}]
              Menu: {transitions: {to: back, when: done}}
            """);
    assertEquals(
        """
        stateDiagram-v2
          [*] --> Play
          state "Play (paused while frozen, time scale pace)" as Play
          Play : dash#58; left, then right, within 9 ticks
          Menu
          state "back" as back_2
          Play --> Menu : (1) on hit<br>(2) dash, weight 3
          Menu --> back_2 : done
        """,
        mermaid(machine));
  }

  @Test
  void theLineBetweenLayersIsLeftOutWhereMermaidWouldFailOnIt() {
    String layers = "layers: {L: {states: {G: {states: {In: {transitions: [WAY]}}}, Out: }}, M: }";
    assertFalse(mermaid(Samples.text(layers.replace("WAY", ""))).contains(" --\n"));
    assertTrue(mermaid(Samples.text(layers.replace("WAY", "{to: Out}"))).contains(" --\n"));
  }

  private static String mermaid(Model machine) {
    return Mermaid.of(machine, Folding.NONE);
  }

  private static List<String> expected(String name) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/diagram", name));
  }
}
