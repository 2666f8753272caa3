package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.RandomGame;
import dev.stancefsm.testing.RandomMachine;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StateMachineTest {
  private final Definition<Player> definition =
      Player.load(
          """
          params: {clip: sfx/a.wav, hard: yes, cooldown: 500ms}
          vars: {ammo: 3, armed: off, roll: 0}
          triggers: [fire]
          timers: {cooling: {start: fire, lasts: cooldown}, ever: {start: fire, lasts: 1 / 0}}
          enter: ["roll = random(0, 1)", play('start')]
          layers:
            Gun:
              tags: tool
              states:
                Ready: {tags: calm, transitions: {to: Spent, when: fire and armed, do: ammo -= 1}}
                Spent: {final: true, exit: play('never')}
            Legs:
              states: {Wall Run: {final: true}}
          """);
  private final StateMachine<Player> machine = definition.start(new Player());

  private enum Gun {
    READY,
    SPENT
  }

  private enum Legs {
    WALL_RUN
  }

  private enum Wrong {
    READY,
    RELOADING
  }

  private enum Motion {
    GROUND,
    AIR_FALL,
    AIR
  }

  @Test
  void theGameReadsStatesTagsTimesAndVars() {
    Player.tick(machine, 30);
    assertEquals("[Gun, Gun.Ready, Legs, Legs.Wall Run]", machine.activeStates().toString());
    assertEquals(Set.of("tool", "calm"), machine.activeTags());
    assertEquals(0.5, machine.timeIn("Ready"));
    assertFalse(machine.isFinished());

    machine.set("armed", true);
    Player.press(machine, "fire");
    Player.tick(machine, 6);
    assertTrue(machine.isFinished() && machine.isTagged("tool") && !machine.isTagged("calm"));
    assertEquals(
        List.of(0L, 6L),
        List.of(
            machine.ticksIn(definition.state("Ready")),
            machine.ticksIn(definition.state("Gun.Spent"))));
    assertEquals(24, machine.ticksLeft(definition.timer("cooling")));
    assertEquals(
        List.of(0.4, Double.POSITIVE_INFINITY),
        List.of(machine.timeLeft("cooling"), machine.timeLeft("ever")));
    assertEquals(2, machine.getNumber("ammo"));
    assertTrue(machine.getBoolean(definition.variable("armed")));
    assertEquals(
        List.of("sfx/a.wav", true, 0.5),
        List.of(
            definition.textParam("clip"),
            definition.booleanParam("hard"),
            definition.numberParam("cooldown")));
  }

  @Test
  void aMistakenNameOrTypeIsRefusedWithAHint() {
    Expect.thrown(
        IllegalArgumentException.class,
        () -> machine.send("fier"),
        "no trigger 'fier'",
        "Did you mean 'fire'?");
    Expect.thrown(
        IllegalArgumentException.class, () -> machine.isIn("ready"), "Did you mean 'Ready'?");
    Expect.thrown(IllegalArgumentException.class, () -> machine.set("ammo", true), "is a number");
    Expect.thrown(
        IllegalArgumentException.class,
        () -> machine.send(Player.hero().trigger("jump")),
        "no trigger 'jump'");
    Expect.thrown(
        IllegalArgumentException.class, () -> definition.numberParam("clip"), "no number param");
  }

  @Test
  void resetStartsAfreshWithTheSameSeedAndRunsNoExit() {
    StateMachine<Player> seeded = definition.create(new Player()).seed(7);
    assertFalse(seeded.isStarted() || seeded.isIn("Ready"));
    seeded.start();
    long fresh = seeded.checksum();
    assertNotEquals(machine.getNumber("roll"), seeded.getNumber("roll"));
    seeded.set("armed", true);
    Player.press(seeded, "fire");
    seeded.send("fire");
    seeded.reset();
    assertEquals(fresh, seeded.checksum());
    assertEquals(List.of("start", "start"), seeded.context().log);
    assertThrows(IllegalStateException.class, seeded::start);
  }

  @Test
  void aViewGivesTheGamesOwnEnum() {
    assertEquals(Gun.READY, definition.view("Gun", Gun.class).of(machine));
    assertEquals(Legs.WALL_RUN, definition.view("Legs", Legs.class).of(machine));

    StateMachine<Player> nested =
        Player.start(
            "states:\n  Ground: {states: {Idle: {transitions: {to: Rise}}}}\n  Air: {states: {Rise: {transitions: {to: Fall}}, Fall: }}");
    EnumView<Motion> view = nested.definition().view(Motion.class);
    for (Motion expected : List.of(Motion.GROUND, Motion.AIR, Motion.AIR_FALL)) {
      assertEquals(expected, view.of(nested));
      nested.tick();
    }
    nested.migrate(Player.load("states: {New: }"));
    assertEquals(Motion.GROUND, view.of(nested, Motion.GROUND));
    assertThrows(IllegalStateException.class, () -> view.of(nested));
  }

  @Test
  void aViewIsCheckedAgainstTheFileBothWays() {
    Expect.thrown(
        DefinitionException.class,
        () -> definition.view("Gun", Wrong.class),
        "Wrong.RELOADING means no state",
        "test.yaml:11:7: error: Wrong has no constant for 'Gun.Spent'");
    Expect.thrown(DefinitionException.class, () -> definition.view(Gun.class), "has layers");
  }

  @Test
  void threadsShareADefinition() {
    Definition<RandomGame> shared = RandomMachine.load(11);
    List<Long> sums =
        IntStream.range(0, 8)
            .parallel()
            .mapToObj(
                unused -> {
                  StateMachine<RandomGame> own = shared.start(new RandomGame(1));
                  for (int tick = 0; tick < 500; tick++) {
                    own.context().tick(own);
                  }
                  return own.checksum() + own.context().log.hashCode();
                })
            .distinct()
            .toList();
    assertEquals(1, sums.size());
  }
}
