package dev.stancefsm.cli.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A rename reaches every file, and changes nothing but the name. */
class RenamingTest extends WithEditor {
  private static final Map<String, String> FILES =
      Map.of(
          "lib.yaml",
              """
          templates:
            attack:
              params: {power: 1, next: "'Idle'"}
              enter: hurt(power)
              transitions: {to: next, after: 1s}
          """,
          "base.yaml",
              """
          extends: lib.yaml
          triggers: [{hit: {damage: 0}}]
          vars:
            health: 3
          initial: Idle
          states:
            Idle:   # resting
              transitions:
                - {to: Moves.Kick, on: hit, do: health -= hit.damage}
                - {to: [Kick, Jab], via: choose, when: 'health < Jab.power'}
            Moves:
              states:
                Kick: {extends: attack, params: {power: 5}}
                Jab: {extends: attack, exit: "log(in(Idle))"}
          """,
          "boss.json",
              """
          {"extends": "base.yaml", "triggers": ["hit"], "vars": {"health": 9},
           "states": {"Idle": null, "Moves": {"states": {"Kick": "removed"}}}}
          """,
          "base.test.yaml",
              """
          machine: base.yaml
          scenarios:
            - params: {Kick.power: 2, Jab.next: Idle}
              steps:
                - {set: {choose: Kick}, vars: {health: 1}, send: hit(2), expect: {in: Kick, that: [health < 1, hit.damage == 2, entered(Kick), exited(Idle)]}}
                - {params: {Jab.power: 3}, reset_params: Kick.power, during: {enter: Idle, send: hit}}
                - {cancel: hit, send: {trigger: hit(1), after: Jab.power}}
          """);

  @BeforeEach
  void saveFiles() throws IOException {
    for (String file : FILES.keySet()) {
      editor.save(file, FILES.get(file));
    }
  }

  private Map<String, Object> renaming(String file, String old, String name) throws IOException {
    Map<String, Object> params =
        editor.type(file, editor.text(file).replaceFirst("\\b" + old + "\\b", "‸" + old));
    params.put("newName", name);
    return params;
  }

  private void assertNoErrors() throws IOException {
    for (String file : FILES.keySet()) {
      editor.type(file, editor.text(file));
      editor
          .published(file)
          .forEach(problem -> assertEquals(2, problem.get("severity").asInt(), problem::toString));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      base.yaml | Idle | ~    formerly: Idle
      base.test.yaml | Kick | , formerly: Kick
      boss.json | health | ~renamed:~  health: other
      base.yaml | hit | ~renamed:~  hit: other
      lib.yaml | power | ~    renamed:~      power: other
      base.yaml | damage | ~renamed:~  hit.damage: hit.other
      lib.yaml | attack |
      """)
  void everyUseFollowsAndSoDoSaves(String from, String old, String forSaves) throws IOException {
    editor.apply(editor.ask("textDocument/rename", renaming(from, old, "other")));
    String added = forSaves == null ? "" : forSaves.replace('~', '\n');
    int additions = 0;
    for (String file : FILES.keySet()) {
      additions += editor.text(file).contains(added) ? 1 : 0;
      assertEquals(
          FILES.get(file).replaceAll("\\b" + old + "\\b", "other"),
          editor.text(file).replace(added, ""));
    }
    assertEquals(added.isEmpty() ? FILES.size() : 1, additions);
    assertNoErrors();
  }

  @ParameterizedTest
  @CsvSource({"Idle, formerly: other", "health, other: health"})
  void goingBackSwapsTheOldNameWithTheNew(String name, String entry) throws IOException {
    editor.apply(editor.ask("textDocument/rename", renaming("base.yaml", name, "other")));
    editor.apply(editor.ask("textDocument/rename", renaming("base.yaml", "other", name)));
    assertTrue(editor.text("base.yaml").contains(entry), editor.text("base.yaml"));
    assertNoErrors();
  }

  private void rename(String old, String name) throws IOException {
    editor.apply(editor.ask("textDocument/rename", renaming("a.yaml", old, name)));
  }

  private static final String PURSE =
      """
      vars: {gold: 1, gems: 2}
      triggers: [{hit: {damage: 0, push: 0}}]
      conditions: {rich: gold > 0}
      states:
        Walk: {transitions: {to: Run, when: rich.time > 1s}}
        Run: {transitions: {to: Walk, on: hit}}
      """;

  @ParameterizedTest
  @CsvSource({"gold, gems", "Walk, Run", "damage, push", "hit, rich"})
  void theOldNameOfAnotherIsRefused(String first, String second) throws IOException {
    editor.save("a.yaml", PURSE);
    rename(first, "copper");
    JsonNode response = editor.request("textDocument/rename", renaming("a.yaml", second, first));
    assertTrue(
        response.at("/error/message").asText().contains("is the old name of"), response::toString);
    rename("copper", "tin");
    rename("tin", first);
    assertFalse(editor.text("a.yaml").matches("(?s).*(copper|tin): (hit.)?(copper|tin).*"));
  }

  @Test
  void anOldNameThatOnlyAVariantHasIsRefused() throws IOException {
    editor.save("a.yaml", PURSE);
    editor.save("v.yaml", "extends: a.yaml\nvars: {tin: 0}\nrenamed: {lead: tin}\n");
    JsonNode response = editor.request("textDocument/rename", renaming("a.yaml", "gold", "lead"));
    assertTrue(response.at("/error/message").asText().startsWith("In v.yaml"), response::toString);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rich", "damage", "hit damage", "damage hit"})
  void aSaveLosesNothingByRenames(String names) throws IOException {
    editor.save("a.yaml", PURSE);
    StateMachine<Object> before = saved();
    before.prepare("hit").with("damage", 7654).after(9).send();
    before.tick();
    for (String name : names.split(" ", -1)) {
      rename(name, name + "2");
    }
    editor.save("a.yaml", editor.text("a.yaml"));
    StateMachine<Object> after = saved();
    assertEquals(List.of(), after.load(before.save()));
    assertTrue(after.save().contains("7654"), after::save);
  }

  private StateMachine<Object> saved() {
    return Definition.load(editor.root.resolve("a.yaml"), Registry.builder().build())
        .start(this, 1);
  }

  @Test
  void itReachesJsoncAndIgnoresANamesakeElsewhere() throws IOException {
    editor.save("v.jsonc", "// Tough\n{\"extends\": \"base.yaml\", \"vars\": {\"health\": 9}}");
    editor.save("other/base.yaml", "extends: ../lib.yaml\nstates: {A: }\n");
    editor.save("other/v.yaml", "extends: base.yaml\nenter: health = (\n");
    editor.apply(editor.ask("textDocument/rename", renaming("base.yaml", "health", "hp")));
    assertTrue(editor.text("v.jsonc").contains("\"hp\": 9"));
    assertTrue(editor.text("other/v.yaml").contains("health"));
  }

  @Test
  void itFindsTheOneOfManyUsersThatDeclaresAName() throws IOException {
    editor.save("a.yaml", "enter: log(luck)\nstates: {A: }\n" + "#".repeat(Workspace.AT_ONCE));
    editor.save("v1.yaml", "extends: a.yaml\n");
    editor.save("v2.yaml", "extends: a.yaml\nparams: {luck: 1}\n");
    rename("luck", "fate");
    assertTrue(editor.text("v2.yaml").contains("{fate: 1}"));
  }

  @Test
  void anOddNameIsQuotedAndCommentsAndTextStay() throws IOException {
    editor.type(
        "a.yaml",
        "# A\nstates:\n  A: {formerly: Z, description: A, transitions: {to: A, when: in(A), do: say('A')}}\n");
    Map<String, Object> params = editor.at("a.yaml", 14);
    params.put("newName", "Wall Run");
    editor.apply(editor.ask("textDocument/rename", params));
    assertEquals(
        "# A\nstates:\n  Wall Run: {formerly: [Z, A], description: A, transitions: {to: Wall Run, when: in('Wall Run'), do: say('A')}}\n",
        editor.text("a.yaml"));
  }

  @ParameterizedTest
  @CsvSource({
    "Kick, Jab, base.yaml would have an error on line 14",
    "health, two words, cannot be a name",
    "Idle, previous, cannot be called",
    "choose, pick, the game's",
    "health, power, already means"
  })
  void aRenameThatWouldDoHarmIsRefused(String old, String name, String why) throws IOException {
    editor.save("lib.yaml", FILES.get("lib.yaml").replace("(power", "(power + health"));
    JsonNode response = editor.request("textDocument/rename", renaming("base.yaml", old, name));
    assertTrue(response.at("/error/message").asText().contains(why), response::toString);
  }

  @Test
  void anAliasKeepsItsKeysBesideFormerly() throws IOException {
    editor.save("a.yaml", "states:\n  A: &go {transitions: {to: B}}\n  C: *go\n  B:\n");
    editor.apply(editor.ask("textDocument/rename", renaming("a.yaml", "C", "D")));
    editor.apply(editor.ask("textDocument/rename", renaming("a.yaml", "B", "E")));
    assertEquals(
        "states:\n  A: &go {transitions: {to: E}}\n  D: {<<: *go, formerly: C}\n  E:\n    formerly: B\n",
        editor.text("a.yaml"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "...\n"})
  void renamedFollowsTheWholeOfALongTextAndStaysInTheDocument(String end) throws IOException {
    String text = "vars: {hp: 1}\nstates: {A: }\ndescription: |\n  One\n\n  # of many\n";
    editor.save("a.yaml", text + end);
    editor.apply(editor.ask("textDocument/rename", renaming("a.yaml", "hp", "life")));
    assertEquals(
        text.replace("hp", "life") + "renamed:\n  hp: life\n" + end, editor.text("a.yaml"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"enter: health = (", "entre: health = 1", "stats: {A: {exit: health = 1}}"})
  void aRenameThatAnErrorWouldLeaveHalfDoneIsRefused(String line) throws IOException {
    editor.save("v.yaml", "extends: base.yaml\n" + line);
    assertTrue(
        editor
            .request("textDocument/rename", renaming("base.yaml", "health", "hp"))
            .at("/error/message")
            .asText()
            .contains("v.yaml:2"));
  }

  @Test
  void aRenameFollowsIntoSheets() throws IOException {
    String yaml =
        """
    variants: kinds.csv
    templates:
      attack: {params: {start_up: 4 ticks, next: Rest}, conditions: {input: false}, transitions: {to: next, after: start_up}}
    states:
      Rest: {transitions: [{each: move, to: it, when: it.input}, {to: Low, when: crouch}]}
      Moves: {table: {file: moves.csv, extends: attack}}
    """;
    editor.save("boxer.yaml", yaml);
    editor.save(
        "moves.csv",
        "move,tags,Start Up (frames),input,next\r\nLow,move,,tap,High\r\nHigh,move,,in(Low),\r\n");
    editor.save("kinds.csv", "kind,Low.start up\nSlow,9\n");
    editor.apply(editor.ask("textDocument/rename", renaming("boxer.yaml", "start_up", "wind_up")));
    editor.apply(editor.ask("textDocument/rename", renaming("boxer.yaml", "input", "command")));
    Map<String, Object> row = renaming("boxer.yaml", "Low", "Sweep");
    assertEquals(1, editor.ask("textDocument/definition", row).at("/0/range/start/line").asInt());
    editor.apply(editor.ask("textDocument/rename", row));
    assertEquals(
        "move,tags,wind_up (frames),command,next,formerly\r\nSweep,move,,tap,High,Low\r\nHigh,move,,in(Sweep),\r\n",
        editor.text("moves.csv"));
    assertEquals("kind,Sweep.wind_up\nSlow,9\n", editor.text("kinds.csv"));
    assertTrue(
        editor.text("boxer.yaml").contains("{each: move, to: it, when: it.command}, {to: Sweep,"));
  }

  @Test
  void anEditorThatCanAskIsToldToAskAboutFormerly() throws IOException {
    editor.close();
    editor =
        new FakeEditor(
            folder,
            Map.of(
                "workspace",
                Map.of(
                    "workspaceEdit",
                    Map.of("documentChanges", true, "changeAnnotationSupport", Map.of()))));
    JsonNode edit = editor.ask("textDocument/rename", renaming("base.yaml", "Kick", "Punt"));
    assertEquals(
        List.of("formerly: Kick, "),
        edit.findParents("annotationId").stream()
            .map(each -> each.get("newText").asText())
            .toList(),
        edit::toString);
    assertTrue(edit.at("/changeAnnotations/saves/needsConfirmation").asBoolean());
  }
}
