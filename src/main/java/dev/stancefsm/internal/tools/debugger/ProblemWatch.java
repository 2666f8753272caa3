package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.run.reload.FileWatch;
import dev.stancefsm.internal.tools.check.Analysis;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a definition's problems up to date with its files. One thread polls; any may read. */
final class ProblemWatch {
  private FileWatch files = new FileWatch(Disk.DEFAULT);

  /** What was checked last: the name of a file on disk, or else the texts. */
  private List<String> checked = List.of();

  private volatile List<Finding> problems = List.of();

  List<Finding> problems() {
    return problems;
  }

  /**
   * Checks a machine's files, with their own params, if they are new or have been saved.
   *
   * @param onDisk false to check the text that the machine holds
   */
  void poll(Origin origin, boolean onDisk, @Nullable Catalog game) {
    List<String> wanted = onDisk ? List.of(origin.file()) : origin.texts();
    if (wanted.equals(checked) && !files.poll()) {
      return;
    }
    checked = wanted;
    files = new FileWatch(Disk.DEFAULT);
    Compilation compiled =
        Compiler.compile(
            origin.file(), onDisk ? files : new KeptFiles(origin.sources()), Map.of(), game);
    problems = Analysis.findings(compiled);
  }
}
