package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.Texts;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
  @Test
  void frameActionsRunOutermostFirstWithTheFramesLength() {
    StateMachine<Player> machine =
        Player.start(
            """
            conditions: {slow: dt > 0.2}
            frame: play('root')
            layers:
              A:
                states:
                  On: {frame: show(dt), transitions: {when: slow, do: play('never')}}
                  Off: {frame: play('off')}
              B: {frame: play('b')}
            """);
    machine.frame(0.25);
    assertEquals(List.of("root", "0.25", "b"), machine.context().log);
    machine.tick();
    assertEquals(3, machine.context().log.size());
  }

  @Test
  void aTriggerIsFalseInAFrameAndOneThatWaitsIsKept() {
    StateMachine<Player> machine =
        Texts.load(
                "triggers: press\ntick: note(press)\nframe: note(press)",
                Registry.<Player>builder()
                    .action(
                        "note", List.of(Type.BOOLEAN), (p, args) -> p.log.add("" + args.bool(0)))
                    .build())
            .start(new Player());
    Player.press(machine, "press");
    machine.send("press");
    machine.frame(0.01);
    Player.tick(machine, 2);
    assertEquals(List.of("true", "false", "true", "false"), machine.context().log);
  }

  @ParameterizedTest
  @ValueSource(doubles = {20, 30, 60, 144, 1000})
  void aPressIsSeenOnceWhetherAFrameHoldsNoTickOrThree(double framesPerSecond) {
    StateMachine<Player> machine =
        Player.start("triggers: press\ntransitions: {when: press, do: play('seen')}");
    FixedStep clock = new FixedStep(60);
    for (int frame = 0; frame < framesPerSecond; frame++) {
      if (frame == 4) {
        machine.send("press");
      }
      Player.tick(machine, clock.advance(1 / framesPerSecond));
      machine.frame(1 / framesPerSecond);
    }
    assertEquals(List.of("seen"), machine.context().log);
    assertEquals(60, machine.tickCount());
  }

  @ParameterizedTest
  @ValueSource(ints = {25, 50, 60, 100})
  void aFloatFrameOfOneTickAlwaysGivesOneTick(int rate) {
    FixedStep clock = new FixedStep(rate);
    for (int frame = 0; frame < 10_000; frame++) {
      assertEquals(1, clock.advance(1f / rate), "frame " + frame);
    }
  }

  @Test
  void theClockCatchesUpOnlySoFarAndGivesTheFraction() {
    FixedStep clock = new FixedStep(60);
    assertEquals(15, clock.advance(10));
    assertEquals(1, clock.advance(0.025));
    assertEquals(0.5, clock.fraction(), 1e-9);
    assertEquals(60, new FixedStep(60, 1).advance(Double.POSITIVE_INFINITY));
    assertEquals(1, new FixedStep(1).advance(1));
    assertThrows(IllegalArgumentException.class, () -> clock.advance(Double.NaN));
    assertThrows(IllegalArgumentException.class, () -> clock.advance(-1));
  }
}
