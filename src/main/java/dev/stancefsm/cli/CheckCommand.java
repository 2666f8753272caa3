package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.tools.checkup.CheckRun;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance check}. */
@Command(name = "check", description = "Report the problems of definitions and scenario files.")
final class CheckCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files, or folders of them.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--strict", description = "Fail on warnings too.")
  boolean strict;

  @Option(
      names = "--overlaps",
      description = "Also list where two transitions can hold at once, with example inputs.")
  boolean overlaps;

  @Option(names = "--json", description = "Print one JSON object, for editors and CI.")
  boolean json;

  @Mixin Bindings bindings = new Bindings();
  @Mixin Watch watch = new Watch();

  @Override
  int run(Terminal terminal) {
    return watch.run(paths, terminal, files -> check(files, terminal));
  }

  private int check(FileOpener files, Terminal terminal) {
    CheckRun run = CheckRun.of(paths, files, bindings.file, overlaps);
    boolean passed = run.errors() == 0 && (!strict || run.warnings() == 0);
    if (json) {
      terminal.out().println(CheckJson.of(run, passed));
    } else {
      CheckText.print(run, passed, terminal);
    }
    return passed ? Main.FINE : Main.FAILED;
  }
}
