package dev.stancefsm.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.play.replay.Comparison;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.scenario.ScenarioWriter;
import dev.stancefsm.internal.play.trace.Attempt;
import dev.stancefsm.internal.play.trace.Evaluation;
import dev.stancefsm.internal.play.trace.Odds;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Answers;
import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.recording.RingTape;
import dev.stancefsm.internal.run.recording.StreamTape;
import dev.stancefsm.internal.run.recording.TickEncoder;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The conformance machines for sends, sequences and pauses, in a game that meddles at random. */
class RandomSendsTest {
  private static final int SEEDS = 6;

  /** Sends, delays and cancels: between ticks, in its actions and from its listeners. */
  private static final class Game implements Answers, Probe {
    final SplittableRandom random;
    final Instance machine;

    private long mood;

    Game(Model model, long seed) {
      random = new SplittableRandom(seed);
      machine = new Instance(Executable.withoutGame(model), this);
      machine.attach(this);
    }

    @Override
    public Value answer(Signature name, List<Value> arguments) {
      int roll = Math.floorMod(SplitMix.fold(mood, name.name()), 4);
      return switch (name.type()) {
        case BOOLEAN -> Value.of(roll < 2);
        case NUMBER -> Value.of(roll);
        case TEXT -> Value.of("word" + roll);
      };
    }

    @Override
    public String pick(Signature name, List<Value> arguments, List<String> choices) {
      return choices.get(Math.floorMod(mood, choices.size()));
    }

    @Override
    public void act(Signature name, List<Value> arguments) {
      meddle();
    }

    @Override
    public void exited(Instance instance, StateDef state) {
      if (!state.isRoot()) {
        meddle();
      }
    }

    void meddle() {
      List<TriggerDef> triggers = machine.model().triggers();
      while (!triggers.isEmpty() && random.nextInt(5) < 2) {
        TriggerDef trigger = triggers.get(random.nextInt(triggers.size()));
        List<Value> fields = new ArrayList<>();
        for (VarDef field :
            trigger.fields().subList(0, random.nextInt(trigger.fields().size() + 1))) {
          fields.add(
              switch (field.initial().type()) {
                case BOOLEAN -> Value.of(random.nextBoolean());
                case NUMBER ->
                    Value.of(List.of(1.0, 30.0, -0.1, Double.NaN).get(random.nextInt(4)));
                case TEXT -> Value.of(field.words().get(random.nextInt(field.words().size())));
              });
        }
        switch (random.nextInt(12)) {
          case 0, 1 -> machine.cancel(trigger.index());
          case 2, 3, 4, 5 ->
              TickEvent.Sent.of(trigger, random.nextInt(2, 9), fields).giveTo(machine);
          case 6 -> TickEvent.Sent.of(trigger, Ticks.FOREVER, fields).giveTo(machine);
          default -> TickEvent.Sent.of(trigger, 1, fields).giveTo(machine);
        }
      }
    }

    void tick() {
      mood = random.nextLong();
      machine.tick();
      meddle();
    }
  }

  /** Notes the actions, and the checksum after each tick. */
  private record Log(List<String> lines) implements Probe {
    @Override
    public Depth depth() {
      return Depth.CALLS;
    }

    @Override
    public void called(
        Instance machine, Signature name, Arguments arguments, double number, String text) {
      lines.add(name.call(arguments.values()));
    }

    @Override
    public void finished(Instance machine) {
      lines.add(machine.tickCount() + ": " + Checksums.ofState(machine.core()));
    }
  }

  static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/conformance/play"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void aRecordingReplaysAndBecomesAScenario(Path file) throws IOException {
    Model model =
        standingAlone(
            Objects.requireNonNull(
                ScenarioFile.read(file.toString(), null, Disk.DEFAULT).machine()));
    for (long seed = 0; seed < SEEDS; seed++) {
      Game game = new Game(model, seed);
      game.meddle();
      for (long early = seed % 2 * 5; early > 0; early--) {
        game.tick();
      }
      Log log = new Log(new ArrayList<>());
      ByteArrayOutputStream streamed = new ByteArrayOutputStream();
      ByteArrayOutputStream kept = new ByteArrayOutputStream();
      StreamTape stream = new StreamTape(model, streamed);
      RingTape ring = new RingTape(model, 0.1);
      List.of(log, new TickEncoder(stream), new TickEncoder(ring)).forEach(game.machine::attach);
      play(game, seed < 2 ? 0 : 30);
      stream.close();
      ring.writeTo(kept);

      assertEquals(log.lines(), replay(streamed.toByteArray()));
      List<String> last = replay(kept.toByteArray());
      assertEquals(log.lines().subList(log.lines().size() - last.size(), log.lines().size()), last);
      for (ByteArrayOutputStream recording : List.of(streamed, kept)) {
        ScenarioWriter writer = new ScenarioWriter();
        Recordings.play(recording.toByteArray(), writer);
        String text = writer.text(null);
        assertEquals(List.of(), Recordings.failures(Map.of("a.test.yaml", text)), text);
        assertNull(
            new Comparison(
                    new Player(new ByteArrayInputStream(recording.toByteArray())),
                    recorded -> model)
                .first());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void everyTransitionOfEveryTickIsExplained(Path file) {
    Model model =
        Objects.requireNonNull(ScenarioFile.read(file.toString(), null, Disk.DEFAULT).machine());
    List<List<String>> logs = new ArrayList<>();
    for (Probe.Depth depth : List.of(Probe.Depth.STATES, Probe.Depth.EVALUATION)) {
      Game game = new Game(model, 1);
      Log log = new Log(new ArrayList<>());
      game.machine.attach(log);
      game.machine.attach(
          new Tracer(depth) {
            @Override
            protected void ticked(TickRecord tick) {
              if (tick.evaluation() != null) {
                assertAgrees(tick);
              }
            }
          });
      play(game, 30);
      logs.add(log.lines());
    }
    assertEquals(logs.get(0), logs.get(1));
  }

  private static void assertAgrees(TickRecord tick) {
    String story = String.join("\n", tick.explanation());
    int taken = 0;
    for (Attempt attempt : tick.evaluation().attempts()) {
      assertNotEquals(Attempt.Verdict.INTERRUPTED, attempt.verdict(), story);
      taken += attempt.verdict() == Attempt.Verdict.TAKEN ? 1 : 0;
      Odds odds = attempt.odds();
      if (odds != null && Double.isFinite(odds.total())) {
        assertEquals(
            odds.total() > 0
                && odds.from() <= odds.drawn()
                && odds.drawn() < odds.from() + odds.weight(),
            attempt.verdict() != Attempt.Verdict.NOT_DRAWN,
            story);
      }
    }
    assertEquals(tick.moves().size(), taken, story);
    for (Evaluation.TimerStart timer : tick.evaluation().timers()) {
      if (timer.words().startsWith("starts")) {
        assertNotEquals(0, tick.timers().get(timer.timer().index()), story);
      }
    }
  }

  /** Plays past a ring's first reel, with a jump in one tick of so many, and stops. */
  private static void play(Game game, int jumps) {
    Instance machine = game.machine;
    StateCopy earlier = StateCopy.of(machine);
    for (int i = 0; i < 75; i++) {
      switch (jumps == 0 ? -1 : game.random.nextInt(jumps)) {
        case 0 -> earlier = StateCopy.of(machine);
        case 1 -> earlier.restore(machine.core());
        case 2 ->
            Mapping.apply(Saved.of(machine), Executable.withoutGame(machine.model()), machine);
        default -> {}
      }
      game.meddle();
      game.tick();
    }
    machine.stop();
  }

  private static List<String> replay(byte[] recording) throws IOException {
    Log log = new Log(new ArrayList<>());
    Recordings.play(recording, log);
    return log.lines();
  }

  /** A recording holds a definition's own file, so one that is written in place is given one. */
  private static Model standingAlone(Model model) throws IOException {
    Node root =
        Objects.requireNonNull(Documents.read(model.origin().file(), Disk.DEFAULT, new Problems()))
            .root();
    YamlWriter text = new YamlWriter();
    ((Node.Mapping) root.under("machine"))
        .entries()
        .forEach(entry -> text.entry(entry.key().text(), entry.value()));
    return Objects.requireNonNull(
        Compiler.compile(new Origin(List.of(new Source("a.yaml", text.text())), Map.of()), null)
            .model());
  }
}
