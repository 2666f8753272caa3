package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.Texts;
import java.util.List;
import org.junit.jupiter.api.Test;

class GameExceptionsTest {
  private final Definition<Player> definition =
      Player.load(
          """
          frame: meddle
          states:
            Outer:
              states:
                Wait: {transitions: {to: Boom, after: 3 ticks}}
                Boom:
                  enter: meddle
          """);
  private final Player player = new Player();
  private final StateMachine<Player> machine = definition.start(player);
  private final RuntimeException boom = new IllegalStateException("boom");

  private void explode() {
    throw boom;
  }

  private MachineException tickIntoTrouble(Runnable meddling) {
    player.meddling = meddling;
    return assertThrows(MachineException.class, () -> Player.tick(machine, 3));
  }

  @Test
  void theExceptionIsWrappedWithFileLineStateAndTick() {
    MachineException wrapped = tickIntoTrouble(this::explode);
    assertSame(boom, wrapped.getCause());
    assertEquals(
        List.of("test.yaml", 7, "Outer.Boom", 3L),
        List.of(wrapped.file(), wrapped.line(), wrapped.state(), wrapped.tick()));
    Expect.contains(
        wrapped.getMessage(), "test.yaml:7:", "action 'meddle'", "'Outer.Boom'", "tick 3", "boom");
  }

  @Test
  void theMachineRefusesToTickOrBeSavedUntilItIsPutBack() {
    Snapshot snapshot = definition.newSnapshot();
    machine.saveTo(snapshot);
    String saved = machine.save();
    for (Runnable remedy :
        List.<Runnable>of(
            () -> machine.restore(snapshot), () -> machine.load(saved), machine::reset)) {
      tickIntoTrouble(this::explode);
      Expect.thrown(IllegalStateException.class, machine::tick, "restore, load or reset");
      assertThrows(IllegalStateException.class, () -> machine.saveTo(snapshot));
      remedy.run();
      assertTrue(machine.isIn("Wait"));
    }
    player.meddling = () -> {};
    Player.tick(machine, 3);
    assertTrue(machine.isIn("Boom"));
  }

  @Test
  void aMachineCannotBeRunOrReplacedFromInsideItsOwnTick() {
    Snapshot snapshot = definition.newSnapshot();
    machine.saveTo(snapshot);
    String saved = machine.save();
    for (Runnable inside :
        List.<Runnable>of(
            machine::tick,
            () -> machine.frame(1),
            machine::reset,
            () -> machine.restore(snapshot),
            () -> machine.load(saved),
            () -> machine.migrate(definition))) {
      Expect.contains(tickIntoTrouble(inside).getCause().getMessage(), "inside its own tick");
      machine.reset();
    }
  }

  @Test
  void anotherMachineCanBeTickedFromInsideATick() {
    StateMachine<Player> other = definition.start(new Player());
    player.meddling = other::tick;
    Player.tick(machine, 3);
    assertEquals(1, other.tickCount());
  }

  @Test
  void aFrameThatThrowsLeavesTheMachineWhole() {
    player.meddling = this::explode;
    assertEquals(1, assertThrows(MachineException.class, () -> machine.frame(0.01)).line());
    machine.tick();
    assertEquals(1, machine.tickCount());
  }

  @Test
  void aListenerThatThrowsFailsTheTick() {
    machine.addListener(TransitionLog.printing(line -> explode()));
    Expect.contains(
        tickIntoTrouble(() -> {}).getMessage(), "test.yaml:5:", "a listener", "'Outer.Wait'");
  }

  @Test
  void nullTextIsTheGamesError() {
    Registry<Object> registry = Registry.builder().text("surface", context -> null).build();
    StateMachine<Object> sliding =
        Texts.load("states: {A: {transitions: {to: A, when: surface == 'ice'}}}", registry)
            .start("");
    Expect.thrown(MachineException.class, sliding::tick, "text 'surface'", "answered null");
  }
}
