package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.stancefsm.testing.Player;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransitionTest {
  private static final String YAML =
      "states: {A: {transitions: {to: B}}, B: {transitions: {to: A}}}";

  private static List<Transition> taken(String yaml) {
    TransitionLog log = new TransitionLog(3);
    Player.tick(Player.start(yaml).addListener(log), 3);
    return log.entries().stream().map(TransitionLog.Entry::transition).toList();
  }

  @Test
  void oneIsEqualToItselfInAnotherLoadAndToNoOther() {
    List<Transition> first = taken(YAML);
    assertEquals(first, taken(YAML));
    assertEquals(first.hashCode(), taken(YAML).hashCode());
    assertNotEquals(first.get(0), first.get(1));
    assertNotEquals(first.get(0), taken(YAML.replace("to: B", "to: B, when: true")).get(0));
  }

  @Test
  void anExplainersIsEqualToAListeners() {
    StateMachine<Player> machine = Player.start(YAML);
    try (Explainer explainer = Explainer.attach(machine)) {
      machine.tick();
      assertEquals(taken(YAML).get(0), explainer.lastTick().verdicts().get(0).transition());
    }
  }
}
