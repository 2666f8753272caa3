package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A state's own names, named values, listed words and choices, as a game meets them. */
class OwnNamesTest {
  private static final String YAML =
      """
      machine: fighter
      triggers: [kick]
      states:
        Combat:
          states:
            Kick:
              params: {damage: 5, heavy: no, sound: "'thud' if heavy else 'tap'"}
              vars: {uses: 0, side: [left, right]}
              timers: {cooldown: {lasts: 1s}}
              enter: [uses += 1, start(cooldown), show(damage), play(sound)]
              transitions: {to: Kick, when: kick, after: "random(0, damage / 1000)"}
      """;

  private final StateMachine<Player> machine = Player.start(YAML);

  private static void refused(String yaml, String... words) {
    Expect.thrown(DefinitionException.class, () -> Player.load(yaml), words);
  }

  @Test
  void javaReachesThemByAnyReferenceToTheirState() {
    machine.setParam("Kick.damage", 9);
    machine.setParam("Combat.Kick.heavy", true);
    machine.set("Kick.side", "right");
    Player.press(machine, "kick");
    assertEquals(List.of("5.0", "tap", "9.0", "thud"), machine.context().log);
    assertEquals(
        List.of(2.0, 1.0, "right", 5.0),
        List.of(
            machine.getNumber("Kick.uses"),
            machine.timeLeft("Kick.cooldown"),
            machine.getText(machine.definition().variable("Combat.Kick.side")),
            machine.definition().numberParam("Kick.damage")));
    Expect.thrown(
        IllegalArgumentException.class,
        () -> machine.set("Kick.side", "rihgt"),
        "Did you mean 'right'");
    Expect.thrown(
        IllegalArgumentException.class, () -> machine.getNumber("uses"), "Combat.Kick.uses");
  }

  @Test
  void theyFollowTheirStateThroughARenameAndWordsTheirPlaces() {
    machine.setParam("Kick.damage", 9);
    machine.set("Kick.side", "right");
    String edited =
        YAML.replace("Kick:", "Boot:\n        formerly: Kick\n        renamed: {uses: count}")
            .replace("uses: 0", "count: 0")
            .replace("uses +=", "count +=")
            .replace("to: Kick", "to: Boot")
            .replace("[left, right]", "[right, both]");
    StateMachine<Player> loaded = Player.load(edited).create(new Player());
    assertEquals(List.of(), loaded.load(machine.save()));
    assertEquals(
        List.of(1.0, 9.0, 1.0, "right"),
        List.of(
            loaded.getNumber("Boot.count"),
            loaded.numberParam("Boot.damage"),
            loaded.timeLeft("Boot.cooldown"),
            loaded.getText("Kick.side")));
    List<Loss> losses = machine.migrate(Player.load(YAML.replace("right", "both")));
    Expect.contains(losses.toString(), "'Combat.Kick.side' was 'right', but no longer lists");
  }

  @Test
  void aParamThatDecidesATargetIsTheDefinitions() {
    StateMachine<Player> pinned =
        Player.start(
            "params: {hard: no, next: \"'B' if hard else 'C'\"}\nstates: {A: {transitions: {to: next}}, B: , C: }");
    Expect.thrown(
        IllegalArgumentException.class, () -> pinned.setParam("hard", true), "decides a target");
    pinned.migrate(pinned.definition().withParams(Map.of("hard", "yes")));
    pinned.tick();
    assertTrue(pinned.isIn("B"));
  }

  @Test
  void aTimerOfAnInactiveStateSeesNoTimeInIt() {
    StateMachine<Player> outside =
        Player.start(
            "states: {A: {tick: start(B.t)}, B: {timers: {t: {lasts: state_time + 2 ticks}}}}");
    Player.tick(outside, 9);
    assertEquals(2, outside.ticksLeft("B.t"));
  }

  @Test
  void valuesThatDoubleAtEachLevelLoadAndAreRight() {
    StringBuilder yaml =
        new StringBuilder("enter: show(min(v13, 1e9))\nvalues:\n  v0: vertical_speed + 1\n");
    for (int i = 1; i <= 13; i++) {
      yaml.append("  v%d: v%d + v%d\n".formatted(i, i - 1, i - 1));
    }
    assertEquals(List.of("8192.0"), Player.start(yaml.toString()).context().log);
  }

  @Test
  void ifAndElseAreStillNames() {
    assertEquals(
        List.of("2.0"),
        Player.start("params: {if: 2, else: yes}\nenter: show(if if else else 3)").context().log);
  }

  @Test
  void mistakesAreRefusedAtLoad() {
    String mood = "vars: {mood: [calm, cross], other: [calm, glad]}\n";
    refused(
        mood + "enter: mood = 'crass'", "'crass' is not one of the words", "Did you mean 'cross'");
    refused(mood + "enter: mood = other", "'glad' is not one of the words");
    refused(
        mood + "enter: {when: \"('calm' if grounded else 'sad') == mood\", do: meddle}",
        "'sad' is not one");
    refused("vars: {mood: []}", "lists no words");
    refused("values: {up: grounded}", "Move it to 'conditions'");
    refused("values: {a: b + 1, b: a}", "depends on itself");
    refused("values: {a: 'random(0, 1)'}", "cannot draw");
    refused("enter: show(1 if grounded)", "has no 'else'");
    refused("enter: show(1 if grounded else 'x')", "a number is needed");
    refused("enter: {when: grounded}", "has no 'do'");
    refused("vars: {x: 0}\nframe: {when: grounded, do: x = 1}", "a frame action cannot");
    refused("states: {A: {vars: {n: 0}}, B: {enter: show(n)}}", "Did you mean 'A.n'");
  }
}
