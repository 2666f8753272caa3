package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavesTest {
  private static final Path FIXTURES = Path.of("src/test/resources/fixtures");

  private static final String BASE =
      """
      machine: hero
      vars: {coins: 0, wet: no}
      triggers: [go, call]
      timers: {boost: {start: go, lasts: 1s}}
      states:
        Idle: {transitions: {to: Fall, when: go, do: coins = 7}}
        Air:
          enter: play('air')
          states:
            Rise: {enter: play('rise')}
            Fall: {enter: play('fall'), exit: play('fell'), transitions: {to: Idle, after: vertical_speed + 0.5s}}
      """;

  /** Returns a machine that is 10 ticks into Air.Fall, with a trigger waiting. */
  private static StateMachine<Player> falling(String yaml) {
    StateMachine<Player> machine = Player.start(yaml);
    Player.press(machine, "go");
    Player.tick(machine, 10);
    machine.send("call");
    return machine;
  }

  private List<Loss> losses;

  private StateMachine<Player> openedIn(String edited) {
    StateMachine<Player> machine = Player.load(edited).create(new Player());
    losses = machine.load(falling(BASE).save());
    return machine;
  }

  private List<String> lost() {
    return losses.stream().map(loss -> loss.kind() + " " + loss.name()).toList();
  }

  @Test
  void additionsAndReorderingLoseNothingAndRunNothing() {
    StateMachine<Player> machine =
        openedIn(
            """
            machine: hero
            vars: {lives: 3, wet: yes, coins: 0}
            triggers: [new, call, go]
            timers: {other: {lasts: 1}, boost: {lasts: 5s}}
            states:
              Air:
                enter: play('air')
                states:
                  Fall: {enter: play('fall'), transitions: [{to: Rise, when: new}, {to: Idle, after: vertical_speed + 0.5s}]}
                  Rise:
              Idle:
            """);
    assertEquals(List.of(), losses);
    assertEquals(List.of(), machine.context().log);
    assertEquals(
        List.of(7.0, 3.0, false, 50 / 60.0),
        List.of(
            machine.getNumber("coins"),
            machine.getNumber("lives"),
            machine.getBoolean("wet"),
            machine.timeLeft("boost")));
    machine.context().speed = 100;
    Player.tick(machine, 19);
    assertTrue(machine.isIn("Fall"));
    machine.tick();
    assertTrue(machine.isIn("Idle"));
  }

  @Test
  void aStateThatIsGoneFallsBackToItsParentWhoseNewChildIsEntered() {
    StateMachine<Player> machine =
        openedIn(
            "machine: hero\nvars: {wet: 0}\nstates:\n  Idle:\n  Air: {enter: play('air'), states: {Rise: {enter: play('rise')}}}");
    assertEquals(
        List.of("TIMER boost", "VAR coins", "VAR wet", "TRIGGER call", "STATE Air.Fall"), lost());
    assertEquals(List.of("rise"), machine.context().log);
    assertEquals(List.of(10 / 60.0, 0.0), List.of(machine.timeIn("Air"), machine.timeIn("Rise")));
  }

  @Test
  void formerlyCarriesARenameOfAStateOrItsParent() {
    StateMachine<Player> machine =
        openedIn(
            BASE.replace("Air:", "Sky:\n    formerly: Air")
                .replace("Fall: {", "Drop: {formerly: [Dive, Fall], ")
                .replace("to: Fall", "to: Drop"));
    assertEquals(List.of(), losses);
    assertEquals(10 / 60.0, machine.timeIn("Sky.Drop"));
    assertEquals(List.of(), machine.context().log);
  }

  @Test
  void aStateThatMovedIsFollowedAndItsNewParentEntered() {
    StateMachine<Player> machine =
        openedIn(
            BASE.substring(0, BASE.indexOf("states:"))
                + "states:\n  Idle:\n  Moving: {enter: play('moving'), states: {Run: , Fall: {enter: play('fall')}}}");
    assertEquals(List.of("WAIT Moving.Fall", "STATE Air"), lost());
    assertEquals(10 / 60.0, machine.timeIn("Moving.Fall"));
    assertEquals(List.of("moving"), machine.context().log);
  }

  @Test
  void aNamesakeElsewhereIsNotTakenForAStateThatIsGone() {
    StateMachine<Player> machine =
        Player.load("states: {Land: {states: {Walk: }}, Sea: {states: {Idle: }}}")
            .create(new Player());
    losses =
        machine.load(
            Player.start("states: {Land: {states: {Idle: , Walk: }}, Sea: {states: {Idle: }}}")
                .save());
    assertEquals(List.of("STATE Land.Idle"), lost());
    assertTrue(machine.isIn("Land.Walk"));
  }

  @Test
  void aNewTickRateKeepsLengthsInSeconds() {
    StateMachine<Player> machine = openedIn("tick_rate: 30\n" + BASE);
    assertEquals(
        List.of(10 / 60.0, 50 / 60.0), List.of(machine.timeIn("Fall"), machine.timeLeft("boost")));
    Player.tick(machine, 9);
    assertTrue(machine.isIn("Fall"));
    machine.tick();
    assertTrue(machine.isIn("Idle"));
  }

  @Test
  void aNewLayerIsEnteredAndANewWaitWorkedOut() {
    StateMachine<Player> machine = Player.start("layers: {Body: {states: {Stand: , Sit: }}}");
    Player.tick(machine, 2);
    machine.context().speed = 3;
    machine.migrate(
        Player.load(
            """
            layers:
              Body: {states: {Stand: {transitions: {to: Sit, after: vertical_speed * dt}}, Sit: }}
              Mood: {states: {Pick: {instant: true, transitions: {to: Glad}}, Glad: {enter: play('glad')}}}
            """));
    assertEquals(List.of("glad"), machine.context().log);
    assertTrue(machine.isIn("Stand"));
    machine.tick();
    assertTrue(machine.isIn("Sit"));
  }

  @Test
  void handlesAndNamesOutliveWhatAnEditRemoves() {
    StateMachine<Player> machine = falling(BASE);
    Definition<Player> old = machine.definition();
    machine.migrate(
        Player.load(
            "machine: hero\nvars: {wet: 5}\ntriggers: [x, call]\nstates: {Idle: {transitions: {to: Done, when: call}}, Done: }"));
    machine.send(old.trigger("go"));
    machine.send("go");
    machine.set(old.variable("coins"), 1);
    assertFalse(
        machine.isIn(old.state("Fall")) || machine.isIn("Air.Fall") || machine.getBoolean("wet"));
    assertEquals(0, machine.timeLeft(old.timer("boost")));
    machine.send(old.trigger("call"));
    machine.tick();
    assertTrue(machine.isIn("Done"));
    assertThrows(IllegalArgumentException.class, () -> machine.send("never_known"));
  }

  @Test
  void aCutForeignOrNewerSaveLeavesTheMachineAsItWas() {
    String good = Player.start(BASE).save();
    StateMachine<Player> machine = falling(BASE);
    long before = machine.checksum();
    for (int length = 0; length < good.length(); length++) {
      String cut = good.substring(0, length);
      Expect.thrown(
          SaveException.class, () -> machine.load(cut), length == 0 ? "empty" : "cut short");
    }
    Expect.thrown(SaveException.class, () -> machine.load("[1, 2]"), "not a Stance save");
    Expect.thrown(
        SaveException.class,
        () -> machine.load(good.replace("\"stance_save\": 3", "\"stance_save\": 99")),
        "99",
        "newer");
    Expect.thrown(
        SaveException.class,
        () -> machine.load(good.replace("\"age\": 0", "\"age\": -1")),
        "damaged",
        "'age'");
    Expect.thrown(
        SaveException.class,
        () -> machine.load(good.replace("\"coins\": 0", "\"coins\": [0]")),
        "damaged",
        "'coins'");
    Expect.thrown(
        SaveException.class,
        () -> machine.load(Player.start("machine: door\nstates: {Idle: }").save()),
        "'door'",
        "'hero'");
    Expect.thrown(
        SaveException.class,
        () -> machine.load(Player.start("states: {Closed: }").save()),
        "'test'",
        "'hero'");
    assertEquals(before, machine.checksum());
  }

  @Test
  void aMachineThatIsNamedByItsFileOpensNoOthersSaveHoweverAlike() {
    String saved = fileNamed("bat", "Idle: , Chase: ").save();
    Expect.thrown(
        SaveException.class,
        () -> fileNamed("dragon", "Idle: , Chase: ").load(saved),
        "'bat'",
        "'dragon'",
        "formerly: bat");
  }

  @ParameterizedTest
  @CsvSource({
    "save-2.json,params",
    "save-2-combat.json,sends",
    "save-2-combat.json,fields",
    "save-2-combat.json,samples",
    "save-2-combat.json,steps",
    "save-2-stopped.json,stopped",
    "save-1.json,waits"
  })
  void aKeyWithOneLetterChangedIsRefused(String file, String key) throws IOException {
    String old = Files.readString(FIXTURES.resolve(file));
    StateMachine<Player> machine =
        Definition.load(
                FIXTURES.resolve(file.replace("-stopped", "").replace("json", "yaml")),
                Player.REGISTRY)
            .create(new Player());
    machine.load(old);
    for (String saved : List.of(old, machine.save())) {
      String damaged = saved.replaceFirst("(?m)^  \"" + key, "  \"x" + key.substring(1));
      Expect.thrown(SaveException.class, () -> machine.load(damaged), "damaged", key);
    }
  }

  @Test
  void aHandleOfAnotherFileWithTheSameNameDoesNotGoQuiet() {
    Definition<Player> hero = fileNamed("heroes/archer", "Aim: {vars: {arrows: 3}}").definition();
    StateMachine<Player> enemy = fileNamed("enemies/archer", "Idle: ");
    Expect.thrown(IllegalArgumentException.class, () -> enemy.isIn(hero.state("Aim")), "'Aim'");
    Expect.thrown(
        IllegalArgumentException.class,
        () -> enemy.getNumber(hero.variable("Aim.arrows")),
        "arrows");
  }

  private static StateMachine<Player> fileNamed(String name, String states) {
    String file = name + ".yaml";
    return Definition.<Player>load(
            file, Texts.files(Map.of(file, "states: {" + states + "}")), Player.REGISTRY)
        .start(new Player());
  }

  @Test
  void theSeedOfAResetTravelsInSavesAndSnapshots() {
    Definition<Player> definition = Player.load("enter: show(random(0, 1))");
    StateMachine<Player> first = definition.create(new Player()).seed(42);
    first.start();
    StateMachine<Player> loaded = definition.create(new Player());
    loaded.load(first.save());
    Snapshot snapshot = definition.newSnapshot();
    first.saveTo(snapshot);
    StateMachine<Player> restored = definition.create(new Player());
    restored.restore(snapshot);
    for (StateMachine<Player> copy : List.of(loaded, restored)) {
      copy.reset();
      assertEquals(first.context().log, copy.context().log);
    }
  }

  @Test
  void namesAndHandlesFollowAStateThroughAnyNumberOfEdits() {
    StateMachine<Player> machine =
        Player.start("states: {Alive: {states: {Air: {states: {Fall: }}}}}");
    State fall = machine.definition().state("Fall");
    for (String edit :
        List.of(
            "Alive: {states: {Air: {states: {Fall: }}, Water: {states: {Fall: }}}}",
            "Alive: {states: {Sky: {formerly: Air, states: {Fall: }}, Water: {states: {Fall: }}}}",
            "Alive: {states: {Sky: {states: {Drop: {formerly: Fall}}}}}",
            "Alive: {states: {Sky: {states: {Dive: {formerly: Drop}}}}}",
            "Alive: {states: {Dive: }}")) {
      machine.migrate(Player.load("states: {" + edit + "}"));
      assertTrue(machine.isIn(fall), edit);
      for (String name : List.of("Fall", "Air.Fall", "Alive.Air.Fall")) {
        assertTrue(machine.isIn(name), name + " in " + edit);
      }
    }
    machine.migrate(Player.load("states: {Alive: }"));
    assertFalse(machine.isIn(fall) || machine.isIn("Air.Fall") || machine.isIn("Sky.Drop"));
    assertThrows(IllegalArgumentException.class, () -> machine.isIn("Sea.Fall"));
  }

  @Test
  void aVarThatComesBackIsCheckedAgain() {
    StateMachine<Player> machine = Player.start("vars: {coins: 0}");
    machine.migrate(Player.load("vars: {other: 0}"));
    machine.migrate(Player.load("vars: {coins: 0}"));
    assertThrows(IllegalArgumentException.class, () -> machine.set("coins", true));
  }

  @Test
  void aFormerNameThatASiblingHasOrClaimsIsWarnedOf() {
    for (String rival : List.of("Attack: ", "Light: {formerly: Attack}")) {
      Expect.contains(
          Player.load("states: {" + rival + ", Heavy: {formerly: Attack}}").warnings().toString(),
          "a save made in 'Attack' opens in",
          "not in 'Heavy'");
    }
  }

  @Test
  void aSwitcherMayAnswerWithAFormerName() {
    StateMachine<String> machine =
        Texts.load(
                "states: {A: {transitions: {to: [A, New], via: pick}}, New: {formerly: Old}}",
                Registry.<String>builder().switcher("pick", answer -> answer).build())
            .start("Old");
    machine.tick();
    assertTrue(machine.isIn("New"));
  }

  @Test
  void aRenamedMachineOrFileStillOpensItsSaves() {
    assertTrue(
        openedIn(BASE.replace("machine: hero", "machine: heroine\nformerly: hero")).isIn("Fall"));
    assertTrue(openedIn(BASE.replace("machine: hero", "formerly: hero")).isIn("Fall"));
  }

  @Test
  void theFirstFormatStillOpensWhole() throws IOException {
    String saved = Files.readString(FIXTURES.resolve("save-1.json"));
    StateMachine<Player> machine =
        Definition.load(FIXTURES.resolve("save-1.yaml"), Player.REGISTRY).create(new Player());
    assertEquals(List.of(), machine.load(saved));
    ObjectNode written = (ObjectNode) new ObjectMapper().readTree(machine.save());
    ObjectNode stored = (ObjectNode) new ObjectMapper().readTree(saved);
    stored.remove(List.of("stance_save", "named", "outline"));
    assertEquals(
        stored, written.retain(stored.properties().stream().map(Map.Entry::getKey).toList()));
    assertEquals(
        List.of(-0.0, Double.NaN, 0.1, Double.POSITIVE_INFINITY),
        List.of(
            machine.getNumber("zero"),
            machine.getNumber("odd"),
            machine.getNumber("tenth"),
            machine.timeLeft("ever")));
    machine.tick();
    assertTrue(machine.isIn("Game.Fight"), "the waiting trigger goes back, and history resumes");
  }
}
