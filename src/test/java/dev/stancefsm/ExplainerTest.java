package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.RandomGame;
import dev.stancefsm.testing.RandomMachine;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ExplainerTest {
  @Test
  void itSaysWhyTheJumpCameTooLate() {
    StateMachine<Player> machine = Player.hero().start(new Player());
    try (Explainer explainer = Explainer.attach(machine)) {
      assertThrows(IllegalStateException.class, explainer::lastTick);
      machine.tick();
      machine.context().grounded = false;
      Player.tick(machine, 6);
      Player.press(machine, "jump");
      Explanation why = explainer.lastTick();
      assertEquals(
          """
          tick 8
            Fall -> Jump when can_jump: false (coyote: ran out 2 ticks ago)
            Fall -> Ground when grounded: false (grounded: false)\
          """,
          why.toString());
      assertEquals(
          List.of(
              new Explanation.Part("jump_buffer", "running, 9 ticks left", List.of()),
              new Explanation.Part("coyote", "ran out 2 ticks ago", List.of())),
          why.verdicts().get(0).condition().parts().get(0).parts());
    }
  }

  @Test
  void everyWayOfNotBeingTakenHasItsReason() {
    StateMachine<Player> machine =
        Player.start(
            """
            triggers: [go]
            timers: {t: {start: go, lasts: 1s}}
            transitions:
              - {when: go, do: "consume(go, t)"}
              - {to: Home, when: go or t}
              - {to: Home, when: vertical_speed > 1 and grounded}
              - {to: Home, after: 5 ticks}
              - {to: Inner, when: grounded}
              - {to: Home}
            states:
              Outer:
                transitions: {to: Home}
                states:
                  First: {transitions: {to: Home}}
                  Inner: {transitions: {to: Home, when: false}}
              Home:
            """);
    Explainer explainer = Explainer.attach(machine);
    Player.press(machine, "go");
    assertEquals(
        """
        tick 1
          any state: do consume(go, t) when go: taken (go: sent for this tick)
          any state -> Home when go or t: false (go: consumed earlier in this tick; t: consumed earlier in this tick)
          any state -> Home when vertical_speed > 1 and grounded: false (vertical_speed: 0)
          any state -> Home after 5 ticks: false (has waited 1 of 5 ticks)
          any state -> Inner when grounded: taken (grounded: true)
          any state -> Home: not tried (an earlier one held: any state -> Inner when grounded)
          Outer -> Home: not tried (an outer transition had led inside its state: any state -> Inner when grounded)
          Outer.First -> Home: not tried (its state had been left by any state -> Inner when grounded)
          Outer.Inner -> Home when false: not tried (its state was entered in this tick)\
        """,
        explainer.lastTick().toString());
    assertEquals(
        "not needed", explainer.lastTick().verdicts().get(2).condition().parts().get(1).value());
    machine.tick();
    Expect.contains(
        explainer.lastTick().toString(),
        "go: last sent 1 tick ago; t: consumed 1 tick ago",
        "Inner when grounded: held (its target is already active");
  }

  @Property(tries = 60, seed = "1")
  void explainingChangesNothingAndAccountsForEveryTransition(@ForAll long seed) {
    Definition<RandomGame> definition = RandomMachine.load(seed);
    StateMachine<RandomGame> plain = definition.start(new RandomGame(seed));
    StateMachine<RandomGame> watched = definition.create(new RandomGame(seed));
    Explainer explainer = Explainer.attach(watched);
    watched.start();
    TransitionLog log = new TransitionLog(100);
    watched.addListener(log);
    for (int tick = 1; tick <= 40; tick++) {
      List<StateDef> before = Instance.of(watched).activeStates();
      log.clear();
      plain.context().tick(plain);
      watched.context().tick(watched);
      assertEquals(plain.checksum(), watched.checksum());

      List<Explanation.Verdict> verdicts = explainer.lastTick().verdicts();
      List<Integer> lines = verdicts.stream().map(verdict -> verdict.transition().line()).toList();
      assertTrue(
          before.stream()
              .flatMap(state -> state.transitions().stream())
              .allMatch(transition -> lines.contains(transition.position().line())));
      assertEquals(
          log.entries().stream().map(entry -> entry.transition().line()).toList(),
          verdicts.stream()
              .filter(
                  verdict ->
                      verdict.outcome() == Explanation.Outcome.TAKEN
                          && !verdict.transition().targets().isEmpty())
              .map(verdict -> verdict.transition().line())
              .toList());
      assertFalse(
          verdicts.toString().contains("threw")
              || verdicts.toString().contains("another transition"),
          verdicts::toString);
    }
    assertEquals(plain.context().log, watched.context().log);
  }
}
