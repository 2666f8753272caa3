package dev.stancefsm.cli.minimize;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.tools.check.Checked;
import dev.stancefsm.internal.tools.check.FickleGame;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class MinimizedTest {
  private static Minimized of(String text) {
    return Minimized.of(Checked.machine(text));
  }

  @Test
  void keepsApartStatesWhoseClocksDiffer() {
    String text =
        """
        states:
          Pick: {transitions: [{to: Slow, when: a}, {to: Fast, when: b}]}
          Slow: {time_scale: 0.5, tick: move(dt)}
          Fast: {time_scale: %s, tick: move(dt)}
        """;
    assertEquals(3, of(text.formatted("2")).states());
    assertEquals(List.of("merged 'Fast' into 'Slow'"), of(text.formatted("0.5")).notes());
    assertTrue(of(text.formatted("0.5")).text().contains("time_scale: 0.5"));
  }

  @Test
  void keepsApartAFinalStateThatEndsAnOuterSearch() {
    String text =
        """
        transitions: [{to: Lost, when: a, reenter: true}, {when: b, do: chime}]
        states:
          Play: {transitions: {to: Won, when: c}}
          Won: {final: true}
          Lost: {final: true}
        """;
    assertEquals(List.of(), of(text).notes());
  }

  @Test
  void keepsADeadTransitionThatMakesASendWait() {
    String text =
        """
        triggers: [hit]
        timers: {stop: {start: hurt, lasts: 4 ticks}}
        transitions: {when: hit, do: flash}
        states:
          Guard: {paused: %s, transitions: {when: hit and false, do: block}}
        """;
    assertEquals(List.of(), of(text.formatted("stop")).notes());
    assertEquals(1, of(text.formatted("stop and cold")).notes().size());
  }

  @Test
  void mergesTwinsAndDropsWhatCannotHappen() {
    Minimized result =
        of(
            """
            params: {speed: 6}
            conditions: {still: not moving}
            initial: Idle
            states:
              Run:
                tick: move(speed, 0)
                transitions: [{to: Idle, when: still}, {to: RunOnSlope, when: again}]
              Idle:
                transitions:
                  - {to: RunOnSlope, when: slope}
                  - {to: Run, when: moving}
                  - {to: Lost, when: slope and moving}
              RunOnSlope:
                tick: move(speed, 0)
                transitions: [{to: Idle, when: still}, {to: Run, when: again}]
              Lost:
            """);
    assertEquals(
        """
        machine: test
        tick_rate: 60

        params:
          speed: 6

        conditions:
          still: not moving
        initial: Idle

        states:
          Run:
            formerly: [RunOnSlope]
            tick: move(speed, 0)
            transitions:
              - {to: Idle, when: still}
              - {to: Run, when: again}
          Idle:
            transitions:
              - {to: Run, when: slope}
              - {to: Run, when: moving}
        """,
        result.text());
    assertEquals(
        List.of(
            "merged 'RunOnSlope' into 'Run'",
            "dropped the transition at test.yaml:12:9, which is never taken",
            "dropped 'Lost', which is unreachable"),
        result.notes());
  }

  @Test
  void twinsThatHandOverMergeOnlyIfNoTickIsSkipped() {
    String twins =
        """
        states:
          Run: {tick: move, transitions: [{to: Done, when: goal}, {to: Climb, when: slope}]}
          Climb: {tick: move, transitions: [{to: Done, when: goal}, {to: Run, when: not slope}]}
          Done:
        """;
    assertEquals(List.of("merged 'Climb' into 'Run'"), of("tick_on_enter: true\n" + twins).notes());
    assertEquals(3, of(twins).states());
    assertTrue(of(twins).notes().get(0).startsWith("kept 'Run', 'Climb' apart"));
  }

  @Test
  void anUnreachableStateThatAConditionNamesStaysEmpty() {
    Minimized result = of("tick: show(in(B))\nstates: {A: , B: {enter: x}}");
    assertTrue(result.text().endsWith("  A:\n  B:\n"), result.text());
  }

  @Test
  void aTargetIsNotRenamedToWhatASiblingWouldHide() {
    String text =
        """
        states:
          P:
            states:
              X: {transitions: [{to: B, when: b}, {to: A, when: a}]}
              A: {enter: inner}
          Q: {transitions: [{to: P, when: c}, {to: A, when: a}]}
          A: {enter: outer}
          B: {enter: outer}
        initial: Q
        """;
    Model result = Checked.machine(of(text).text());
    StateDef target = result.transitions().get(0).targets().get(0);
    assertEquals("outer", ExprText.of(target.behaviour().enter().get(0)));
  }

  @Test
  void oddNamesAndTextSurvive() throws IOException {
    ObjectMapper json = new ObjectMapper();
    for (String odd :
        List.of(
            "Wall Run",
            "a: b",
            "a #b",
            "- x",
            "null",
            "~",
            "<<",
            "[x]",
            "a,b",
            "it's",
            "\"q\"",
            " pad ",
            "*x",
            "&x",
            "!x",
            "010",
            "yes",
            "a\nb",
            "a\tb",
            "a\\b",
            "é\u2028😀",
            "\u00a0",
            "?",
            "x".repeat(1200))) {
      String name = json.writeValueAsString(odd);
      String literal =
          json.writeValueAsString("say(" + Value.of(odd) + ", in(" + Value.of(odd) + "))");
      String text =
          """
          {"machine": %1$s, "description": %1$s, "params": {"p": %3$s},
           "states": {"A": {"transitions": {"to": %1$s, "do": %2$s, "description": %1$s}},
                      %1$s: {"tags": [%1$s], "enter": %2$s}}}
          """
              .formatted(name, literal, json.writeValueAsString("x" + odd));
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      Compilation compilation =
          Compiler.compile("odd.json", file -> new ByteArrayInputStream(bytes), Map.of(), null);
      Model before = compilation.model();
      Minimized result = Minimized.of(Objects.requireNonNull(before, odd + compilation.problems()));
      Model after = Checked.machine(result.text());
      StateDef state = after.transitions().get(0).targets().get(0);
      assertEquals(
          List.of(odd, odd, odd),
          List.of(after.name(), state.name(), state.traits().tags().get(0)));
      assertEquals(before.params().get(0).value(), after.params().get(0).value());
      assertEquals(
          ExprText.of(before.transitions().get(0).actions().get(0)),
          ExprText.of(state.behaviour().enter().get(0)));
      assertEquals(result.text(), Minimized.of(after).text());
    }
  }

  @Test
  void twoLongChainsBecomeOne() {
    StringBuilder text =
        new StringBuilder(
            "states:\n  Start: {transitions: [{to: A0, when: a}, {to: B0, when: b}]}\n");
    for (String chain : List.of("A", "B")) {
      for (int i = 0; i < 4000; i++) {
        text.append(
            "  " + chain + i + ": {transitions: {to: " + chain + (i + 1) + ", when: go}}\n");
      }
      text.append("  " + chain + "4000: {final: true}\n");
    }
    assertEquals(4002, of(text.toString()).states());
  }

  @Test
  void aSaveInsideAMergedStateOpensInItsCounterpart() {
    String text =
        """
   triggers: [go, hit]
   vars: {n: 0}
   renamed: {count: n}
   states:
     Fight:
       history: deep
       transitions: {to: Menu, when: hit}
       states:
         Idle: {transitions: [{to: Sword, when: n > 0}, {to: Axe}]}
         Sword:
           states:
             Windup: {enter: note(1), transitions: {to: Slash, when: go}}
             Slash: {enter: note(2), transitions: {to: Windup, when: go}}
         Axe:
           formerly: Hatchet
           states:
             Slash: {enter: note(1), transitions: {to: Chop, when: go}}
             Chop: {enter: note(2), transitions: {to: Slash, when: go}}
     Menu: {transitions: {to: previous, when: go}}
   """;
    Registry<FickleGame> registry = FickleGame.registry(false);
    Definition<FickleGame> result =
        Objects.requireNonNull(FickleGame.load(of(text).text(), registry));
    assertEquals(Map.of("count", "n"), Checked.machine(of(text).text()).renamed());
    for (String version :
        List.of(text, text.replace("formerly: Hatchet", "").replace("Axe", "Hatchet"))) {
      StateMachine<FickleGame> old =
          Objects.requireNonNull(FickleGame.load(version, registry)).start(new FickleGame(0));
      StateMachine<FickleGame> loaded = result.create(new FickleGame(0));
      old.tick();
      assertEquals(List.of(), loaded.load(old.save()));
      assertTrue(loaded.isIn("Sword.Windup"));
      old.send("go");
      old.tick();
      assertEquals(List.of(), loaded.load(old.save()));
      assertTrue(loaded.isIn("Sword.Slash"));
      assertEquals(List.of(), loaded.context().notes);
      old.send("hit");
      old.tick();
      assertEquals(List.of(), loaded.load(old.save()));
      loaded.send("go");
      loaded.tick();
      assertTrue(loaded.isIn("Sword.Slash"));
    }
  }

  @Test
  void statesThatDeclareNamesStayApartAndKeepThem() {
    Minimized result =
        of(
            """
   templates:
     attack:
       params: {then: Idle}
       triggers: [swing]
       timers: {cooldown: {start: true, lasts: 1s}}
       transitions: {to: then, after: 1s}
   states:
     Idle: {transitions: [{to: Kick, when: swing and not Spare.cooldown}, {to: Punch, when: b}]}
     Kick: {extends: attack}
     Punch: {extends: attack}
     Spare: {extends: attack}
   """);
    assertEquals(
        List.of("emptied 'Spare', which is unreachable, but is named or declares names"),
        result.notes());
    assertEquals(3, Checked.machine(result.text()).timers().size());
  }

  @Test
  void aDeadTransitionStaysIfItPartsWeightsOrIsAWayBack() {
    assertEquals(
        List.of(),
        of("""
   states:
     A: {transitions: [{to: B, weight: 1, when: a}, {to: B, when: false}, {to: A, weight: 1}]}
     B: {transitions: {to: back, when: false}}
   """)
            .notes());
  }

  @Test
  void refusesToDropTheOnlyUseOfWhatASensorIsRunFor() {
    Catalog game = FickleGame.catalog(FickleGame.registry(true));
    Model machine =
        Checked.machine("states: {A: , Lost: {tick: {when: b.began, do: note(1)}}}", game);
    assertTrue(
        String.valueOf(Minimized.of(machine).fault(machine, game)).contains("other sensors"));
  }

  @Test
  void refusesToEndTheDeliveryOfATriggerThatAnotherDeliveryConsumes() {
    String text =
        """
        triggers: [block, hit]
        states:
          A: {transitions: [{on: block, do: consume(hit)}, {when: hit, do: ouch}]}
          Lost: {transitions: {on: hit, do: ouch}}
        """;
    assertTrue(String.valueOf(of(text).fault(Checked.machine(text), null)).contains("consume hit"));
    for (String harmless :
        List.of(
            text.replace("on: block", "when: block"),
            text.replace("hit]", "hit: {force: 0}]"),
            text.replace("consume(hit)", "ouch"))) {
      assertNull(of(harmless).fault(Checked.machine(harmless), null), harmless);
    }
  }

  @Test
  void aFieldIsNotTakenForTheParamOfAStateWithItsTriggersName() {
    String text =
        """
        triggers: [hit: {damage: 0}]
        states:
          hit:
            params: {damage: 1}
            transitions: {on: hit, when: hit.damage > 5 and damage < 3, do: ouch}
        """;
    assertEquals(List.of(), of(text).notes());
  }
}
