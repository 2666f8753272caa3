package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.RandomGame;
import dev.stancefsm.testing.RandomMachine;
import dev.stancefsm.testing.Texts;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OwnParamsTest {
  private static final String YAML =
      """
      machine: grunt
      params: {total: windup * 2, windup: 2 ticks, hp: 10, fly: no, cry: grr}
      vars: {health: hp * 2, coins: 0}
      states:
        Wait: {transitions: [{to: Air, when: fly}, {to: Hit, after: total}]}
        Hit: {enter: [show(hp), play(cry)]}
        Air:
      """;

  private final Definition<Player> grunt = Player.load(YAML);
  private final StateMachine<Player> machine = grunt.start(new Player());

  private static long ticksUntil(StateMachine<?> machine, String state) {
    while (!machine.isIn(state)) {
      machine.tick();
    }
    return machine.tickCount();
  }

  @Test
  void oneMachineHasTheValueAndThoseMadeFromItFollow() {
    machine.tick();
    machine.setParam("windup", 5 / 60.0);
    machine.setParam(grunt.param("hp"), 500);
    assertEquals(10 / 60.0, machine.numberParam("total"));
    assertEquals(10, ticksUntil(machine, "Hit"));
    assertEquals(List.of("500.0", "grr"), machine.context().log);
    assertEquals(20, machine.getNumber("health"), "a var keeps what it holds");
    assertEquals(4, ticksUntil(grunt.start(new Player()), "Hit"));
    assertSame(grunt, machine.definition());
  }

  @Test
  void aParamThatIsSetNoLongerFollowsUntilItIsReset() {
    long untouched = machine.checksum();
    machine.setParam("total", 1);
    machine.setParam("windup", 3);
    assertEquals(1, machine.numberParam("total"));
    assertNotEquals(untouched, machine.checksum());
    machine.resetParam("total");
    assertEquals(6, machine.numberParam("total"));
    machine.resetParam(grunt.param("windup"));
    assertEquals(4 / 60.0, machine.numberParam("total"));
    assertEquals(untouched, machine.checksum());
  }

  @Test
  void varsStartFromThemUnlessTheGameHasWrittenThem() {
    StateMachine<Player> created = grunt.create(new Player());
    created.setParam("hp", 50);
    assertEquals(100, created.getNumber("health"));
    created.set("health", 7);
    created.setParam("hp", 60);
    created.start();
    assertEquals(7, created.getNumber("health"));
    created.reset();
    assertEquals(120, created.getNumber("health"));
  }

  @Test
  void snapshotsBytesAndSavesCarryThemAndTakeThemAway() {
    Snapshot plain = grunt.newSnapshot();
    machine.saveTo(plain);
    String plainSave = machine.save();
    machine.setParam("fly", true);
    Snapshot tuned = grunt.newSnapshot();
    machine.saveTo(tuned);
    ByteBuffer bytes = ByteBuffer.allocate(tuned.byteSize());
    tuned.writeTo(bytes);

    StateMachine<Player> peer = Player.start(YAML);
    Snapshot received = peer.definition().newSnapshot();
    received.readFrom(bytes.flip());
    peer.restore(received);
    StateMachine<Player> loaded = Player.start(YAML);
    assertEquals(List.of(), loaded.load(machine.save()));
    for (StateMachine<Player> copy : List.of(peer, loaded)) {
      assertEquals(machine.checksum(), copy.checksum());
      assertEquals(1, ticksUntil(copy, "Air"));
    }
    peer.restore(plain);
    loaded.load(plainSave);
    assertFalse(peer.booleanParam("fly") || loaded.booleanParam("fly"));
  }

  @Test
  void anEditKeepsWhatStillFitsAndReportsTheRest() {
    machine.setParam("hp", 500);
    machine.setParam("fly", true);
    assertEquals(List.of(), machine.migrate(Player.load(YAML.replace("2 ticks", "3 ticks"))));
    assertEquals(
        List.of(500.0, 0.1), List.of(machine.numberParam("hp"), machine.numberParam("total")));

    List<Loss> losses =
        machine.migrate(
            Player.load(YAML.replace("fly: no", "fly: 3").replace("when: fly", "when: fly > 4")));
    assertEquals(
        List.of("PARAM fly"),
        losses.stream().map(loss -> loss.kind() + " " + loss.name()).toList());
    machine.setParam("fly", true);
    assertEquals(
        List.of(500.0, 3.0), List.of(machine.numberParam("hp"), machine.numberParam("fly")));
  }

  @Test
  void mistakesAreRefusedByName() {
    Expect.thrown(
        IllegalArgumentException.class, () -> machine.setParam("hpp", 1), "Did you mean 'hp'");
    Expect.thrown(
        IllegalArgumentException.class, () -> machine.setParam("fly", 1), "'fly' is true or false");
    Expect.thrown(
        IllegalArgumentException.class, () -> machine.setParam("cry", 1), "is text", "withParams");
    StateMachine<Player> meddler = Player.start("params: {hp: 1}\ntick: meddle");
    meddler.context().meddling = () -> meddler.setParam("hp", 2);
    Expect.thrown(MachineException.class, meddler::tick, "inside its own tick");
  }

  @Test
  void copiesShareTheirCodeAndEachHasItsOwnValues() {
    Set<Class<?>> code = new HashSet<>();
    Definition<Player> copy = Player.load(YAML.replace("show(hp)", "meddle, show(hp)"));
    for (int i = 1; i <= 3; i++) {
      copy = copy.withParams(Map.of("hp", i + "0", "cry", "ow" + i, "total", "windup * " + i));
      Player player = new Player();
      player.meddling = () -> code.add(callerOutsideTheTest());
      StateMachine<Player> each = copy.start(player);
      assertEquals(2L * i, ticksUntil(each, "Hit"));
      assertEquals(List.of(i + "0.0", "ow" + i), player.log);
      each.setParam("hp", 1);
      each.resetParam("hp");
      assertEquals(10 * i, each.numberParam("hp"));
    }
    assertEquals(1, code.size());
  }

  private static Class<?> callerOutsideTheTest() {
    return StackWalker.getInstance(
            Set.of(
                StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES))
        .walk(
            frames ->
                frames.filter(frame -> frame.getClassName().contains(".internal.")).findFirst())
        .orElseThrow()
        .getDeclaringClass();
  }

  @Test
  void aCopyThatNeedsOtherCodeGetsIt() {
    Definition<Player> base =
        Player.load(
            "params: {t: a}\ntags: a\nstates: {A: {transitions: {to: B, when: tagged(t)}}, B: {tags: b}}");
    for (String tag : List.of("a", "b")) {
      StateMachine<Player> each = base.withParams(Map.of("t", tag)).start(new Player());
      each.tick();
      assertEquals(tag.equals("a"), each.isIn("B"));
    }
  }

  @Test
  void aSnapshotTellsZeroFromMinusZero() {
    Definition<Player> zero = grunt.withParams(Map.of("hp", "0"));
    Snapshot snapshot = zero.newSnapshot();
    zero.start(new Player()).saveTo(snapshot);
    ByteBuffer bytes = ByteBuffer.allocate(snapshot.byteSize());
    snapshot.writeTo(bytes);
    Definition<Player> minus = grunt.withParams(Map.of("hp", "-0"));
    assertFalse(snapshot.fits(minus));
    assertThrows(SaveException.class, () -> minus.newSnapshot().readFrom(bytes.flip()));
  }

  @Property(tries = 60, seed = "7")
  void aChangeActsAsTheSameEditOfTheFileWould(@ForAll long seed) {
    Definition<RandomGame> definition = RandomMachine.load(seed);
    StateMachine<RandomGame> tuned = definition.start(new RandomGame(seed));
    StateMachine<RandomGame> edited = definition.start(new RandomGame(seed));
    for (int tick = 1; tick <= 60; tick++) {
      if (tick % 20 == 10) {
        tuned.setParam("short", tick / 500.0);
        edited.migrate(
            Texts.load(
                RandomMachine.yaml(seed).replace("short: 2 ticks", "short: " + tick / 500.0),
                RandomGame.REGISTRY));
      }
      tuned.context().tick(tuned);
      edited.context().tick(edited);
      assertEquals(edited.context().log, tuned.context().log);
    }
  }
}
