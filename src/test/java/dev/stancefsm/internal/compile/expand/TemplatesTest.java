package dev.stancefsm.internal.compile.expand;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.compile.load.Loaded;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.util.List;
import org.junit.jupiter.api.Test;

class TemplatesTest {
  @Test
  void aSharedBaseIsLaidOnceAndMixinsKeepTheirLists() {
    assertEquals(
        "{params: {a: 2, b: 3}, enter: [x, y], exit: [base, p, q], formerly: New}",
        Loaded.files(
                "m.yaml", "extends: [one.yaml, two.yaml]",
                "one.yaml",
                    "{extends: base.yaml, params: {a: 2}, enter: x, exit: [inherited, p], formerly: Old}",
                "two.yaml",
                    "{extends: ./base.yaml, params: {b: 3}, enter: y, exit: [inherited, q], formerly: New}",
                "base.yaml", "{params: {a: 1, b: 1}, enter: base, exit: base}")
            .clean());
  }

  @Test
  void aStatesOwnListReplacesAllOfItsBases() {
    assertEquals(
        "{states: {A: {enter: [x, y], exit: z, tick: [z, x, y]}}}",
        Loaded.yaml(
                """
            templates:
              one: {enter: x, exit: x, tick: x}
              two: {enter: y, exit: y, tick: y}
            states:
              A: {extends: [one, two], exit: z, tick: [z, inherited]}
            """)
            .clean());
  }

  @Test
  void inheritedWaitsForTheTemplateOnlyIfNoFileHasAList() {
    assertEquals(
        "{states: {A: {enter: [t, v], exit: [b, v], tags: [t, u, v]}}}",
        Loaded.files(
                "m.yaml",
                    "{extends: b.yaml, states: {A: {enter: [inherited, v], exit: [inherited, v], extends: [inherited, u], tags: v}}}",
                "b.yaml",
                    "{templates: {t: {enter: t, exit: t, tags: t}, u: {tags: u}}, states: {A: {extends: t, exit: b}}}")
            .clean());
  }

  @Test
  void namesMergeKeyByKeyAndATriggersFieldsToo() {
    assertEquals(
        "{states: {A: {values: {a: 1, b: 3}, timers: {t: {start: [z], within: 1}}, triggers: [{jump: {high: no}}, {hit: {damage: 5, heavy: no}}, {ping: {n: 1}}], tick: [{when: a, do: b, else: c}, d]}}}",
        Loaded.yaml(
                """
            templates:
              t:
                values: {a: 1, b: 2}
                timers: {t: {start: [x, y], within: 1}}
                triggers: [jump, hit: {damage: 0, heavy: no}, ping: {n: 1}]
                tick: {when: a, do: b, else: c}
            states:
              A:
                extends: t
                values: {b: 3}
                timers: {t: {start: [z]}}
                triggers: [ping, {hit: {damage: 5}, jump: {high: no}}]
                tick: [inherited, d]
            """)
            .clean());
  }

  @Test
  void aFileServesAsAStateAndBringsItsTemplates() {
    Loaded loaded =
        Loaded.files(
            "m.yaml",
                "{templates: {mine: {enter: machine}}, states: {First: {extends: its}, G: {extends: p/g.yaml}}}",
            "p/g.yaml",
                """
            {machine: g, format: 1, $schema: s, formerly: F, tick_rate: 60.0,
             templates: {mine: {exit: file}, its: {extends: leaf.json}},
             states: {A: {extends: mine}, B: {extends: its}}}
            """,
            "p/leaf.json", "{\"tick\": \"leaf\"}");
    assertEquals(
        "{states: {First: {tick: leaf}, G: {states: {A: {enter: machine}, B: {tick: leaf}}}}}",
        loaded.clean());
    assertEquals(
        List.of("m.yaml", "p/g.yaml", "p/leaf.json"),
        loaded.document().sources().stream().map(Source::name).toList());
  }

  @Test
  void twoFilesKeepTheirOwnTemplatesOfOneName() {
    assertEquals(
        "{states: {A: {states: {S: {enter: a}}}, B: {states: {S: {enter: b}}}}}",
        Loaded.files(
                "m.yaml", "states: {A: {extends: a.yaml}, B: {extends: b.yaml}}",
                "a.yaml", "{templates: {t: {enter: a}}, states: {S: {extends: t}}}",
                "b.yaml", "{templates: {t: {enter: b}}, states: {S: {extends: t}}}")
            .clean());
  }

  @Test
  void aFileAsAStateMayNotHaveAnotherTickRate() {
    Loaded.files("m.yaml", "states: {A: {extends: a.yaml}}", "a.yaml", "tick_rate: 30")
        .refused(Code.BAD_VALUE, "a.yaml:1:12", "'60'");
    Loaded.files(
            "m.yaml",
            "states: {A: {extends: a.yaml}}",
            "a.yaml",
            "{extends: b.yaml, tick_rate: 60}",
            "b.yaml",
            "tick_rate: 30")
        .clean();
  }

  @Test
  void aMisspeltTemplateGetsASuggestion() {
    Loaded.yaml("templates: {attack: {}}\nstates: {A: {extends: atack}}")
        .refused(Code.UNKNOWN_NAME, ":2:23", "Did you mean 'attack'?");
  }

  @Test
  void cyclesAreRefusedEvenInTemplatesThatNothingUses() {
    Loaded.yaml("templates:\n a: {extends: b}\n b: {extends: a}")
        .refused(Code.CYCLE, ":2:15", "b, a, b");
    Loaded.yaml("templates:\n a: {states: {X: {extends: a}}}")
        .refused(Code.CYCLE, ":2:28", "itself");
    Loaded.yaml("states: {A: {extends: m.yaml}}").refused(Code.CYCLE, ":1:23", "itself");
  }

  @Test
  void aUseMayHoldAnotherUseOfTheSameTemplate() {
    assertEquals(
        "{states: {A: {enter: x, states: {B: {enter: x}}}}}",
        Loaded.yaml(
                "templates: {t: {enter: x}}\nstates: {A: {extends: t, states: {B: {extends: t}}}}")
            .clean());
  }

  @Test
  void expansionStopsAtTheLimits() {
    tower(40, "{states: {A: {extends: NEXT}, B: {extends: NEXT}}}")
        .refused(Code.LIMIT, "", "50000 states");
    tower(2000, "{states: {A: {extends: NEXT}}}").refused(Code.LIMIT, "", "64 levels");
    tower(2000, "{extends: NEXT}").refused(Code.LIMIT, "", "32 bases");
    tower(
            14,
            "{enter: ["
                + "x, ".repeat(500)
                + "x], states: {A: {extends: NEXT}, B: {extends: NEXT}}}")
        .refused(Code.LIMIT, "", "keys and values");
  }

  private static Loaded tower(int levels, String template) {
    StringBuilder text = new StringBuilder("states: {S: {extends: t0}}\ntemplates:\n");
    for (int i = 0; i < levels; i++) {
      text.append("  t" + i + ": " + template.replace("NEXT", "t" + (i + 1)) + "\n");
    }
    return Loaded.yaml(text + "  t" + levels + ":\n");
  }
}
