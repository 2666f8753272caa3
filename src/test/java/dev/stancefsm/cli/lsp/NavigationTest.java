package dev.stancefsm.cli.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hover, definitions, references, the outline and colours. */
class NavigationTest extends WithEditor {
  private static final String BASE =
      """
      params: {coyote: 0.1s, wait: 0.5}
      conditions: {ready: grounded and speed > 1}
      templates:
        attack: {params: {damage: 1}, enter: impulse(damage)}
      states:
        Idle: {transitions: {to: Kick, after: wait, when: ready}}
        Kick: {extends: attack, params: {damage: 5}}
      """;

  @BeforeEach
  void saveBase() throws IOException {
    editor.save("base.yaml", BASE);
    editor.save("game.manifest.json", MANIFEST);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      transitions: {to: Idle, after: coy‸ote} | param coyote = 0.1s (6 ticks)~From base.yaml:1. | base.yaml:1 coyote
      params: {wa‸it: 1} | param wait = 1 (60 ticks)~Laid over the one from base.yaml:1. | base.yaml:1 wait
      transitions: {to: Idle, when: rea‸dy} | condition ready = grounded and speed > 1~From base.yaml:2. | base.yaml:2 ready
      transitions: {to: "Id‸le"} | state Idle~From base.yaml:6. | base.yaml:6 Idle
      enter: impulse(Ki‸ck.damage) | state Kick~From base.yaml:7. | base.yaml:7 Kick
      enter: impulse(Kick.dam‸age) | param Kick.damage = 5~From base.yaml:7. | base.yaml:7 damage
      enter: imp‸ulse(1) | action impulse(number)~Pushes up.~From game.manifest.json:5. | game.manifest.json:5 impulse
      states: {Jab: {extends: att‸ack}} | template attack~From base.yaml:4. | base.yaml:4 attack
      states: {Jab: {extends: attack, params: {dam‸age: 2}}} | param Jab.damage = 2~Laid over the one from template 'attack' in base.yaml:4. | base.yaml:4 damage
      transitions: {to: Idle, after: 1‸00 ms} | 0.1 s = 6 ticks, at 60 a second |
      """)
  void aNameSaysWhatItIsAndLeadsToItsDeclaration(String line, String hover, String definition)
      throws IOException {
    Map<String, Object> at = editor.type("v.yaml", "extends: base.yaml\n" + line);
    assertEquals(
        hover.replace('~', '\n'),
        editor.ask("textDocument/hover", at).at("/contents/value").asText());
    assertEquals(
        Stream.ofNullable(definition).toList(),
        editor.places(editor.ask("textDocument/definition", at)));
  }

  @Test
  void aBaseLeadsToItsFileAndATemplatesNameToItsOwnDeclaration() throws IOException {
    assertEquals(
        List.of("base.yaml:1 "),
        editor.places(
            editor.ask("textDocument/definition", editor.type("v.yaml", "extends: ba‸se.yaml"))));
    assertEquals(
        List.of("base.yaml:4 damage"),
        editor.places(
            editor.ask(
                "textDocument/definition",
                editor.type("base.yaml", BASE.replace("(damage", "(‸damage")))));
  }

  @Test
  void referencesReachClosedVariantsAndScenariosButNoStranger() throws IOException {
    editor.save("v.yaml", "extends: base.yaml\nstates: {Kick: removed}");
    editor.save("other.yaml", "states: {Kick: }");
    editor.save(
        "base.test.yaml",
        "machine: base.yaml\nscenarios: [{steps: [{expect: {that: not in(Kick)}}]}]");
    assertEquals(
        List.of("base.test.yaml:2 Kick", "base.yaml:6 Kick", "base.yaml:7 Kick", "v.yaml:2 Kick"),
        editor.places(
            editor.ask(
                "textDocument/references",
                editor.type("base.yaml", BASE.replace("to: K", "to: ‸K")))));
  }

  @Test
  void theOutlineNestsEvenWhileABraceIsOpen() throws IOException {
    editor.type(
        "a.yaml", "triggers: [go]\nstates:\n  Air:\n    states: {Fall: {vars: {n: 0\n  Idle:\n");
    JsonNode outline = editor.ask("textDocument/documentSymbol", editor.about("a.yaml"));
    assertEquals(
        List.of("go", "Air", "Idle"),
        List.of(
            outline.at("/0/name").asText(),
            outline.at("/1/name").asText(),
            outline.at("/2/name").asText()));
    assertEquals("n: 0", editor.covered("a.yaml", outline.at("/1/children/0/children/0/range")));
  }

  @Test
  void eachPartOfAnExpressionHasItsColour() throws IOException {
    editor.type(
        "v.yaml",
        "extends: base.yaml\ntransitions: {description: 😀, to: Idle, when: \"not ready.began or speed > wait + 6 ticks\"}");
    JsonNode data =
        editor.ask("textDocument/semanticTokens/full", editor.about("v.yaml")).get("data");
    List<String> tokens = new ArrayList<>();
    int column = 0;
    for (int i = 0; i < data.size(); i += 5) {
      column += data.get(i + 1).asInt();
      tokens.add(
          editor
                  .text("v.yaml")
                  .lines()
                  .toList()
                  .get(1)
                  .substring(column, column + data.get(i + 2).asInt())
              + ":"
              + editor
                  .capabilities
                  .at("/semanticTokensProvider/legend/tokenTypes/" + data.get(i + 3))
                  .asText());
    }
    assertEquals(
        "[Idle:class, not:keyword, ready:macro, began:property, or:keyword, speed:function, >:operator, wait:parameter, +:operator, 6 ticks:number]",
        tokens.toString());
  }
}
