package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Player;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens stored saves and snapshots of format 2. Most are of a tuned archer, three ticks old. */
class SecondFormatsTest {
  private static final Path FIXTURES = Path.of("src/test/resources/fixtures");

  private static StateMachine<Player> open(String name) throws IOException {
    return open("save-2.yaml", name);
  }

  private static StateMachine<Player> open(String file, String name) throws IOException {
    Definition<Player> definition = Definition.load(FIXTURES.resolve(file), Player.REGISTRY);
    StateMachine<Player> machine = definition.create(new Player());
    String stored = Files.readString(FIXTURES.resolve(name));
    if (name.endsWith(".json")) {
      assertEquals(List.of(), machine.load(stored));
    } else {
      Snapshot snapshot = definition.newSnapshot();
      snapshot.readFrom(ByteBuffer.wrap(HexFormat.of().parseHex(stored.strip())));
      machine.restore(snapshot);
    }
    return machine;
  }

  @ParameterizedTest
  @ValueSource(strings = {"save-2.json", "snapshot-2.hex"})
  void ownParamsAreInForce(String name) throws IOException {
    StateMachine<Player> machine = open(name);
    assertTrue(machine.booleanParam("fire"));
    for (int tick = 4; tick <= 12; tick++) {
      assertTrue(machine.isIn("Aim"));
      machine.tick();
    }
    assertEquals(25.5, machine.getNumber("dealt"));
    machine.resetParam("draw");
    assertEquals(8 / 60.0, machine.numberParam("volley"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"save-2-stopped.json", "snapshot-2-stopped.hex"})
  void aStoppedMachineStaysStoppedUntilItIsReset(String name) throws IOException {
    StateMachine<Player> machine = open(name);
    machine.tick();
    assertTrue(machine.isStopped());
    assertEquals(List.of(3L, List.of()), List.of(machine.tickCount(), machine.activeStates()));
    machine.reset();
    assertTrue(machine.isIn("Aim"));
    assertEquals(25.5, machine.numberParam("damage"));
  }

  /** This one was hit, tapped and paused, and has a fiery hit on its way. */
  @ParameterizedTest
  @ValueSource(strings = {"save-2-combat.json", "snapshot-2-combat.hex"})
  void sendsFieldsSamplesSequencesAndWordsGoOn(String name) throws IOException {
    StateMachine<Player> machine = open("save-2-combat.yaml", name);
    machine.send("tap");
    Player.tick(machine, 2);
    assertEquals(List.of("high", "7.0", "3.0", "5.0", "30.0"), machine.context().log);
  }
}
