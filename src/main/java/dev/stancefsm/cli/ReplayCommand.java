package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Machines;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.tools.explain.TickTrace;
import dev.stancefsm.internal.tools.explain.Tracer;
import dev.stancefsm.internal.tools.replay.BadRecording;
import dev.stancefsm.internal.tools.replay.Comparison;
import dev.stancefsm.internal.tools.replay.Difference;
import dev.stancefsm.internal.tools.replay.Entry;
import dev.stancefsm.internal.tools.replay.Narrator;
import dev.stancefsm.internal.tools.replay.Player;
import dev.stancefsm.internal.tools.scenario.ScenarioWriter;
import dev.stancefsm.internal.tools.timeline.Style;
import dev.stancefsm.internal.tools.timeline.Table;
import dev.stancefsm.internal.tools.timeline.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code stance replay}. */
@Command(name = "replay", description = "Play a recorded game again with no game attached.")
final class ReplayCommand extends Subcommand {
  /** The timeline is printed after this many ticks, so that any length takes the same memory. */
  private static final int PAGE = 10_000;

  /** The edited definition has errors, which have been printed. */
  private static final class BadEdit extends RuntimeException {}

  @Spec @Nullable CommandSpec spec;

  @Parameters(paramLabel = "RECORDING", description = "A file that a Recorder wrote.")
  String file = "";

  @Option(
      names = "--against",
      paramLabel = "EDITED",
      description = "Name the first tick in which this definition does not do what was recorded.")
  @Nullable String against;

  @Option(
      names = "--to-test",
      paramLabel = "FILE",
      arity = "0..1",
      description =
          "Write a scenario file, beside the recording unless FILE is given; - prints it.")
  @Nullable String toTest;

  @Option(
      names = "--machine",
      paramLabel = "FILE",
      description = "With --to-test, the definition that the scenario file is to refer to.")
  @Nullable String machineFile;

  @Option(names = "--force", description = "With --to-test, replace a file that exists.")
  boolean force;

  @Option(names = "--from", paramLabel = "TICK", description = "Leave out earlier ticks.")
  long from;

  @Option(names = "--to", paramLabel = "TICK", description = "Leave out later ticks.")
  long to = Long.MAX_VALUE;

  @Mixin Explain explain = new Explain();

  @Override
  int run(Terminal terminal) {
    refuseIf(against != null && toTest != null, "--against and --to-test do not go together");
    refuseIf(
        toTest == null && (machineFile != null || force), "--machine and --force need --to-test");
    refuseIf(toTest != null && explain.wanted, "--explain and --to-test do not go together");
    refuseIf(
        against != null && (from != 0 || to != Long.MAX_VALUE),
        "--against takes no --from or --to");
    refuseIf(from < 0 || from > to, "--from must lie between 0 and --to");
    String problem;
    try (InputStream stream = Disk.DEFAULT.open(file)) {
      Player player = new Player(stream);
      return against != null
          ? compare(player, against, terminal)
          : toTest != null ? writeTest(player, toTest, terminal) : show(player, terminal);
    } catch (BadEdit printed) {
      return Main.FAILED;
    } catch (BadRecording bad) {
      problem = bad.getMessage();
    } catch (NoSuchFileException missing) {
      problem = "there is no such file";
    } catch (IOException unreadable) {
      problem = "this file cannot be read: " + unreadable.getMessage();
    }
    terminal.out().flush();
    terminal.err().println(terminal.style().bad(file + ": error: " + problem));
    return Main.FAILED;
  }

  private void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
    }
  }

  private int show(Player player, Terminal terminal) throws IOException {
    Style style = terminal.style();
    Timeline timeline = new Timeline(PAGE + 1);
    List<Probe> probes = new ArrayList<>(explain.probes(timeline));
    probes.addAll(List.of(new Narrator(timeline), timeline));
    Runnable page = () -> terminal.print(Table.lines(timeline.drain(), style));
    terminal.out().println(style.bold(title(player.machine().model())));
    String heading = null;
    boolean first = true;
    int unprinted = 0;
    try {
      for (Entry entry = step(player, probes); entry != null; entry = step(player, probes)) {
        if (entry instanceof Entry.Defined defined) {
          heading = "reloaded as " + title(defined.machine());
        } else if (entry instanceof Entry.Jump jump) {
          page.run();
          String state =
              jump.state().started() ? "the state after tick " + jump.state().tick() : "the start";
          heading =
              (heading != null ? heading + ", with " : first ? "begins at " : "restored to ")
                  + state;
          if (!first || jump.state().started()) {
            terminal.out().println(style.notable("-- " + heading));
          }
          heading = null;
          first = false;
        } else if (entry instanceof Entry.Tick tick && tick.thrown() != null) {
          page.run();
          terminal.out().println(style.bad("-- the game threw: " + tick.thrown()));
        } else if (++unprinted % PAGE == 0) {
          page.run();
        }
      }
    } finally {
      page.run();
    }
    noteCut(player, terminal);
    terminal
        .out()
        .println(style.good(Words.count(player.ticks(), "tick") + " replayed as recorded"));
    return Main.FINE;
  }

  private static String title(Model machine) {
    return machine.name()
        + " ("
        + machine.origin().file()
        + ", "
        + machine.tickRate()
        + " ticks a second)";
  }

  /** Plays one entry. Probes watch the chosen ticks only, and take a gap for a restore. */
  private @Nullable Entry step(Player player, List<Probe> probes) throws IOException {
    Instance machine = player.machine();
    long next = machine.isStarted() ? machine.tickCount() + 1 : 0;
    if (!(player.peek() instanceof Entry.Tick) || next < from || next > to) {
      probes.forEach(probe -> probe.replaced(machine));
      return player.step();
    }
    probes.forEach(machine::attach);
    try {
      return player.step();
    } finally {
      probes.forEach(machine::detach);
    }
  }

  private int compare(Player player, String edited, Terminal terminal) throws IOException {
    Comparison comparison = new Comparison(player, recorded -> read(edited, recorded, terminal));
    Tracer tracer = new Tracer();
    if (explain.wanted) {
      comparison.machine().attach(tracer);
    }
    Difference difference = comparison.first();
    if (difference == null) {
      noteCut(player, terminal);
      terminal
          .out()
          .println(terminal.style().good("the same in all " + Words.count(player.ticks(), "tick")));
      return Main.FINE;
    }
    terminal.print(difference.lines(terminal.style()));
    TickTrace trace = tracer.last();
    if (trace != null && difference.edited().whole()) {
      terminal.out().println("In the edited machine:");
      trace
          .lines(true)
          .forEach(line -> terminal.out().println(terminal.style().dim("    | " + line)));
    }
    return Main.FAILED;
  }

  /** Reads a definition as the game would have: with its types and its overridden params. */
  private static Model read(String edited, Model recorded, Terminal terminal) {
    Problems problems = new Problems();
    Catalog game = Catalog.of(recorded.gameNames()).asPartial();
    Model machine =
        Machines.read(edited, Disk.DEFAULT, recorded.origin().overrides(), game, problems);
    if (machine == null) {
      problems.list().forEach(problem -> terminal.err().println(terminal.style().problem(problem)));
      throw new BadEdit();
    }
    return machine;
  }

  private int writeTest(Player player, String target, Terminal terminal) throws IOException {
    ScenarioWriter writer = new ScenarioWriter();
    RecordedTest test = new RecordedTest(writer, file, terminal);
    try {
      while (step(player, List.of(writer)) != null) {}
    } catch (BadRecording bad) {
      // The ticks before the damage are still worth having.
      if (!writer.isEmpty()) {
        test.write(target, machineFile, force);
      }
      throw bad;
    }
    noteCut(player, terminal);
    return test.write(target, machineFile, force);
  }

  private void noteCut(Player player, Terminal terminal) {
    if (player.isCutShort()) {
      terminal.out().flush();
      String note = ": warning: the recording was not closed; it plays up to its last whole tick";
      terminal.err().println(terminal.style().notable(file + note));
      terminal.err().flush();
    }
  }
}
