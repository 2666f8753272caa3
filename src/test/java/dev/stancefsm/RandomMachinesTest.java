package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.testing.Oracle;
import dev.stancefsm.testing.RandomGame;
import dev.stancefsm.testing.RandomMachine;
import dev.stancefsm.testing.Texts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What holds for every machine and every input. */
class RandomMachinesTest {
  private static final int TICKS = 80;

  @Property(tries = 300, seed = "1")
  void theEngineFollowsTheManual(@ForAll long seed) {
    assertFollowsTheOracle(RandomMachine.yaml(seed), seed, TICKS);
  }

  /** So the committed checksums of {@link DeterminismTest} are those of a right run. */
  @Example
  void soDoesTheLongRun() throws IOException {
    assertFollowsTheOracle(
        Files.readString(Path.of("src/test/resources/fixtures/long-run-2.yaml")), 2026, 3000);
  }

  private static void assertFollowsTheOracle(String yaml, long seed, int ticks) {
    Definition<RandomGame> definition = Texts.load(yaml, RandomGame.REGISTRY);
    RandomGame game = new RandomGame(seed);
    RandomGame twin = new RandomGame(seed);
    StateMachine<RandomGame> machine = definition.create(game).seed(seed);
    machine.start();
    Oracle oracle = new Oracle(definition.executable().model(), twin, seed);
    for (int tick = 1; tick <= ticks; tick++) {
      assertEquals(twin.log, game.log, () -> machine + "\n" + yaml);
      assertEquals(oracle.activePaths(), machine.activeStates().stream().map(State::path).toList());
      game.log.clear();
      twin.log.clear();
      game.tick(machine);
      oracle.tick();
    }
  }

  @Property(tries = 40, seed = "7")
  void templatesBehaveAsIfWrittenOutInPlace(@ForAll long seed) {
    StateMachine<RandomGame> machine = RandomMachine.load(seed).start(new RandomGame(seed));
    StateMachine<RandomGame> plain =
        Texts.load(RandomMachine.writtenOut(seed), RandomGame.REGISTRY).start(new RandomGame(seed));
    for (int tick = 1; tick <= TICKS; tick++) {
      machine.context().tick(machine);
      plain.context().tick(plain);
    }
    assertEquals(plain.context().log, machine.context().log);
    assertEquals(plain.save(), machine.save());
  }

  @Property(tries = 60, seed = "2")
  void eachParentHasOneActiveChildAndEntersBalanceExits(@ForAll long seed) {
    Definition<RandomGame> definition = RandomMachine.load(seed);
    RandomGame game = new RandomGame(seed);
    Set<State> open = new HashSet<>();
    StateMachine<RandomGame> machine = definition.create(game);
    machine.addListener(
        new Listener<>() {
          @Override
          public void onEnter(StateMachine<? extends RandomGame> entering, State state) {
            assertTrue(open.add(state) && entering.isIn(state));
          }

          @Override
          public void onExit(StateMachine<? extends RandomGame> leaving, State state) {
            assertTrue(open.remove(state) && leaving.isIn(state));
          }

          @Override
          public void onTransition(
              StateMachine<? extends RandomGame> moving,
              Transition transition,
              State from,
              State to) {
            assertTrue(moving.isIn(from));
          }
        });
    for (int tick = 1; tick <= TICKS; tick++) {
      game.tick(machine);
      assertEquals(tick, machine.tickCount());
      assertEquals(
          open, definition.states().stream().filter(machine::isIn).collect(Collectors.toSet()));
      assertWhole(machine);
    }
  }

  @Property(tries = 30, seed = "3")
  void equalInputsGiveEqualTracesWhateverTheFrameRate(@ForAll long seed) {
    RandomGame game = new RandomGame(seed);
    RandomGame twin = new RandomGame(seed);
    StateMachine<RandomGame> machine = RandomMachine.load(seed).start(game);
    StateMachine<RandomGame> drawn = RandomMachine.load(seed).start(twin);
    for (int tick = 1; tick <= TICKS; tick++) {
      game.log.clear();
      for (int frame = 0; frame < tick % 3; frame++) {
        drawn.frame(0.007 * tick);
      }
      twin.log.clear();
      game.tick(machine);
      twin.tick(drawn);
      assertEquals(game.log, twin.log);
      assertEquals(machine.checksum(), drawn.checksum());
    }
  }

  @Property(tries = 60, seed = "4")
  void rollingBackAtAnyTickChangesNothing(@ForAll long seed) {
    Definition<RandomGame> definition = RandomMachine.load(seed);
    RandomGame game = new RandomGame(seed);
    StateMachine<RandomGame> machine = definition.start(game);
    Snapshot snapshot = definition.newSnapshot();
    assertSameAsUninterrupted(
        definition,
        machine,
        seed,
        () -> {
          machine.saveTo(snapshot);
          ByteBuffer bytes = ByteBuffer.allocate(snapshot.byteSize());
          snapshot.writeTo(bytes);
          for (long mispredicted = machine.tickCount() % 4; mispredicted >= 0; mispredicted--) {
            machine.send("t1");
            game.tick(machine);
          }
          machine.saveTo(snapshot);
          snapshot.readFrom(bytes.flip());
          game.log.clear();
          machine.restore(snapshot);
        });
  }

  @Property(tries = 30, seed = "5")
  void savingAndLoadingAtAnyTickChangesNothing(@ForAll long seed) {
    Definition<RandomGame> definition = RandomMachine.load(seed);
    Definition<RandomGame> again = RandomMachine.load(seed);
    RandomGame game = new RandomGame(seed);
    StateMachine<RandomGame> machine = definition.start(game);
    assertSameAsUninterrupted(
        definition,
        machine,
        seed,
        () -> {
          String saved = machine.save();
          machine.reset();
          game.log.clear();
          assertEquals(List.of(), machine.load(saved));
          assertEquals(
              List.of(), machine.migrate(machine.definition() == again ? definition : again));
          assertEquals(saved, machine.save());
        });
  }

  @Property(tries = 60, seed = "6")
  void anyMachineMigratesIntoAnyOtherAndStaysWhole(@ForAll long seed) {
    RandomGame game = new RandomGame(seed);
    StateMachine<RandomGame> machine = RandomMachine.load(seed).start(game);
    for (int edit = 1; edit <= 3; edit++) {
      for (int tick = 0; tick < 10; tick++) {
        game.tick(machine);
      }
      Definition<RandomGame> edited = RandomMachine.load(seed + edit);
      machine.migrate(edited);
      assertWhole(machine);
      StateMachine<RandomGame> copy = edited.create(game);
      assertEquals(List.of(), copy.load(machine.save()));
      assertEquals(machine.checksum(), copy.checksum());
    }
  }

  private static void assertWhole(StateMachine<?> machine) {
    for (StateDef parent : machine.definition().executable().model().states()) {
      long children =
          parent.children().stream().filter(child -> machine.isIn(child.path())).count();
      boolean active = parent.isRoot() || machine.isIn(parent.path());
      assertEquals(!active ? 0 : parent.isExclusive() ? 1 : parent.children().size(), children);
    }
  }

  /** Plays beside a machine that is left alone, with an interruption before each tick. */
  private static void assertSameAsUninterrupted(
      Definition<RandomGame> definition,
      StateMachine<RandomGame> machine,
      long seed,
      Runnable interruption) {
    RandomGame twin = new RandomGame(seed);
    StateMachine<RandomGame> straight = definition.start(twin);
    for (int tick = 1; tick <= TICKS / 2; tick++) {
      interruption.run();
      assertEquals(List.of(), machine.context().log, "putting a machine back runs no action");
      assertEquals(straight.checksum(), machine.checksum());
      twin.log.clear();
      twin.tick(straight);
      machine.context().tick(machine);
      assertEquals(twin.log, machine.context().log);
    }
  }
}
