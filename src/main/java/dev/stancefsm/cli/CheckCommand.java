package dev.stancefsm.cli;

import dev.stancefsm.internal.load.Disk;
import dev.stancefsm.internal.resolve.Machines;
import dev.stancefsm.internal.text.Problems;
import dev.stancefsm.internal.text.Words;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code stance check}. */
@Command(name = "check", description = "Report the problems of definitions.")
final class CheckCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = "Definitions, or folders of them.")
  List<String> paths = new ArrayList<>();

  @Override
  int run(Terminal terminal) {
    Problems ofPaths = new Problems();
    List<String> files = Inputs.files(paths, Disk::isDefinition, "definitions", ofPaths);
    Set<Problem> all = new LinkedHashSet<>(ofPaths.list());
    for (String file : files) {
      Problems problems = new Problems();
      Machines.read(file, Disk.DEFAULT, Map.of(), null, problems);
      all.addAll(problems.list());
    }
    terminal.report(List.copyOf(all));
    long errors = all.stream().filter(Problem::isError).count();
    terminal
        .out()
        .println(
            Words.count(files.size(), "file")
                + ", "
                + Words.count(errors, "error")
                + ", "
                + Words.count(all.size() - errors, "warning"));
    return errors == 0 ? Main.FINE : Main.FAILED;
  }
}
