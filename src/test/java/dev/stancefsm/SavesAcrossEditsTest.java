package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.RandomEdits;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** States and names that are renamed, moved and wrapped. */
class SavesAcrossEditsTest {
  private List<String> lost;

  /** Plays, and then both loads and migrates into an edit, which must come to the same. */
  private StateMachine<Player> carried(String before, String after, String... presses) {
    String head = "machine: m\ntriggers: [a, b, c]\n";
    StateMachine<Player> machine = Player.start(head + before);
    Player.press(machine, presses);
    StateMachine<Player> loaded = Player.load(head + after).create(new Player());
    List<Loss> losses = loaded.load(machine.save());
    assertEquals(losses, machine.migrate(loaded.definition()));
    assertEquals(machine.save(), loaded.save());
    lost = losses.stream().map(loss -> loss.kind() + " " + loss.name()).toList();
    return loaded;
  }

  @Test
  void aLeafThatBecomesAParentIsFollowedIntoTheChildThatClaimsIt() {
    String after =
        "states: {Attack: {states: {Heavy: {enter: play('heavy')}, Light: {formerly: Attack}}}}";
    StateMachine<Player> machine = carried("states: {Attack: }", after, "a", "a");
    assertEquals(
        List.of(2L, List.of(), List.of()),
        List.of(machine.ticksIn("Light"), lost, machine.context().log));
    assertTrue(
        carried(after, after + "\nvars: {x: 1}", "a").isIn("Heavy"),
        "a newer save is left as it is");
  }

  @Test
  void aFormerPathBeatsANamesakeUnderTheRenamedParent() {
    assertTrue(
        carried(
                "states: {Axe: {states: {Slash: }}}",
                "states: {Sword: {formerly: Axe, states: {Slash: , Windup: {formerly: Axe.Slash}}}}")
            .isIn("Windup"));
  }

  @Test
  void twoLayersThatBecomeStatesLeaveTheFirstActive() {
    String layers = "{A: {states: {a1: }}, B: {states: {b1: }}}";
    assertTrue(carried("layers: " + layers, "states: " + layers).isIn("a1"));
    assertEquals(List.of("STATE B.b1", "STATE B"), lost);
  }

  @Test
  void aMemoryThatCanNoLongerLeadToItsStateIsReported() {
    String away = "Away: {transitions: {to: previous, when: b}}";
    carried(
        "transitions: {to: Away, when: a}\nstates: {X: , " + away + "}",
        "transitions: {to: Away, when: a}\nstates: {G: {states: {First: , X: }}, " + away + "}",
        "a");
    assertEquals(List.of("PREVIOUS Away"), lost);
  }

  @Test
  void renamedNamesKeepTheirValuesAndStillAnswer() {
    String before =
        """
        machine: m
        params: {pace: 1}
        vars: {hp: 30}
        triggers: go
        timers: {cd: {start: go, lasts: 1s}}
        states: {A: {transitions: {to: A, after: "random(hp, 99)"}}}
        """;
    String after =
        before
            .replace("pace", "speed")
            .replace("hp", "health")
            .replace("go", "run")
            .replace("cd", "cooldown");
    StateMachine<Player> machine = Player.start(before);
    Var hp = machine.definition().variable("hp");
    machine.setParam("pace", 2);
    machine.set(hp, 7);
    Player.press(machine, "go");
    machine.send("go");
    long checksum = machine.checksum();
    assertEquals(
        List.of(),
        machine.migrate(
            Player.load(after + "renamed: {pace: speed, hp: health, go: run, cd: cooldown}")));
    assertEquals(checksum, machine.checksum());
    machine.migrate(Player.load(after));
    assertEquals(
        List.of(7.0, 2.0, 1.0),
        List.of(machine.getNumber(hp), machine.numberParam("pace"), machine.timeLeft("cd")));
  }

  @Test
  void ofTwoNamesThatBecomeOneTheRenamedIsReportedLost() {
    for (String vars : List.of("{hp: 1, health: 2}", "{health: 2, hp: 1}")) {
      StateMachine<Player> machine =
          carried(
              "vars: " + vars + "\nstates: {A: }",
              "vars: {health: 0}\nrenamed: {hp: health}\nstates: {A: }");
      assertEquals(2, machine.getNumber("health"));
      assertEquals(List.of("VAR hp"), lost);
    }
  }

  @Test
  void aRenameMustLeadFromAFreeNameToADeclaredOne() {
    Expect.thrown(
        DefinitionException.class,
        () -> Player.load("vars: {health: 1}\nrenamed: {hp: helth}"),
        ":2:15",
        "Did you mean 'health'");
    Expect.thrown(
        DefinitionException.class,
        () -> Player.load("vars: {health: 1}\nrenamed: {health: hp}"),
        "old name comes first");
  }

  @Test
  void aSequenceKeepsOnlyTheStepsThatAreStillItsOwn() {
    String yaml =
        "triggers: [a, b, c, d]\ntimers: {combo: {start: [a, b, c], within: 1s, lasts: 1s}}\n";
    Map.of("[d, d, c]", false, "[a, d, c]", false, "[a, b, c or d]", true)
        .forEach(
            (steps, fires) -> {
              StateMachine<Player> machine = Player.start(yaml);
              Player.press(machine, "a", "b");
              Definition<Player> edited = Player.load(yaml.replace("[a, b, c]", steps));
              StateMachine<Player> loaded = edited.create(new Player());
              List<Loss> losses = loaded.load(machine.save());
              assertEquals(losses, machine.migrate(edited));
              assertEquals(
                  !fires, losses.stream().anyMatch(loss -> loss.kind() == Loss.Kind.SEQUENCE));
              Player.press(machine, "c");
              assertEquals(fires, machine.ticksLeft("combo") > 0);
            });
    StateMachine<Player> machine = Player.start(yaml);
    Player.press(machine, "a", "b");
    assertEquals(
        List.of(), machine.migrate(Player.load(yaml.replace("[a,", "[e,") + "renamed: {a: e}")));
  }

  @Test
  void machinesThatWereInTheSameStatesEachKeepTheirOwnTimes() {
    String file =
        """
        triggers: a
        params: {pace: 1}
        vars: {x: 1}
        states:
          A:
            transitions:
              - {to: B, after: "random(1, x)", when: a}
              - {to: B, after: "random(1, x)"}
          B:
        """;
    Definition<Player> before = Player.load(file);
    Definition<Player> after =
        Player.load(file.replace("  A:\n", "  A:\n    states: {New: {enter: x = pace}}\n"));
    // The first has two equal waits, and no param of its own.
    for (int each = 1; each <= 3; each++) {
      StateMachine<Player> machine = before.create(new Player()).seed(each);
      machine.set("x", each);
      if (each > 1) {
        machine.setParam("pace", each);
      }
      for (int tick = 0; tick < each; tick++) {
        machine.tick();
      }
      StateMachine<Player> loaded = after.create(new Player());
      assertEquals(loaded.load(machine.save()), machine.migrate(after));
      assertEquals(loaded.save(), machine.save());
      assertEquals(each, machine.getNumber("x"));
    }
  }

  @Test
  void aNewVarAndANewFieldStartFromTheMachinesOwnParams() {
    String file = "params: {base: 1, power: base * 2}\nstates: {A: }\n";
    StateMachine<Player> machine = Player.start(file + "triggers: [hit]");
    machine.setParam("base", 5);
    machine.send("hit");
    machine.migrate(
        Player.load(
            file
                + """
                vars: {hp: power}
                triggers: [{hit: {damage: power + 1}}]
                transitions: {on: hit, do: hp -= hit.damage}
                """));
    machine.tick();
    assertEquals(-1, machine.getNumber("hp"));
  }

  @Test
  void aTimerStillTellsWhenItRanOut() {
    String file =
        """
        triggers: [a, b]
        timers: {grace: {start: a, lasts: 1 tick}}
        states: {A: {transitions: {to: B, when: grace and b}}, B: }
        """;
    StateMachine<Player> machine = Player.start(file);
    Player.press(machine, "a", "b");
    machine.migrate(Player.load(file + "vars: {x: 1}"));
    try (Explainer explainer = Explainer.attach(machine)) {
      machine.tick();
      Expect.contains(explainer.lastTick().toString(), "grace: ran out 2 ticks ago");
    }
  }

  @Property(tries = 300, seed = "9")
  void playGoesOnUnchangedThroughRenamesMovesAndWraps(@ForAll long seed) {
    RandomEdits edits = new RandomEdits(seed);
    Definition<Player> before = Player.load(edits.yaml());
    String story = edits.yaml() + "\n---\n";
    edits.edit();
    story += edits.yaml();
    Definition<Player> after = Player.load(edits.yaml());

    SplittableRandom random = new SplittableRandom(seed);
    StateMachine<Player> straight = before.start(new Player(), seed);
    StateMachine<Player> moved = before.start(new Player(), seed);
    StateMachine<Player> loaded = after.create(new Player());
    for (int tick = 0; tick < 60; tick++) {
      if (tick == 25) {
        assertEquals(List.of(), loaded.load(moved.save()), story);
        assertEquals(List.of(), moved.migrate(after), story);
        Stream.of(straight, moved).forEach(machine -> machine.context().log.clear());
      }
      String trigger = "t" + random.nextInt(RandomEdits.TRIGGERS);
      (tick < 25 ? List.of(straight, moved) : List.of(straight, moved, loaded))
          .forEach(machine -> Player.press(machine, trigger));
    }
    assertEquals(straight.context().log, moved.context().log, story);
    assertEquals(straight.context().log, loaded.context().log, story);
  }
}
