package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.AtomicFiles;
import dev.stancefsm.internal.play.replay.Comparison;
import dev.stancefsm.internal.play.replay.Difference;
import dev.stancefsm.internal.play.replay.Narration;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.play.replay.RecordedTest;
import dev.stancefsm.internal.play.scenario.ScenarioWriter;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.recording.BadRecording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance replay}. */
@Command(name = "replay", description = "Play a recorded game again with no game attached.")
final class ReplayCommand extends Subcommand {
  private static final String PRINT = "-";

  /** The edited definition has errors, which have been printed. */
  private static final class BadEdit extends RuntimeException {}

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
    return terminal.fail(file + ": error: " + problem);
  }

  private void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw misuse(message);
    }
  }

  private int show(Player player, Terminal terminal) throws IOException {
    new Narration(explain.wanted, terminal.style(), terminal::print).show(player, from, to);
    return succeed(player, Words.count(player.ticks(), "tick") + " replayed as recorded", terminal);
  }

  private int compare(Player player, String edited, Terminal terminal) throws IOException {
    Comparison comparison = new Comparison(player, recorded -> read(edited, recorded, terminal));
    Tracer tracer = new Tracer(Probe.Depth.EVALUATION);
    if (explain.wanted) {
      comparison.machine().attach(tracer);
    }
    Difference difference = comparison.first();
    if (difference == null) {
      return succeed(player, "the same in all " + Words.count(player.ticks(), "tick"), terminal);
    }
    terminal.print(difference.lines(terminal.style()));
    TickRecord tick = tracer.last();
    if (tick != null && tick.evaluation() != null && difference.edited().whole()) {
      terminal.print("In the edited machine:");
      for (String line : tick.explanation()) {
        terminal.print(terminal.style().dim("    | " + line));
      }
    }
    return Main.FAILED;
  }

  /** Reads a definition as the game would have: with its types and its overridden params. */
  private static Model read(String edited, Model recorded, Terminal terminal) {
    Compilation compiled =
        Comparison.compile(edited, recorded, note -> terminal.warn("note: " + note));
    Model machine = compiled.model();
    if (machine == null) {
      terminal.complain(compiled.problems());
      throw new BadEdit();
    }
    return machine;
  }

  private int writeTest(Player player, String target, Terminal terminal) throws IOException {
    ScenarioWriter writer = new ScenarioWriter();
    String name =
        target.isEmpty() ? file.replaceFirst("\\.[^./\\\\]*$", "") + ".test.yaml" : target;
    try {
      while (player.step(writer, from, to) != null) {}
    } catch (BadRecording bad) {
      // The ticks before the damage are still worth having.
      if (!writer.isEmpty()) {
        write(writer, name, terminal);
      }
      throw bad;
    }
    noteCut(player, terminal);
    return write(writer, name, terminal);
  }

  private int write(ScenarioWriter writer, String name, Terminal terminal) {
    String problem;
    try {
      RecordedTest maker = new RecordedTest(writer, file);
      Path out = Path.of(name.equals(PRINT) ? "printed.test.yaml" : name);
      RecordedTest.Result test = maker.make(out, machineFile == null ? null : Path.of(machineFile));
      if (name.equals(PRINT)) {
        terminal.out().print(test.text());
      } else {
        AtomicFiles.write(Map.of(out, test.text()), force);
        String tested = test.machine() == null ? "" : ", which tests " + test.machine();
        terminal.print(Words.plain("wrote " + name + tested));
      }
      test.notes().forEach(note -> terminal.warn("note: " + note));
      if (test.passes()) {
        return Main.FINE;
      }
      problem = "it does not pass with " + test.machine() + "; 'stance test' says why";
    } catch (RecordedTest.Unfit unfit) {
      return terminal.fail(String.valueOf(unfit.getMessage()));
    } catch (FileAlreadyExistsException exists) {
      problem = "this file exists; name another, or replace it with --force";
    } catch (NoSuchFileException missing) {
      problem = "its folder does not exist";
    } catch (IOException | InvalidPathException unwritable) {
      problem = "this file cannot be written: " + unwritable.getMessage();
    }
    return terminal.fail(name + ": error: " + problem);
  }

  private int succeed(Player player, String verdict, Terminal terminal) {
    noteCut(player, terminal);
    terminal.print(terminal.style().good(verdict));
    return Main.FINE;
  }

  private void noteCut(Player player, Terminal terminal) {
    if (player.isCutShort()) {
      terminal.warn(
          file + ": warning: the recording was not closed; it plays up to its last whole tick");
    }
  }
}
