package dev.stancefsm.cli;

import dev.stancefsm.cli.minimize.Minimized;
import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.AtomicFiles;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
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
    Catalog game =
        bindings.file == null ? null : ManifestReader.read(bindings.file, Disk.DEFAULT, problems);
    terminal.complain(problems.list());
    if (problems.hasErrors()) {
      return Main.FAILED;
    }
    Compilation compilation = Compiler.compile(machineFile, Disk.DEFAULT, Map.of(), game);
    terminal.complain(compilation.problems());
    Model machine = compilation.model();
    if (machine != null && compilation.isLibrary()) {
      terminal.warn(
          "note: this file has no states, and the result keeps no templates, so it cannot stand in for a library");
    }
    return machine == null ? Main.FAILED : print(machine, game, terminal);
  }

  private int print(Model machine, @Nullable Catalog game, Terminal terminal) {
    Minimized result = Minimized.of(machine);
    String fault = result.fault(machine, game);
    if (fault != null) {
      return terminal.fail("error: " + fault);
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

  /**
   * Only a new file is written, so no path or link can lead to the input or to one of its bases.
   */
  private static boolean write(String text, String file, Terminal terminal) {
    String reason;
    try {
      if (file.toLowerCase(Locale.ROOT).endsWith(".json")) {
        reason = "the result is YAML, so its name should end in .yaml";
      } else {
        AtomicFiles.write(Map.of(Path.of(file), text), false);
        return true;
      }
    } catch (FileAlreadyExistsException exists) {
      reason = "it exists, and minimize overwrites nothing";
    } catch (NoSuchFileException | AccessDeniedException refused) {
      reason = "check that its folder exists and may be written to";
    } catch (IOException | InvalidPathException failed) {
      reason = Words.plain(String.valueOf(failed.getMessage()));
    }
    terminal.err().println("error: cannot write " + Words.quote(file) + ": " + reason);
    return false;
  }
}
