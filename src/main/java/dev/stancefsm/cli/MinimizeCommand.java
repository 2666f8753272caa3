package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Machines;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.minimize.Minimized;
import dev.stancefsm.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance minimize}. */
@Command(
    name = "minimize",
    description = "Print an equivalent definition with redundant states merged.")
final class MinimizeCommand extends Subcommand {
  @Parameters(paramLabel = "MACHINE", description = "A definition. It is never changed.")
  String machineFile = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the YAML to this new file instead.")
  @Nullable String output;

  @Mixin Bindings bindings = new Bindings();

  @Override
  int run(Terminal terminal) {
    Problems problems = new Problems();
    Catalog catalog = bindings.read(Disk.DEFAULT, problems);
    Minimized result = problems.hasErrors() ? null : minimize(catalog, problems);
    problems.list().forEach(problem -> terminal.err().println(terminal.style().problem(problem)));
    if (result == null || !loads(result, catalog, terminal)) {
      return Main.FAILED;
    } else if (output == null) {
      terminal.out().print(result.text());
      terminal.out().flush();
    } else if (!write(result.text(), output, terminal)) {
      return Main.FAILED;
    }
    result.notes().forEach(terminal.err()::println);
    terminal
        .err()
        .println(
            Words.count(result.statesBefore(), "state") + " before, " + result.states() + " after");
    return Main.FINE;
  }

  private @Nullable Minimized minimize(@Nullable Catalog catalog, Problems problems) {
    Model machine = Machines.read(machineFile, Disk.DEFAULT, Map.of(), catalog, problems);
    return machine == null ? null : Minimized.of(machine);
  }

  /**
   * Written out, aliases and bases can pass a limit, and a dropped use can change an inferred type.
   */
  private static boolean loads(Minimized result, @Nullable Catalog catalog, Terminal terminal) {
    Problems problems = new Problems();
    FileOpener text =
        name -> new ByteArrayInputStream(result.text().getBytes(StandardCharsets.UTF_8));
    if (Machines.read("minimized.yaml", text, Map.of(), catalog, problems) != null) {
      return true;
    }
    Problem first = problems.list().stream().filter(Problem::isError).findFirst().orElseThrow();
    terminal
        .err()
        .println(
            "error: the result would not load, so it was not written: "
                + Words.plain(first.message()));
    return false;
  }

  /**
   * Only a new file is written, so no path or link can lead to the input or to one of its bases.
   */
  private static boolean write(String text, String file, Terminal terminal) {
    String reason;
    try {
      if (file.toLowerCase(Locale.ROOT).endsWith(".json")) {
        reason = "the result is YAML, so its name should end in .yaml";
      } else {
        Files.writeString(Path.of(file), text, StandardOpenOption.CREATE_NEW);
        return true;
      }
    } catch (FileAlreadyExistsException exists) {
      reason = "it exists, and minimize overwrites nothing";
    } catch (IOException | InvalidPathException failed) {
      reason = "check that its folder exists and may be written to";
    }
    terminal.err().println("error: cannot write " + Words.quote(file) + ": " + reason);
    return false;
  }
}
