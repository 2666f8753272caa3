package dev.stancefsm.internal.document;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.text.Source;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ParamEditsTest {
  private static final Source BASE = new Source("base.yaml", "params: {a: 1, b: 1}\nstates: {A: }");

  static Stream<Arguments> edits() {
    return Stream.of(
        arguments(
            "params:\r\n  a:   150 ms  # why\r\n", "90 ms", "params:\r\n  a:   90 ms  # why\r\n"),
        arguments("params: {a: 1, c: 2}", "min(3, 4)", "params: {a: \"min(3, 4)\", c: 2}"),
        arguments("params: {a: 1}", "-2.5", "params: {a: -2.5}"),
        arguments("params: {a: 'x'}", "it's", "params: {a: 'it''s'}"),
        arguments("params: {a: \"1s\"}", "2s", "params: {a: \"2s\"}"),
        arguments("params:\n  a: x\n", "x: #1", "params:\n  a: \"x: #1\"\n"),
        arguments("params:\n  a: yes\n", "no", "params:\n  a: no\n"),
        arguments("params:\n  a: &unused 1\n", "2", "params:\n  a: &unused 2\n"),
        arguments(
            "# \uD83D\uDE00\nparams: {c: \uD835\uDC00, a: 1}",
            "2",
            "# \uD83D\uDE00\nparams: {c: \uD835\uDC00, a: 2}"),
        arguments(
            "extends: base.yaml # b\r\n", "2", "extends: base.yaml # b\r\nparams:\r\n  a: 2\r\n"),
        arguments(
            "extends: base.yaml\nPARAMS: # own\n    # about b\n    b: 3\n",
            "2",
            "extends: base.yaml\nPARAMS: # own\n    # about b\n    b: 3\n    a: 2\n"),
        arguments(
            "extends: base.yaml\nparams: {b: 3}", "2", "extends: base.yaml\nparams: {b: 3, a: 2}"),
        arguments(
            "extends: base.yaml\nparams:\n  a: # same\n",
            "2",
            "extends: base.yaml\nparams:\n  a: 2 # same\n"),
        arguments("extends: base.yaml\nparams: {a: ~}", "2", "extends: base.yaml\nparams: {a: 2}"),
        arguments("extends: base.yaml\nparams: {}", "2", "extends: base.yaml\nparams: {a: 2}"),
        arguments("extends: base.yaml\nparams:", "2", "extends: base.yaml\nparams:\n  a: 2"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void onlyTheValueChanges(String before, String value, String after) {
    assertEquals(after, edit("m.yaml", before, value));
  }

  static Stream<Arguments> editsOfAUse() {
    String inBase = "extends: moves.yaml\n";
    String own = "extends: attacks.yaml\nstates:\n";
    return Stream.of(
        arguments(
            own + "  Kick: {extends: attack} # k\n",
            own + "  Kick: {extends: attack, params: {damage: 50}} # k\n"),
        arguments(
            own + "  Kick: {extends: attack, params: {damage: 45}}\n  Jab: {extends: attack}",
            own + "  Kick: {extends: attack, params: {damage: 50}}\n  Jab: {extends: attack}"),
        arguments(
            own + "  Kick: {extends: [attack], params: }",
            own + "  Kick: {extends: [attack], params: {damage: 50} }"),
        arguments(
            own + "  Kick:\n    extends: attack # k\n    tags: x\n",
            own + "  Kick:\n    extends: attack # k\n    tags: x\n    params:\n      damage: 50\n"),
        arguments(
            own + "  Kick:\n    extends:\n    - attack\n",
            own + "  Kick:\n    extends:\n    - attack\n    params:\n      damage: 50\n"),
        arguments(
            own + "  Kick:\n    extends: [\n      attack, # k\n     ]\n",
            own
                + "  Kick:\n    extends: [\n      attack, # k\n     ]\n    params:\n      damage: 50\n"),
        arguments(
            "templates: {t: {params: {damage: 1}}}\nstates: {Kick: {extends: t}}",
            "templates: {t: {params: {damage: 1}}}\nstates: {Kick: {extends: t, params: {damage: 50}}}"),
        arguments(inBase, inBase + "states:\n  Kick:\n    params:\n      damage: 50\n"),
        arguments(
            inBase + "states:\n   New:\n",
            inBase + "states:\n   New:\n   Kick:\n      params:\n         damage: 50\n"),
        arguments(
            inBase + "states:\n  Kick: # k\n",
            inBase + "states:\n  Kick: # k\n    params:\n      damage: 50\n"),
        arguments(
            inBase + "states:\n  Kick: ~\n",
            inBase + "states:\n  Kick:\n    params:\n      damage: 50\n"),
        arguments(
            inBase + "states: {Kick, New}", inBase + "states: {Kick: {params: {damage: 50}}, New}"),
        arguments(
            inBase + "states:\n  Kick:\n    tags: x\n",
            inBase + "states:\n  Kick:\n    tags: x\n    params:\n      damage: 50\n"));
  }

  @ParameterizedTest
  @MethodSource("editsOfAUse")
  void aUseIsEditedAndNotItsTemplate(String before, String after) {
    assertEquals(after, editUse("m.yaml", before, "Kick.damage"));
  }

  @Test
  void aUseInsideATemplateIsOverriddenInItsOwnState() {
    String own = "extends: attacks.yaml\nstates:\n  A: {extends: both}\n  B: {extends: both";
    assertEquals(
        own + ", layers: {Left: {params: {damage: 50}}}}",
        editUse("m.yaml", own + "}", "B.Left.damage"));
    assertEquals(
        "{\"extends\": \"moves.yaml\", \"states\": {\"Kick\": {\"params\": {\"damage\": 50}}}}",
        editUse("m.json", "{\"extends\": \"moves.yaml\"}", "Kick.damage"));
  }

  @Test
  void aUseThatIsSharedThroughAnAnchorIsLeftAlone() {
    assertThrows(
        EditRefused.class,
        () ->
            editUse(
                "m.yaml",
                "extends: attacks.yaml\nstates: {Kick: &a {extends: attack}, Jab: *a}",
                "Kick.damage"));
  }

  private static String editUse(String name, String text, String param) {
    List<Source> files =
        List.of(
            new Source(name, text),
            new Source(
                "moves.yaml",
                "extends: attacks.yaml\nstates: {Jab: {extends: attack}, Kick: {extends: attack}}"),
            new Source(
                "attacks.yaml",
                "templates:\n  attack: {params: {reach: 1, damage: 30}}\n  both: {layers: {Right: {extends: attack}, Left: {extends: attack}}}"));
    List<Source> edited =
        ParamEdits.apply(new Origin(files, Map.of()), Map.of(param, "50"), Catalog.of(List.of()));
    assertEquals(files.subList(1, 3), edited.subList(1, 3));
    return edited.get(0).text();
  }

  @Test
  void inheritedParamsAreAddedInTheBasesOrder() {
    List<Source> files = List.of(new Source("m.yaml", "extends: base.yaml\n"), BASE);
    assertEquals(
        "extends: base.yaml\nparams:\n  a: 2\n  b: 3\n",
        ParamEdits.apply(
                new Origin(files, Map.of()), Map.of("a", "2", "b", "3"), Catalog.of(List.of()))
            .get(0)
            .text());
  }

  @Test
  void jsonStaysJson() {
    assertEquals("{\"params\": {\"a\": 2.5}}", edit("m.json", "{\"params\": {\"a\": 1}}", "2.5"));
    assertEquals("{\"params\": {\"a\": \"2s\"}}", edit("m.json", "{\"params\": {\"a\": 1}}", "2s"));
    assertEquals(
        "{\n  \"extends\": \"base.yaml\",\n  \"params\": {\"a\": 2}\n}",
        edit("m.json", "{\n  \"extends\": \"base.yaml\"\n}", "2"));
  }

  @Test
  void aValueThatIsSharedThroughAnAnchorIsLeftAlone() {
    assertThrows(EditRefused.class, () -> edit("m.yaml", "params: {a: &x 1, c: *x}", "2"));
    assertThrows(EditRefused.class, () -> edit("m.yaml", "params: {a: &x 1}\nvars: {v: *x}", "2"));
  }

  private static String edit(String name, String text, String value) {
    List<Source> edited =
        ParamEdits.apply(
            new Origin(List.of(new Source(name, text), BASE), Map.of()),
            Map.of("a", value),
            Catalog.of(List.of()));
    assertEquals(BASE, edited.get(1));
    return edited.get(0).text();
  }
}
