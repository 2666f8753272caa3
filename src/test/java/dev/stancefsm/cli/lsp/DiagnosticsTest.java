package dev.stancefsm.cli.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Problems as one types, and their quick fixes. */
class DiagnosticsTest extends WithEditor {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void rangesCountUtf16UnitsWhateverEndsALine(String end) throws IOException {
    editor.type(
        "a.yaml",
        "\uFEFFstates:\n  A: {description: \"😀😀\", transitions: {to: Nowhere}}\n"
            .replace("\n", end));
    assertEquals(List.of("unknown-state Nowhere"), editor.problems("a.yaml"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"grounded and\\n\\tnope\"",
        "\"gr\\u006funded and nope\"",
        "'grounded and ''n'' == ''n'' and nope'",
        "grounded and\n        nope",
        ">- # grounded and nope\n        grounded and\n        nope"
      })
  void aRangeFindsItsWordInAnyStyleOfValue(String when) throws IOException {
    editor.save("game.manifest.json", MANIFEST);
    String text = "states:\n  A:\n    transitions:\n      to: A\n      when: " + when + "\n";
    editor.type("a.yaml", text);
    assertEquals(List.of("unknown-name nope"), editor.problems("a.yaml"));
    assertEquals(
        text.lines().count() - 1, editor.published("a.yaml").at("/0/range/start/line").asLong());
  }

  @Test
  void aWarningCoversTheWholeOfANameOrATransition() throws IOException {
    editor.type("a.json", "{\"params\": {\"idle\": 1}, \"states\": {\"A\": {\"final\": true}}}");
    assertEquals(List.of("unused \"idle\""), editor.problems("a.json"));
    editor.type(
        "a.yaml", "states:\n  A: {transitions: [{to: Wall Run}, {to: A, when: x}]}\n  Wall Run:\n");
    assertEquals(
        List.of("shadowed-transition {to: A, when: x}", "dead-end Wall Run"),
        editor.problems("a.yaml"));
  }

  @Test
  void editsOfPartsApplyInOrder() throws IOException {
    editor.type("a.yaml", "# 😀\r\nstates: {😀: {transitions: {to: B}}, B: {final: true}}\r\n");
    Function<Integer, Map<String, ?>> insert =
        at ->
            Map.of(
                "text",
                "x",
                "range",
                Map.of(
                    "start",
                    Map.of("line", 1, "character", at),
                    "end",
                    Map.of("line", 1, "character", at)));
    editor.change("a.yaml", List.of(insert.apply(33), insert.apply(34)));
    assertTrue(
        editor.published("a.yaml").at("/0/message").asText().startsWith("there is no state 'Bxx'"));
  }

  @Test
  void anUnsavedBaseReachesItsVariantsAndScenariosUntilItIsClosed() throws IOException {
    String base = "states:\n  A: {transitions: {to: B, when: go}}\n  B: {final: true}\n";
    editor.save("base.yaml", base);
    editor.save("v.test.yaml", "machine: sub/v.yaml\nscenarios:\n- steps: [{expect: {in: B}}]\n");
    editor.save("sub/v.yaml", "extends: ../base.yaml\n");
    editor.type(
        "w.json",
        "{\"extends\": \"base.yaml\", \"transitions\": {\"to\": \"B\", \"when\": \"hit\"}}");
    editor.type("base.yaml", base.replace("B", "C"));
    assertEquals(List.of("unknown-state \"B\""), editor.problems("w.json"));
    assertEquals(List.of("unknown-state B"), editor.problems("v.test.yaml"));
    editor.shut("base.yaml");
    assertEquals(List.of(), editor.problems("w.json"));
    assertEquals(List.of(), editor.problems("v.test.yaml"));
  }

  @Test
  void anErrorInATemplateShowsThereAndInTheFileThatItStops() throws IOException {
    editor.type("m.yaml", "extends: lib.yaml\nstates: {A: {extends: t}}\n");
    assertEquals(List.of("unreadable-file lib.yaml"), editor.problems("m.yaml"));
    editor.type("lib.yaml", "templates:\n  t: {transitions: {to: Gone}}\n");
    assertEquals(List.of("unknown-state Gone"), editor.problems("lib.yaml"));
    assertEquals(List.of("unknown-state lib.yaml"), editor.problems("m.yaml"));
  }

  @Test
  void aManifestThatChangesOnDiskIsFollowed() throws IOException {
    editor.type("a.yaml", "states: {A: {final: true, enter: fly}}");
    assertEquals(List.of(), editor.problems("a.yaml"));
    editor.save("out/game.manifest.json", MANIFEST);
    editor.tell("workspace/didChangeWatchedFiles", Map.of("changes", List.of()));
    assertEquals(List.of("unknown-name fly"), editor.problems("a.yaml"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "name: ci\non: [push]\njobs: {a: {steps: [{run: x}]}}",
        "services:\n  web: {extends: {file: a.yaml}, image: [",
        "- hosts: all\n  vars: {a: 1}",
        "{\"extends\": \"./base.json\", \"compilerOptions\": {}}",
        "StartAt: A\nStates: {A: {Type: Pass, End: true}}",
        "states: [CA, NY]",
        "machine: {image: ubuntu}",
        "{\"extends\": \"base.json\"}",
        "version: 3\nvars: {a: b}\ntasks: {}",
        "vars: {user: root, port: 80}",
        "values: {image: nginx, tag: 1.2.3}",
        "description: A chart\nvars: {home: /srv}\nvalues: {debug: true}",
        "params: {version: 1.2.3}",
        "config: {target: x}\nscenarios: [{name: a, flow: []}]",
        "service: a\nprovider: b\nlayers: {one: {path: x}}"
      })
  void otherYamlIsLeftAlone(String text) throws IOException {
    editor.save("base.json", "{\"compilerOptions\": {}}");
    Map<String, Object> at = editor.type("other.yaml", text + FakeEditor.CURSOR);
    assertNull(editor.published("other.yaml"));
    assertEquals(text.isEmpty(), !editor.ask("textDocument/completion", at).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "states: {A: {transitions: [{to: ",
        "machine: m\nstats: {A: }",
        "states:\n\tA:",
        "params: {a: 1 +}",
        "scenarios: []",
        "states: {A: }\nbogus: 1",
        "{\"stance_manifest\": 0}"
      })
  void aBrokenFileOfStancesIsNot(String text) throws IOException {
    editor.type("untitled:Untitled-1", text);
    assertFalse(editor.problems("untitled:Untitled-1").isEmpty());
  }

  @Test
  void aLibraryIsKnownByItsKeysOrByAUser() throws IOException {
    editor.type("a.yaml", "params: {a: 1}\nvars: {b: 1 +}");
    assertFalse(editor.problems("a.yaml").isEmpty());
    editor.type("lib.yaml", "vars: {b: 1 +}");
    assertNull(editor.published("lib.yaml"));
    editor.type("sub/m.yaml", "extends: ../lib.yaml\nstates: {A: }");
    assertEquals(
        editor.published("a.yaml").at("/0/message"), editor.published("lib.yaml").at("/0/message"));
  }

  private String fixed(String file, String marked, String title) throws IOException {
    JsonNode actions = editor.ask("textDocument/codeAction", editor.type(file, marked));
    for (JsonNode action : actions) {
      if (action.get("title").asText().equals(title)) {
        editor.apply(action.get("edit"));
        assertEquals(
            List.of(),
            editor.problems(file).stream()
                .filter(problem -> problem.startsWith(action.at("/diagnostics/0/code").asText()))
                .toList());
        return editor.text(file);
      }
    }
    throw new AssertionError(actions.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      transitions: {to: "Air.Fal"} | Fal | Fall
      transitions: {to: Sky.Fall} | Sky.Fall | Air.Fall
      transitions: {to: Air, "wehn": grounded} | wehn | when
      transitions: {target: Air} | target | to
      transitions: {to: Air, when: not groundd} | groundd | grounded
      transitions: {to: Air, when: fuse.lefft > 1} | lefft | left
      transitions: {to: Air, when: mood == 'angy'} | angy | angry
      transitions: {to: Air, when: spin} | spin | Air.spin
      enter: impuls(speed) | impuls | impulse
      """)
  void eachDidYouMeanIsAFix(String line, String slip, String meant) throws IOException {
    editor.save("game.manifest.json", MANIFEST);
    String head =
        "vars: {mood: [calm, angry]}\ntimers: {fuse: {lasts: 1}}\nstates:\n  Air: {vars: {spin: no}, states: {Fall: }}\n  A:\n    ";
    assertEquals(
        head + line.replace(slip, meant),
        fixed("a.yaml", head + "‸" + line, "Change to '" + meant + "'"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      transitions: {to: Smashh.Hit} | Smashh.Hit | Smash.Hit
      transitions: {to: Crush.Hit} | Crush.Hit | Moves.Smash.Hit
      transitions: {to: A, when: in(Smashh.Hit)} | Smashh.Hit | Smash.Hit
      transitions: {to: A, when: Smashh.n > 1} | Smashh.n | Smash.n
      transitions: {to: A, when: hurtt.amount > 1} | hurtt.amount | hurt.amount
      transitions: {to: A, when: hurtt.amont > 1} | hurtt.amont | hurt.amount
      transitions: {to: A, when: stopp.left > 1} | stopp | stop
      vars: {hp: max_hpp / 4} | max_hpp | max_hp
      params: {low: max_hpp / 4}~transitions: {to: A, after: low} | max_hpp | max_hp
      params: {max_hp2: max_hpp2}~transitions: {to: A, after: max_hp2} | max_hpp2 | max_hp
      """)
  void theNearestNameIsSuggestedWhereverTheSlipIs(String line, String slip, String meant)
      throws IOException {
    String text =
        """
        params: {max_hp: 8}
        triggers: [{heal: {amount: 0}}, {hurt: {amount: 0}}]
        timers: {stop: {lasts: 1}}
        states:
          Moves:
            states:
              Slash: {vars: {n: 0}, states: {Hit: }}
              Smash: {vars: {n: 0}, states: {Hit: }}
          A:
        """
            + ("    " + line).replace("~", "\n    ");
    assertEquals(
        text.replace(slip, meant),
        fixed("a.yaml", text.replace(slip, "‸" + slip), "Change to '" + meant + "'"));
  }

  @Test
  void whatIsMissingIsDeclaredInTheFilesOwnStyle() throws IOException {
    assertEquals(
        "states:\r\n    A:\r\n        transitions: [{to: B}] # go\r\n    B: {}\r\n",
        fixed(
            "a.yaml",
            "states:\r\n    A:\r\n        transitions: [{to: ‸B}] # go\r\n",
            "Add the state 'B'"));
    assertEquals(
        "triggers: [a, hit]\ntransitions: {on: hit, do: x}\nstates: {A: }",
        fixed(
            "a.yaml",
            "triggers: [a]\ntransitions: {on: ‸hit, do: x}\nstates: {A: }",
            "Declare the trigger 'hit'"));
    assertEquals(
        "vars:\n  hp: 0\nstates:\n  A: {enter: hp -= 1}\n",
        fixed("a.yaml", "states:\n  A: {enter: ‸hp -= 1}\n", "Declare the var 'hp'"));
    assertEquals(
        "{\"timers\": {\"t\": {\"lasts\": \"1s\"}}, \"states\": {\"A\": {\"enter\": \"start(t)\"}}}",
        fixed(
            "a.json",
            "{\"states\": {\"A\": {\"enter\": \"start(‸t)\"}}}",
            "Declare the timer 't'"));
    fixed("a.yaml", "states: {A: {extends: ‸attack}}", "Add the template 'attack'");
    editor.save("m.yaml", "states: {A: {final: true}}\n");
    fixed(
        "m.test.yaml",
        "machine: m.yaml\nscenarios: [{steps: [{send: ‸go}]}]",
        "Declare the trigger 'go' in m.yaml");
    assertEquals("triggers: [go]\nstates: {A: {final: true}}\n", editor.text("m.yaml"));
  }

  @Test
  void aStatesNameGetsTheQuotesThatItNeeds() throws IOException {
    String text = "states: {A: {transitions: {to: %s}}, \"Kick, low\": }";
    assertEquals(
        text.formatted("\"Kick, low\""),
        fixed("a.yaml", text.formatted("Kick low"), "Change to 'Kick, low'"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      hit | hit.force > 1 | {hit: {force: 0}}
      hit: {x: 1} | not hit.force | hit: {x: 1, force: false}
      """)
  void aMissingFieldIsDeclaredWithItsTrigger(String before, String test, String after)
      throws IOException {
    String text = "states: {A: {transitions: {to: A, when: " + test + "}}}\ntriggers:\n  - ";
    assertEquals(text + after, fixed("a.yaml", text + before, "Declare the field 'force'"));
  }

  @Test
  void aWarningIsSilencedByAComment() throws IOException {
    assertEquals(
        "params:\n  # stance-ignore: unused\n  a: 1\nstates: {A: }",
        fixed("a.yaml", "params:\n  ‸a: 1\nstates: {A: }", "Silence unused here"));
    assertEquals(
        "// stance-ignore-file: unused\n{\"params\": {\"a\": 1}, \"states\": {\"A\": {}}}",
        fixed(
            "a.json",
            "{\"params\": {\"‸a\": 1}, \"states\": {\"A\": {}}}",
            "Silence unused in this file"));
  }
}
