package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a game sees of clocks. The conformance cases fix the rules themselves. */
class ClocksTest {
  private static final String SWING =
      """
      triggers: [cast, ping]
      timers: {cooldown: {start: cast, lasts: 30 ticks}}
      time_scale: vertical_speed
      paused: not grounded
      states:
        Swing:
          frame: show(state_time * 60)
          transitions:
            - {after: 2 ticks, do: play('whoosh')}
            - {when: ping, do: play('ping')}
            - {when: cooldown.ended, do: play('ready')}
      """;

  private static StateMachine<Player> swinging(String yaml, double scale, int ticks) {
    StateMachine<Player> machine = Player.start(yaml);
    machine.context().speed = scale;
    machine.send("cast");
    Player.tick(machine, ticks);
    return machine;
  }

  @Test
  void wholeTicksAreRoundedAndSecondsAreExact() {
    StateMachine<Player> machine = swinging(SWING, 0.25, 7);
    assertEquals(1, machine.ticksIn("Swing"));
    assertEquals(1.75 / 60, machine.timeIn("Swing"));
    assertEquals(29, machine.ticksLeft("cooldown"));
    assertEquals(28.5 / 60, machine.timeLeft("cooldown"));
  }

  @Test
  void aFrameMovesSmoothlyAndNeverBackwards() {
    StateMachine<Player> machine = swinging(SWING, 1, 1);
    Player game = machine.context();
    for (double scale : new double[] {0.5, -1, 2}) {
      game.speed = scale;
      game.grounded = scale > 0;
      machine.tick();
      game.log.remove("whoosh");
      machine.frame(0.01, 0);
      machine.frame(0.01, 0.5);
    }
    machine.frame(0.01);
    assertEquals(List.of("1.0", "1.25", "1.5", "1.5", "1.5", "2.5", "3.5"), game.log);
    Expect.thrown(IllegalArgumentException.class, () -> machine.frame(0.01, Double.NaN), "0 to 1");
  }

  @Test
  void aPauseShowsAndOutlastsASave() {
    StateMachine<Player> machine = swinging(SWING, 1 / 3.0, 8);
    assertFalse(machine.isPaused("Swing"));
    machine.context().grounded = false;
    machine.tick();
    StateMachine<Player> loaded = Player.start(SWING);
    assertEquals(List.of(), loaded.load(machine.save()));
    assertTrue(loaded.isPaused("Swing"));
    assertEquals(machine.checksum(), loaded.checksum());
    Expect.contains(machine.save(), "\"age\": 2.66666667");
  }

  @Test
  void aDelayRunsOnTheRootsClock() {
    StateMachine<Player> machine = swinging(SWING, 0.5, 9);
    machine.prepare("ping").after(5 / 60.0).send();
    machine.context().grounded = false;
    Player.tick(machine, 20);
    machine.context().grounded = true;
    Player.tick(machine, 8);
    assertEquals(List.of("whoosh"), machine.context().log);
    machine.tick();
    assertEquals(List.of("whoosh", "ping"), machine.context().log);
  }

  @Test
  void anEndlessScaleOverflowsNothing() {
    StateMachine<Player> machine = swinging(SWING + "  Other:\n", Double.POSITIVE_INFINITY, 3000);
    machine.context().speed = 1;
    machine.prepare("ping").after(3 / 60.0).send();
    Player.press(machine, "cast");
    Player.tick(machine, 29);
    assertEquals(1, machine.ticksLeft("cooldown"));
    assertEquals(List.of("whoosh", "ready", "ping"), machine.context().log);
    assertTrue(machine.timeIn("Swing") > 1e9);
  }

  @Test
  void timesKeepTheirLengthWhenAnEditAddsOrRemovesAClock() {
    String plain =
        SWING.replace("time_scale: vertical_speed", "").replace("paused: not grounded", "");
    StateMachine<Player> machine = swinging(SWING, 0.5, 9);
    assertEquals(List.of(), machine.migrate(Player.load(plain)));
    assertEquals(
        List.of(5L, 26L), List.of(machine.ticksIn("Swing"), machine.ticksLeft("cooldown")));
    assertEquals(List.of(), machine.migrate(Player.load(SWING)));
    Player.tick(machine, 2);
    assertEquals(
        List.of(6L, 25L), List.of(machine.ticksIn("Swing"), machine.ticksLeft("cooldown")));
  }

  @Test
  void aLoneAfterDoesNotActAgainBecauseOfAnEdit() {
    StateMachine<Player> machine = swinging(SWING, 1, 5);
    String edited =
        SWING.replace(
            "- {after: 2 ticks,",
            "- {after: 3 ticks, do: play('whoosh')}\n      - {after: 1 tick, do: play('past')}\n      - {after: 7 ticks,");
    machine.migrate(
        Player.load(edited.replace("7 ticks, do: play('whoosh')", "7 ticks, do: play('later')")));
    Player.tick(machine, 9);
    assertEquals(List.of("whoosh", "later"), machine.context().log);
  }

  @Test
  void anEdgeThatFellInAPauseOutlastsASave() {
    String yaml =
        "vars: {lit: false}\npaused: not grounded\ntransitions: {when: lit.began, do: play('lit')}";
    StateMachine<Player> machine = Player.start(yaml);
    machine.context().grounded = false;
    machine.set("lit", true);
    Player.tick(machine, 3);
    StateMachine<Player> loaded = Player.start(yaml);
    loaded.load(machine.save());
    Player.tick(loaded, 3);
    assertEquals(List.of("lit"), loaded.context().log);
  }

  @Test
  void theExplainerKnowsTheRules() {
    StateMachine<Player> machine =
        Player.start(
            """
            triggers: [hit, spring]
            timers: {stop: {start: spring, lasts: 2 ticks}}
            time_scale: 0.5
            paused: stop
            transitions:
              - {after: 0, do: meddle}
              - {on: hit, to: Dead}
              - {to: Air, when: spring}
            states: {Air: , Dead: {final: true}}
            """);
    Explainer explainer = Explainer.attach(machine);
    Player.press(machine, "hit", "spring");
    Expect.contains(
        explainer.lastTick().toString(), "it has acted once", "a final state is active");
    Player.press(machine, "hit");
    Expect.contains(
        String.join("\n", explainer.notes()),
        "the machine is paused by stop: running, 2 ticks left",
        "the machine has a time scale of 0.5",
        "waiting: hit, until the freeze is over");
  }
}
