package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.ArgumentMatchers.argThat;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verifyNoMoreInteractions;

import dev.stancefsm.testing.Player;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.mockito.InOrder;

class ListenersTest {
  private final Definition<Player> definition =
      Player.load(
          """
          triggers: [hit, back]
          transitions: {to: Hurt, when: hit}
          states:
            Ground: {states: {Idle: }}
            Hurt: {transitions: {to: previous, after: 1 tick, when: back or not grounded}}
          """);
  private final StateMachine<Player> machine = definition.create(new Player());

  @Test
  void aListenerHearsTheTransitionThenExitsThenEntries() {
    Listener<Player> listener = mock();
    machine.addListener(listener).start();
    Player.press(machine, "hit");
    machine.removeListener(listener);
    Player.press(machine, "back");

    InOrder order = inOrder(listener);
    order.verify(listener).onEnter(machine, definition.state("Ground"));
    order.verify(listener).onEnter(machine, definition.state("Idle"));
    order
        .verify(listener)
        .onTransition(
            eq(machine),
            argThat(taken -> taken.source().isEmpty() && taken.line() == 2),
            eq(definition.state("Idle")),
            eq(definition.state("Hurt")));
    order.verify(listener).onExit(machine, definition.state("Idle"));
    order.verify(listener).onExit(machine, definition.state("Ground"));
    order.verify(listener).onEnter(machine, definition.state("Hurt"));
    verifyNoMoreInteractions(listener);
  }

  @Test
  void theLogKeepsTheLatestTransitionsWithTheirConditions() {
    TransitionLog log = new TransitionLog(2);
    List<String> printed = new ArrayList<>();
    machine.addListener(log).addListener(TransitionLog.printing(printed::add));
    Player.press(machine, "hit", "back", "hit");
    assertEquals(
        "tick 2: Hurt -> Ground (after 1 tick and (back or not grounded))\ntick 3: Ground.Idle -> Hurt (hit)",
        log.toString());
    assertEquals(3, printed.size());
  }

  @Test
  void aNameCannotForgeALineOfTheLog() {
    List<String> printed = new ArrayList<>();
    Player.start("states: {A: {transitions: {to: \"B\\nx\\e[0m\"}}, \"B\\nx\\e[0m\": }")
        .addListener(TransitionLog.printing(printed::add))
        .tick();
    assertEquals(List.of("tick 1: A -> B\\nx\\u001b[0m"), printed);
  }
}
