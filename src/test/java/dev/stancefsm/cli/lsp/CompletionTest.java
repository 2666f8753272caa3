package dev.stancefsm.cli.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is offered at a cursor, mostly in text that is not yet valid. */
class CompletionTest extends WithEditor {
  private static final String MACHINE =
      """
      params: {windup: 0.1s}
      vars: {mood: [calm, angry]}
      triggers: [jump, {hit: {damage: 0, kind: [blunt, sharp]}}]
      timers: {dash: {start: [jump, jump], within: 1s, lasts: 1s}}
      templates:
        attack: {params: {reach: 2, next: Idle}, transitions: {to: next, when: speed > reach}}
      states:
        Air: {tags: aloft, vars: {spins: 0}, states: {Fall: , Wall Run: }}
        Idle:
          vars: {bored: false}
          %s
        Last: {enter: impulse(1), transitions: {to: Idle, when: grounded}}
      """;

  private Map<String, JsonNode> offered(String file, String marked) throws IOException {
    Map<String, JsonNode> items = new LinkedHashMap<>();
    editor
        .ask("textDocument/completion", editor.type(file, marked))
        .forEach(item -> items.put(item.get("label").asText(), item));
    return items;
  }

  private void expect(String file, String marked, String wanted, String unwanted)
      throws IOException {
    Set<String> labels = offered(file, marked).keySet();
    assertTrue(labels.containsAll(List.of(wanted.split(", ", -1))), labels::toString);
    assertFalse(labels.contains(unwanted), labels::toString);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ‸ | enter, transitions | vars
      tra‸ | transitions | to
      transitions: {to: Air, ‸} | when, after | to
      transitions: [{to: Air, wh‸ | when | enter
      transitions: [{to: ‸ | Air, Fall, Last, back | previous
      time_‸ | time_scale | to
      time_scale: 2 * ‸ | windup, speed | did
      transitions:~  - to: Air.F‸ | Fall | Last
      transitions:~- to: Air~  ‸ | when | to
      transitions:~  - ‸ | to, when | states
      transitions: {to: Air, when: "not gr‸ | grounded, bored, windup, Air.spins, hit.damage, state_time | impulse
      transitions:~  when: >~    bored and~    ‸ | grounded | when
      transitions: {to: Air, when: dash.‸} | left, ended | began
      transitions: {to: Air, when: grounded.‸ | began, ended, time | left
      transitions: {to: Air, when: in(Air).‸ | time | began
      transitions: {to: Air, when: hit.‸ | damage | time
      transitions: {to: Air, when: Air.‸ | spins | bored
      transitions: {to: Air, when: in(‸ | Fall, Wall Run | bored
      transitions: {to: Air, when: tagged('‸ | aloft | Air
      transitions: {to: Air, when: mood == '‸ | calm, angry | bored
      transitions: {on: [jump, ‸ | hit | bored
      transitions: {via: ‸ | choose | grounded
      enter: [‸ | impulse, bored, start | grounded
      enter: impulse(min(1, ‸ | speed, windup | impulse
      enter: consume(jump, ‸ | dash, hit | bored
      enter: send(hit(10, '‸')) | blunt, sharp | bored
      enter: send(hit(min(1, abs(2)), ‸ | blunt, bored | calm
      enter: send(hit(‸ | speed | blunt
      params: {then: ‸}~transitions: {to: then} | Air, Last | grounded
      params: {size: ‸} | windup | Air
      enter: {when: bored, ‸} | do, else | impulse
      timers: {t: {start: [jump, ‸ | jump, grounded | lasts
      extends: att‸ | attack | Air
      extends: attack~params: {reach: 1, ‸ | next | reach
      extends: attack~params:~  ‸ | reach, next | windup
      history: ‸ | deep | true
      enter: impulse(1 i‸ | if, else | inherited
      enter: [i‸ | impulse | inherited
      extends: attack~transitions: [‸ | to, inherited | enter
      extends: attack~enter: [inh‸ | inherited | to
      """)
  void aHalfTypedLineGetsWhatBelongsThere(String line, String wanted, String unwanted)
      throws IOException {
    editor.save("game.manifest.json", MANIFEST);
    expect(
        "a.yaml",
        MACHINE.formatted(line.replace("~", "\n    ")).replace("\n", "\r\n"),
        wanted,
        unwanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ‸ | set, send, expect | in
      send: ‸ | jump, hit | mood
      send: {trigger: hit, ‸ | after | jump
      send: hit(1, '‸ | blunt, sharp | calm
      cancel: ‸ | jump, hit | mood
      {set: {‸ | grounded | impulse
      vars: {mood: ‸ | calm | Air
      params: {‸ | windup | mood
      expect: {in: [Idle, ‸ | Fall | jump
      expect: {actions: ‸ | impulse | grounded
      expect: {that: not ‸ | dash, Idle.bored | impulse
      expect: {that: ‸ | did, entered, exited, jump | impulse
      expect: {that: [jump, did(‸ | impulse | grounded
      expect: {that: entered(‸ | Fall, Wall Run | mood
      expect: {that: not exited(Air.‸ | Fall | spins
      """)
  void aScenarioKnowsItsMachine(String line, String wanted, String unwanted) throws IOException {
    editor.save("a.yaml", MACHINE.formatted(""));
    expect(
        "a.test.yaml",
        "machine: a.yaml\nscenarios:\n  - steps:\n      - " + line + "\n",
        wanted,
        unwanted);
  }

  @Test
  void everyKeyOfTheFormatHasAShapeOrIsFreeText() {
    Set<String> free = new TreeSet<>();
    for (Shape map : Shape.values()) {
      for (String key : map.keys()) {
        Node.Scalar word = Node.Scalar.of("", key);
        if (map.under(new Node.Entry(word, word)) == Shape.TEXT) {
          free.add(key);
        }
      }
    }
    assertEquals(
        "[$schema, description, formerly, game, load, machine, measure, name]", free.toString());
  }

  @Test
  void jsonIsCompletedToo() throws IOException {
    String text =
        "{\n  \"states\": {\n    \"A\": {\n      \"transitions\": [{%s\n    },\n    \"B\": {}\n  }\n}\n";
    expect("a.json", text.formatted("\"to\": \"‸"), "A, B", "when");
    assertEquals(
        "\"when\": ",
        offered("a.json", text.formatted("\"to\": \"B\", ‸"))
            .get("when")
            .at("/textEdit/newText")
            .asText());
  }

  @Test
  void aLibrarySeesItsTemplatesNamesAndItsUsersStates() throws IOException {
    editor.save("m.yaml", "extends: lib.yaml\nstates: {Idle: }\n");
    expect(
        "lib.yaml",
        "templates:\n  t:\n    params: {reach: 1}\n    transitions: {when: ‸}\n",
        "reach",
        "Idle");
    expect(
        "lib.yaml",
        "templates:\n  t:\n    states: {Hit: }\n    transitions: {to: ‸\n",
        "Hit, Idle",
        "t (template)");
    expect("v.yaml", "machine: v\nextends: ‸", "m.yaml, lib.yaml", "v.yaml");
  }

  @Test
  void aTemplatesDefaultForATargetIsAState() throws IOException {
    String text = "templates:\n  t: {params: {next: %s}, transitions: {to: next}}\n";
    expect("a.yaml", text.formatted("I‸") + "states: {Idle: }", "Idle", "t (template)");
    editor.save("m.yaml", "extends: lib.yaml\nstates: {Rest: {extends: t}}\n");
    expect("lib.yaml", text.formatted("‸"), "Rest", "Idle");
  }

  @Test
  void anItemReplacesWhatWasTypedAndDescribesTheGamesName() throws IOException {
    editor.save("game.manifest.json", MANIFEST);
    JsonNode impulse = offered("a.yaml", "states: {😀: {enter: imp‸}}").get("impulse");
    assertEquals("action impulse(number)", impulse.get("detail").asText());
    assertEquals("Pushes up.", impulse.get("documentation").asText());
    editor.apply("a.yaml", List.of(impulse.get("textEdit")));
    assertEquals("states: {😀: {enter: impulse}}", editor.text("a.yaml"));
  }
}
