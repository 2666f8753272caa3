package example.web.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stancefsm.Definition;
import dev.stancefsm.DefinitionException;
import dev.stancefsm.FileSource;
import dev.stancefsm.Registry;
import dev.stancefsm.Snapshot;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.testing.LongRun;
import dev.stancefsm.testing.RandomGame;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Plays the cases, and writes down all that must be the same in a browser as on a JVM. */
final class Transcript {
  static final String FAILED = "FAILED";

  private final List<String> lines = new ArrayList<>();
  private final FileSource files;

  /** The random machine before this one, which stands in for a sweeping edit of it. */
  private Definition<RandomGame> lastRandom;

  private Transcript(Map<String, String> cases) {
    files =
        name -> {
          if (!cases.containsKey(name)) {
            throw new FileNotFoundException(name);
          }
          return new ByteArrayInputStream(cases.get(name).getBytes(UTF_8));
        };
  }

  static List<String> of(Map<String, String> cases) {
    Transcript transcript = new Transcript(cases);
    for (String name : cases.keySet()) {
      int from = transcript.lines.size();
      try {
        transcript.play(name);
      } catch (RuntimeException thrown) {
        transcript.say(FAILED + " " + thrown);
      }
      transcript
          .lines
          .subList(from, transcript.lines.size())
          .replaceAll(line -> name + ": " + line);
    }
    return transcript.lines;
  }

  private void say(Object text) {
    lines.addAll(List.of(text.toString().split("\n")));
  }

  private void play(String name) {
    if (name.contains(".test.")) {
      scenarios(name);
    } else if (name.equals(Cases.LONG_RUN)) {
      say(LongRun.checksums(file -> files.open(Cases.FIXTURES + file)));
    } else if (name.startsWith(Cases.RANDOM)) {
      rollBack(Definition.load(name, files, RandomGame.REGISTRY));
    } else if (name.startsWith(Cases.NUMBERS)) {
      numbers(name);
    } else if (name.startsWith(Cases.BROKEN)) {
      try {
        Definition.load(name, files, Registry.builder().build()).warnings().forEach(this::say);
      } catch (DefinitionException wrong) {
        wrong.problems().forEach(this::say);
      }
    }
  }

  /** Sums up each scenario's checksums and calls, tick by tick. */
  private void scenarios(String name) {
    ScenarioFile file = ScenarioFile.read(name, null, files::open);
    if (file.unplayable() > 0) {
      say(FAILED + " " + file.problems());
    }
    for (Scenario scenario : file.scenarios()) {
      Sums sums = new Sums();
      boolean passed =
          Play.all(scenario, List.of(sums), new Timeline(1, Probe.Depth.STATES)).isEmpty();
      say(
          (passed ? "passed " : FAILED + " ")
              + scenario.name()
              + (", checksums " + Long.toHexString(sums.states))
              + (", calls " + Long.toHexString(sums.calls)));
    }
  }

  private static final class Sums implements Probe {
    long states;
    long calls;

    @Override
    public Depth depth() {
      return Depth.CALLS;
    }

    @Override
    public void finished(Instance machine) {
      states = SplitMix.fold(states, Checksums.ofState(machine.core()));
    }

    @Override
    public void called(
        Instance machine, Signature name, Arguments arguments, double number, String text) {
      calls = SplitMix.fold(calls, machine.tickCount() + name.call(arguments.values()));
    }
  }

  /**
   * Hands a machine on through snapshot bytes and saves, as a browser and a server would, and edits
   * it.
   */
  private void rollBack(Definition<RandomGame> definition) {
    RandomGame game = new RandomGame(7);
    StateMachine<RandomGame> machine = definition.create(game).seed(7);
    Snapshot snapshot = definition.newSnapshot();
    for (int round = 0; round < 4; round++) {
      for (int tick = 0; tick < 25; tick++) {
        game.tick(machine);
      }
      machine.saveTo(snapshot);
      ByteBuffer bytes = ByteBuffer.allocate(snapshot.byteSize());
      snapshot.writeTo(bytes);
      String save = machine.save();
      say("snapshot" + words(bytes));
      say("save " + save.replace("\n", ""));
      say("actions " + Long.toHexString(SplitMix.fold(0, game.log.toString())));
      machine = definition.create(game);
      if (round % 2 == 0) {
        snapshot.readFrom(bytes.flip());
        machine.restore(snapshot);
      } else {
        say("losses " + machine.load(save));
      }
      say("checksum " + machine.checksum());
    }
    say("losses " + machine.migrate(lastRandom == null ? definition : lastRandom));
    say("save " + machine.save().replace("\n", ""));
    lastRandom = definition;
  }

  /**
   * Processors give a NaN different bits, so those, and the sum that ends the bytes, may differ.
   */
  private static String words(ByteBuffer bytes) {
    StringBuilder words = new StringBuilder();
    for (int at = 0; at < bytes.limit() - Long.BYTES; at += Long.BYTES) {
      long word = bytes.getLong(at);
      words
          .append(' ')
          .append(Double.isNaN(Double.longBitsToDouble(word)) ? "NaN" : Long.toHexString(word));
    }
    return words.toString();
  }

  /** Shows each number as an action gets it, and as a save spells it and reads it back. */
  private void numbers(String name) {
    Registry<Object> registry =
        Registry.builder()
            .action(
                "show",
                List.of(Type.NUMBER, Type.TEXT),
                (nobody, args) ->
                    say(
                        args.text(1)
                            + (" is " + Long.toHexString(Double.doubleToLongBits(args.number(0))))
                            + (" or " + Integer.toHexString(Float.floatToIntBits(args.asFloat(0))))
                            + (" or " + args.asInt(0))))
            .build();
    StateMachine<Object> machine = Definition.load(name, files, registry).start(this);
    machine.tick();
    say(machine.save());
    machine.load(machine.save());
    say(machine.checksum());
  }
}
