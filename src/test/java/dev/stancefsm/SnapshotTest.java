package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SnapshotTest {
  private final Definition<Player> hero = Player.hero();
  private final StateMachine<Player> machine = hero.start(new Player());
  private final Snapshot snapshot = hero.newSnapshot();

  private ByteBuffer midJump() {
    Player.tick(machine, 3);
    Player.press(machine, "jump", "jump");
    machine.saveTo(snapshot);
    ByteBuffer bytes = ByteBuffer.allocate(snapshot.byteSize());
    snapshot.writeTo(bytes);
    return bytes.flip();
  }

  @Test
  void bytesCrossToAnotherLoadOfTheFileInAnyByteOrder() {
    ByteBuffer packet =
        ByteBuffer.allocate(300)
            .put((byte) 9)
            .put(midJump())
            .put((byte) 7)
            .flip()
            .order(ByteOrder.LITTLE_ENDIAN);
    Definition<Player> remote = Player.hero();
    Snapshot received = remote.newSnapshot();
    packet.get();
    received.readFrom(packet);
    assertEquals(7, packet.get());
    StateMachine<Player> peer = remote.create(new Player());
    peer.restore(received);
    assertEquals(
        List.of(machine.checksum(), 5L, true),
        List.of(peer.checksum(), received.tickCount(), peer.isIn("Jump")));
  }

  @Test
  void anotherDefinitionsIsRefusedByName() {
    ByteBuffer bytes = midJump();
    Definition<Player> door = Player.load("machine: door\nstates: {Closed: }");
    Expect.thrown(
        SaveException.class, () -> door.start(new Player()).restore(snapshot), "'hero'", "'door'");
    Expect.thrown(
        SaveException.class, () -> door.start(new Player()).saveTo(snapshot), "'hero'", "'door'");
    Expect.thrown(
        SaveException.class, () -> door.newSnapshot().readFrom(bytes), "'hero'", "'door'");
    Definition<Player> tuned = hero.withParams(Map.of("jump_speed", "13"));
    assertFalse(snapshot.fits(tuned));
    Expect.thrown(
        SaveException.class,
        () -> tuned.newSnapshot().readFrom(bytes),
        "another version of machine 'hero'");
  }

  @Test
  void cutOrDamagedBytesChangeNothing() {
    byte[] whole = midJump().array();
    Snapshot target = hero.newSnapshot();
    for (int i = 0; i < whole.length; i++) {
      byte[] damaged = whole.clone();
      damaged[i] ^= 0x10;
      for (ByteBuffer bad : List.of(ByteBuffer.wrap(whole, 0, i), ByteBuffer.wrap(damaged))) {
        assertThrows(SaveException.class, () -> target.readFrom(bad));
        assertTrue(target.isEmpty() && bad.position() == 0);
      }
    }
    assertThrows(IllegalStateException.class, () -> machine.restore(target));
    assertThrows(
        BufferOverflowException.class,
        () -> snapshot.writeTo(ByteBuffer.allocate(whole.length - 1)));
  }

  @Test
  void bytesWithARightSumAreRefusedUnlessAMachineCanRunFromThem() {
    StateMachine<Player> played =
        Player.start(
            """
   triggers: [{hit: {kind: [blunt, fire]}}]
   vars: {ally: [nobody, mira]}
   layers:
     Body:
       history: shallow
       states:
         Idle: {transitions: {on: hit, to: Hurt, do: [play(hit.kind), play(ally)]}}
         Hurt: {states: {Reel: , Rise: }, transitions: {to: back, after: 2 ticks}}
     Mind: {states: {Calm: }}
   """);
    played.addListener(new TransitionLog(1));
    played.prepare("hit").after(0.03).send();
    Snapshot taken = played.definition().newSnapshot();
    played.saveTo(taken);
    ByteBuffer good = ByteBuffer.allocate(taken.byteSize());
    taken.writeTo(good);
    int last = good.capacity() - Long.BYTES;
    int refused = 0;
    for (int at = 0; at < last; at += Long.BYTES) {
      for (long word : new long[] {-1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 1L << 32}) {
        ByteBuffer forged = ByteBuffer.wrap(good.array().clone()).putLong(at, word);
        long sum = 0;
        for (int i = 0; i < last; i += Long.BYTES) {
          sum = SplitMix.fold(sum, forged.getLong(i));
        }
        Snapshot read = played.definition().newSnapshot();
        try {
          read.readFrom(forged.putLong(last, sum));
        } catch (SaveException damaged) {
          assertTrue(read.isEmpty());
          refused += damaged.getMessage().contains("no machine can be in") ? 1 : 0;
          continue;
        }
        played.restore(read);
        for (int tick = 0; tick < 5; tick++) {
          Expect.contains(played.save(), "Mind.Calm", "Body.");
          played.tick();
        }
      }
    }
    assertTrue(refused > 0);
  }

  @Test
  void theFirstFormatStillOpens() throws IOException {
    snapshot.readFrom(
        ByteBuffer.wrap(
            HexFormat.of()
                .parseHex(
                    Files.readString(Path.of("src/test/resources/fixtures/snapshot-1.hex"))
                        .trim())));
    StateMachine<Player> restored = hero.create(new Player());
    restored.restore(snapshot);
    midJump();
    assertEquals(machine.save(), restored.save());
  }

  @Test
  void theChecksumSeesEachPartOfTheStateButNoLeftovers() {
    Definition<Player> definition =
        Player.load(
            "vars: {x: 0}\ntriggers: [a, b]\ntimers: {t: {start: a, lasts: 2 ticks}}\nstates: {A: {transitions: {to: A, when: b}}}");
    List<Consumer<StateMachine<Player>>> ways =
        List.of(
            m -> m.tick(),
            m -> Player.tick(m, 2),
            m -> Player.press(m, "a"),
            m -> Player.press(m, "b"),
            m -> m.send("a"),
            m -> m.send("b"),
            m -> m.set("x", 1),
            m -> m.seed(1),
            m -> {});
    Set<Long> sums = new HashSet<>();
    for (Consumer<StateMachine<Player>> way : ways) {
      StateMachine<Player> each = definition.start(new Player());
      way.accept(each);
      assertTrue(sums.add(each.checksum()));
    }
    StateMachine<Player> lapsed = definition.start(new Player());
    StateMachine<Player> untouched = definition.start(new Player());
    lapsed.send("a");
    Player.tick(lapsed, 5);
    Player.tick(untouched, 5);
    assertEquals(untouched.checksum(), lapsed.checksum());
  }
}
