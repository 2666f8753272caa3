package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A game reads values, conditions and fields as it does vars. */
class NamedValuesTest {
  private static final String YAML =
      """
      params: {boost: 2}
      triggers: {hit: {damage: 0, kind: [blunt, fire]}}
      conditions: {struck: hit and grounded}
      values: {pace: vertical_speed * boost, mood: "'calm' if grounded else 'wild'"}
      states:
        Idle:
          values: {progress: state_time / 4 ticks}
          transitions: {on: hit, do: [meddle, show(pace + 1)]}
      """;

  private final StateMachine<Player> machine = Player.start(YAML);

  @Test
  void eachIsWorkedOutWhenItIsRead() {
    Var pace = machine.definition().variable("pace");
    machine.context().speed = 3;
    machine.prepare("hit").with("damage", 7).with("kind", "fire").send();
    machine.tick();
    long before = machine.checksum();
    assertEquals(6, machine.getNumber(pace));
    assertEquals(0.25, machine.getNumber("Idle.progress"));
    assertEquals(7, machine.getNumber("hit.damage"));
    assertEquals(
        List.of("fire", "calm"), List.of(machine.getText("hit.kind"), machine.getText("mood")));
    assertFalse(machine.getBoolean("struck"));
    assertEquals(before, machine.checksum());
    machine.setParam("boost", 5);
    assertEquals(15, machine.getNumber(pace));
  }

  @Test
  void anActionMayReadThem() {
    machine.context().meddling =
        () ->
            machine
                .context()
                .log
                .add(machine.getBoolean("struck") + " " + machine.getNumber("pace"));
    Player.press(machine, "hit");
    assertEquals(List.of("true 0.0", "1.0"), machine.context().log);
  }

  @Test
  void theyCannotBeWrittenOrReadAsAnotherType() {
    Expect.thrown(IllegalArgumentException.class, () -> machine.set("pace", 1), "only be read");
    Expect.thrown(
        IllegalArgumentException.class, () -> machine.set("hit.damage", 1), "only be read");
    Expect.thrown(IllegalArgumentException.class, () -> machine.getNumber("mood"), "is text");
  }

  @Test
  void aHandleFollowsAValueThatAnEditMakesAVar() {
    Var pace = machine.definition().variable("pace");
    machine.migrate(
        Player.load(YAML.replace("pace: vertical_speed * boost,", "") + "vars: {pace: 9}"));
    assertEquals(9, machine.getNumber(pace));
  }
}
