package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.resolve.Machines;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.tools.check.Analysis;
import dev.stancefsm.problem.Problem;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a definition's problems up to date with its files. One thread polls; any may read. */
final class Checker {
  private final Set<String> files = new LinkedHashSet<>();
  private List<String> checked = List.of();
  private List<String> seen = List.of();
  private volatile List<Problem> problems = List.of();

  List<Problem> problems() {
    return problems;
  }

  /**
   * Checks the files if they have changed and have then lain still for one poll, since an editor
   * may save in several writes.
   *
   * @param onDisk false to check the text that the machine holds
   * @param onLoaded is given the machine that the files make, if they have no errors
   */
  void poll(Origin origin, boolean onDisk, @Nullable Catalog catalog, Consumer<Model> onLoaded) {
    origin.sources().forEach(source -> files.add(source.name()));
    List<String> stamps =
        onDisk ? files.stream().map(DefinitionFile::stamp).toList() : origin.texts();
    boolean still = stamps.equals(seen);
    seen = stamps;
    if (!still || stamps.equals(checked)) {
      return;
    }
    checked = stamps;
    Problems found = new Problems();
    Model machine =
        onDisk
            ? Machines.read(origin.file(), Disk.DEFAULT, origin.overrides(), catalog, found)
            : Machines.read(origin, catalog, found);
    if (machine != null) {
      onLoaded.accept(machine);
      Analysis.run(machine, catalog, found);
    }
    problems = found.list();
    problems.forEach(problem -> files.add(problem.file()));
  }
}
