package dev.stancefsm.internal.tools.prove;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.testing.Expect;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The corners in which a proof could be false, each with the verdict that is right. */
class ProverTest {
  private static Verdict prove(String machine, String assume, String rule) {
    return Rules.prove(
            "machine: {" + machine + "}\nassume: {" + assume + "}\nrules: [{" + rule + "}]")
        .get(0);
  }

  /** Returns a machine that goes from A to B by one transition. */
  private static String leading(String names, String transition) {
    return (names == null ? "" : names + ", ")
        + "states: {A: {transitions: {to: B, "
        + transition
        + "}}, B: {}}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          | when: x > 3 and x < 3.0001 | | broken 1
          | when: x > 3 and x * 2 < 6 | | holds
          | when: x * y > 77 and x + y < 18 | | broken 1
          | when: x * y < 0 and x > 0 and y > 0 | | holds
          | when: x < y and y <= x | | holds
          | when: x == 7 | numbers: {x: 0..6} | holds
          | when: x == 700000 | numbers: {x: 0..1000000} | broken 1
          | when: x > 0 and x < 1 | numbers: {x: [-1, 0, 1]} | holds
          | when: x / x != 1 | | broken 1
          | when: p and q | always: not (p and q) | holds
          | when: near(1) and not near(2) | | broken 1
          | when: surface == 'ice' and surface != 'ice' | | holds
          | when: surface != 'ice' and surface != '' | | broken 1
          | when: chance(0.0001) | | broken 1
          | when: chance(0) | | holds
          | when: 'floor(random(0, 3)) == 3' | | holds
          | after: 'random(1, 2)' | | broken 60
          | after: 100s | | broken 6000
          | after: 1 / 0 | | holds
          time_scale: 1 / 3 | after: 2 ticks | | broken 6
          time_scale: pace | after: 1s | numbers: {pace: [0, 0.5, 4]} | broken 15
          vars: {n: 0}, tick: n += 1 | when: n == 2000 | | broken 2000
          vars: {n: 0}, tick: n += 0.1 | when: n == 0.3 | | holds
          vars: {n: 0}, tick: n += 2 | when: n == 7 | | holds
          vars: {n: 0}, tick: n = x | when: n == 7 and x == 8 | steady: all | holds
          vars: {alarm: false} | when: alarm | | broken 1
          vars: {alarm: false} | when: alarm | written: [] | holds
          vars: {mood: [calm, wild]} | when: mood == 'wild' | | broken 1
          triggers: [a, b] | when: a and b | sends: 1 | holds
          triggers: [a, b] | when: a and b | sent: a | holds
          triggers: [a], exit: send(a) | when: a | | holds
          triggers: [a], exit: send(a) | when: a | sent: a | broken 1
          triggers: [{hit: {kind: [plain, ice]}}] | when: not hit and hit.kind == 'ice' | | broken 2
          triggers: [a], timers: {t: {start: [a, a, a], within: 1 tick, lasts: 1s}} | when: t | | holds
          triggers: [a], timers: {t: {start: [a, a, a], within: 2 ticks, lasts: 1s}} | when: t | | broken 3
          """)
  void findsJustTheWaysToAState(String names, String transition, String assume, String verdict) {
    assertEquals(
        verdict,
        Rules.brief(
            prove(leading(names, transition), assume == null ? "" : assume, "never: in(B)")));
  }

  @Test
  void saysWhenAnAnswerChangesInMidTick() {
    String machine = leading(null, "when: grounded, do: leap");
    Verdict verdict = prove(machine, "", "never: did(leap) and not grounded");
    assertEquals("broken 1", Rules.brief(verdict));
    Expect.contains(
        verdict.notes().toString(),
        "In tick 1, grounded changes to false as the action leap runs",
        "'steady: [grounded]'");
    assertEquals(
        "holds",
        Rules.brief(prove(machine, "steady: grounded", "never: did(leap) and not grounded")));
  }

  @Test
  void aSwitcherAndAWeightMayPickAnyThatTakePart() {
    String states = ", B: {}, C: {}, D: {}}";
    assertEquals(
        "holds 1",
        Rules.brief(
            prove(
                "states: {A: {transitions: {to: [B, C], via: pick}}" + states,
                "",
                "can_happen: in(C)")));
    String weighed =
        "states: {A: {transitions: [{to: B, weight: 9999}, {to: C, weight: 1}, {to: D, weight: 0}]}"
            + states;
    Verdict rare = prove(weighed, "", "can_happen: in(C)");
    Expect.contains(rare.notes().toString(), "with the seed " + rare.play().seed());
    assertEquals("broken", Rules.brief(prove(weighed, "", "can_happen: in(D)")));
  }

  @Test
  void sendsPileUpInAFreeze() {
    String machine =
        "vars: {n: 0}, triggers: [hit], timers: {stop: {lasts: 5 ticks}}, paused: stop, tick: n = 0,"
            + " transitions: {on: hit, do: [n += 1, start(stop), {when: n >= %d, do: burst}]}, states: {A: {}}";
    assertEquals(
        "broken 7", Rules.brief(prove(machine.formatted(6), "sends: 1", "never: did(burst)")));
    assertEquals(
        "holds", Rules.brief(prove(machine.formatted(7), "sends: 1", "never: did(burst)")));
  }

  @Test
  void aDelayedSendOvertakesTheMachinesOwn() {
    Verdict verdict =
        prove(
            "triggers: [go, ready, poke], states: {A: {transitions: {on: go, to: B, do: send(ready)}},"
                + " B: {transitions: [{on: ready, to: C}, {on: poke, to: D}]}, C: {}, D: {}}",
            "sends: 1",
            "never: in(D)");
    assertEquals("broken 2", Rules.brief(verdict));
    assertEquals(
        List.of("send poke due in 2 ticks", "send go"), verdict.play().ticks().get(1).words());
  }

  @Test
  void aQueueWithNoEndIsUndecided() {
    Verdict verdict =
        prove(
            "triggers: [x], enter: send(x), transitions: {on: x, do: [send(x), send(x)]}, states: {A: {}}",
            "",
            "never: not in(A)");
    assertEquals("undecided", Rules.brief(verdict));
    Expect.contains(
        verdict.notes().toString(),
        "No play of up to 6 ticks breaks it",
        "more sends can be waiting");
  }

  @Test
  void saysWhenARuleIsNeverPutToTheTest() {
    String machine = leading(null, "when: p and not p");
    Expect.contains(
        prove(machine, "", "whenever: in(B), then: in(A), within: 1s").notes().toString(),
        "only because in(B) never happens");
    Expect.contains(
        prove(machine, "always: in(B)", "never: in(A)").notes().toString(),
        "the assumptions allow no play");
    assertEquals(List.of(), prove(machine, "always: in(A)", "after: in(A), never: in(B)").notes());
  }

  @Test
  void aPlayHasNoInputThatItCanDoWithout() {
    Verdict verdict =
        prove(
            "triggers: [a, b, c], states: {A: {transitions: {to: B, when: b and (p or q)}}, B: {transitions: {to: C, after: 3 ticks}}, C: {}}",
            "",
            "never: in(C)");
    assertEquals(2, verdict.play().ticks().stream().mapToInt(tick -> tick.words().size()).sum());
  }

  @Test
  void pastItsEffortItStopsAtTheSamePlaceEachTime() {
    Rule rule =
        Rules.read("machine: {" + leading(null, "after: 60s") + "}\nrules: [{never: in(B)}]")
            .rules()
            .get(0);
    Verdict verdict = new Prover(new Effort(200_000, 1 << 20, percent -> {})).prove(rule);
    assertEquals("undecided", Rules.brief(verdict));
    assertTrue(
        verdict.notes().get(0).matches("No play of up to \\d+ ticks breaks it."),
        verdict.notes()::toString);
    assertEquals(verdict, new Prover(new Effort(200_000, 1 << 20, percent -> {})).prove(rule));
    assertEquals(
        "undecided",
        Rules.brief(new Prover(new Effort(1L << 40, 1 << 12, percent -> {})).prove(rule)));
  }

  @Test
  void paramsAreTheFilesUnderTheRulesOwn() {
    List<Verdict> verdicts =
        Rules.prove(
            "machine: {"
                + leading("params: {wait: 1s}", "after: wait")
                + "}\nparams: {wait: 5 ticks}\nrules: [{never: in(B)}, {never: in(B), params: {wait: 2 ticks}}]");
    assertEquals(List.of("broken 5", "broken 2"), verdicts.stream().map(Rules::brief).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          name: x                                        | this rule says nothing
          after: in(A)                                   | 'after' needs 'never'
          whenever: in(A), then: in(B)                   | 'whenever' needs 'within'
          never: in(A), always: in(B)                    | 'never' does not go with 'always'
          never: in(A), until: in(B)                     | 'until' does not go with 'never'
          nevr: in(A)                                    | Did you mean 'never'
          never: in(C)                                   | 'C'
          never: chance(0.5)                             | random
          whenever: p, then: p, within: 40               | Write 40 ticks or 40s
          whenever: p, then: p, within: 1 / 0            | no play could break
          after: p, never: p, for: 0                     | no play could break
          can_always_reach: p, by: gp                    | Did you mean 'go'
          never: p, assume: {steady: q}                  | nothing that the machine asks
          never: p, assume: {sent: p}                    | 'p' is no trigger
          never: p, assume: {numbers: {p: 0..1}}         | 'p' is no number
          never: p, assume: {numbers: {x: 3..1}}         | as in 0..18
          never: p, assume: {numbers: {x: 0.5..1}}       | as in 0..18
          never: p, assume: {numbers: {x: []}}           | as in 0..18
          never: p, assume: {sends: -1}                  | whole number
          """)
  void aBadRuleIsAnErrorAndIsNotProved(String rule, String message) {
    var file =
        Rules.readAnyway(
            "machine: {"
                + leading("triggers: [go]", "when: go and p and x > 0")
                + "}\nrules: [{"
                + rule
                + "}]");
    Expect.contains(file.problems().toString(), "a.test.yaml:2:", message);
    assertEquals(List.of(List.of(), 1), List.of(file.rules(), file.unplayable()));
  }
}
