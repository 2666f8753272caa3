package dev.stancefsm.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.Listener;
import dev.stancefsm.Snapshot;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Transition;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.play.replay.Comparison;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.play.scenario.ScenarioWriter;
import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.testing.RandomGame;
import dev.stancefsm.testing.RandomMachine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random machines in a game that rewinds, reseeds and meddles from its listeners. */
class RandomReplayTest {
  private static final String SEED = "4";

  /** Notes the calls and the checksum of each tick, and of each stop that makes any. */
  private static final class Log implements Probe {
    final List<String> ticks = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();

    @Override
    public Depth depth() {
      return Depth.CALLS;
    }

    @Override
    public void called(
        Instance machine, Signature name, Arguments arguments, double number, String text) {
      calls.add(name.name() + arguments.values() + number + text);
    }

    @Override
    public void finished(Instance machine) {
      ticks.add(machine.tickCount() + " " + calls + " " + Checksums.ofState(machine.core()));
      calls.clear();
    }

    @Override
    public void replaced(Instance machine) {
      if (!calls.isEmpty()) {
        finished(machine);
      }
    }
  }

  private record Meddler(SplittableRandom random) implements Listener<RandomGame> {
    @Override
    public void onEnter(StateMachine<? extends RandomGame> machine, State state) {
      meddle(machine);
    }

    @Override
    public void onExit(StateMachine<? extends RandomGame> machine, State state) {
      meddle(machine);
    }

    @Override
    public void onTransition(
        StateMachine<? extends RandomGame> machine, Transition transition, State from, State to) {
      meddle(machine);
    }

    void meddle(StateMachine<?> machine) {
      switch (random.nextInt(12)) {
        case 0 -> machine.set("x", random.nextInt(4));
        case 1 -> machine.set("flag", random.nextBoolean());
        case 2 -> machine.send("t1");
        case 3 -> machine.set("x", List.of(-0.0, Double.NaN, 0.1).get(random.nextInt(3)));
        default -> {}
      }
    }
  }

  private record Played(
      ByteArrayOutputStream streamed, ByteArrayOutputStream kept, List<String> ticks) {}

  private static Played play(long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    Definition<RandomGame> definition = RandomMachine.load(seed);
    RandomGame game = new RandomGame(seed);
    StateMachine<RandomGame> machine = definition.create(game).seed(random.nextLong());
    Meddler meddler = new Meddler(random);
    retune(machine, random);
    meddler.meddle(machine);
    for (int early = random.nextBoolean() ? 0 : random.nextInt(20); early > 0; early--) {
      game.tick(machine);
    }
    Log log = new Log();
    Instance.of(machine).attach(log);
    ByteArrayOutputStream streamed = new ByteArrayOutputStream();
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    Snapshot snapshot = definition.newSnapshot();
    machine.saveTo(snapshot);
    try (Recorder stream = Recorder.toStream(machine, streamed);
        Recorder ring = Recorder.keepingLast(machine, 10.0 / definition.tickRate())) {
      machine.addListener(meddler);
      for (int i = 0; i < 80; i++) {
        retune(machine, random);
        meddler.meddle(machine);
        switch (random.nextInt(90)) {
          case 0, 1 -> {
            snapshot = machine.definition().newSnapshot();
            machine.saveTo(snapshot);
          }
          case 2 -> restore(machine, snapshot);
          case 3 -> machine.reset();
          case 4 -> machine.seed(random.nextLong());
          case 5 -> machine.load(machine.save());
          case 6 -> machine.migrate(RandomMachine.load(seed + random.nextInt(2)));
          case 7 -> {
            machine.stop();
            machine.reset(game, random.nextLong());
          }
          default -> {}
        }
        game.tick(machine);
      }
      stream.flush();
      ring.writeTo(kept);
    }
    return new Played(streamed, kept, log.ticks);
  }

  private static void retune(StateMachine<?> machine, SplittableRandom random) {
    for (Cell param : Instance.of(machine).layout().params()) {
      int roll = random.nextInt(20);
      if (roll == 0) {
        machine.resetParam(param.name());
      } else if (roll == 1 && param.type() == Cell.Type.BOOLEAN) {
        machine.setParam(param.name(), random.nextBoolean());
      } else if (roll == 1) {
        machine.setParam(param.name(), random.nextInt(30) / 10.0);
      }
    }
  }

  private static void restore(StateMachine<?> machine, Snapshot snapshot) {
    if (snapshot.fits(machine.definition())) {
      machine.restore(snapshot);
    }
  }

  @Property(seed = SEED, tries = 25)
  void aReplayGivesTheSameCallsAndChecksums(@ForAll long seed) throws IOException {
    Played played = play(seed);
    assertEquals(played.ticks(), replay(played.streamed().toByteArray()));
    List<String> last = replay(played.kept().toByteArray());
    int all = played.ticks().size();
    assertTrue(last.size() >= 1 && last.size() <= all);
    assertEquals(played.ticks().subList(all - last.size(), all), last);
  }

  private static List<String> replay(byte[] recording) throws IOException {
    Log log = new Log();
    Recordings.play(recording, log);
    return log.ticks;
  }

  @Property(seed = SEED, tries = 25)
  void theWrittenScenariosPass(@ForAll long seed) throws IOException {
    Played played = play(seed);
    for (byte[] recording : List.of(played.streamed().toByteArray(), played.kept().toByteArray())) {
      ScenarioWriter writer = new ScenarioWriter();
      Recordings.play(recording, writer);
      String text = writer.text(null);
      assertEquals(List.of(), Recordings.failures(Map.of("a.test.yaml", text)), text);
    }
  }

  @Property(seed = SEED, tries = 25)
  void aMachineDoesNotDifferFromItself(@ForAll long seed) throws IOException {
    Player player = new Player(new ByteArrayInputStream(play(seed).streamed().toByteArray()));
    Comparison comparison =
        new Comparison(
            player,
            recorded ->
                Objects.requireNonNull(
                    Compiler.compile(
                            recorded.origin(), Catalog.of(recorded.gameNames()).asPartial())
                        .model()));
    assertNull(comparison.first());
    assertEquals(80, player.ticks());
  }
}
