package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.run.reload.FileWatch;
import java.util.List;
import java.util.function.ToIntFunction;
import picocli.CommandLine.Option;

/** The {@code --watch} option. */
final class Watch {
  @Option(
      names = "--watch",
      description = "Run again whenever one of the files is saved, until Ctrl-C.")
  boolean wanted;

  /**
   * Runs a job once or, if watching, until interrupted, and returns its last status.
   *
   * @param job reads its files through the opener that it is given, so that all are watched
   */
  int run(List<String> paths, Terminal terminal, ToIntFunction<FileOpener> job) {
    if (!wanted) {
      return job.applyAsInt(Disk.DEFAULT);
    }
    FileWatch files = new FileWatch(Disk.DEFAULT);
    while (true) {
      paths.forEach(files::include);
      int status = job.applyAsInt(files);
      if (terminal.out().checkError()) {
        return Main.FAILED;
      }
      terminal.err().println(terminal.style().dim("Watching for changes. Ctrl-C stops."));
      terminal.flush();
      try {
        files.awaitChange();
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
        return status;
      }
      terminal.err().println();
      terminal.flush();
    }
  }
}
