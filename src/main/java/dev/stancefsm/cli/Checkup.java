package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Machines;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.tools.check.Analysis;
import dev.stancefsm.internal.tools.check.Overlaps;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import dev.stancefsm.internal.tools.scenario.ScenarioFile;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of {@code check}: what it read, and what it found. */
final class Checkup {
  /** Each once, though a base is read again for every file that extends it. */
  final Set<Problem> problems = new LinkedHashSet<>();

  final List<MachineFacts> machines = new ArrayList<>();
  final boolean withOverlaps;

  int files;

  /** Whether some file had too many warnings to list. */
  boolean cutShort;

  private final Map<String, Set<Problem>> ofBases = new HashMap<>();
  private final FileOpener opener;
  private final @Nullable Catalog catalog;

  Checkup(FileOpener opener, @Nullable Catalog catalog, boolean withOverlaps) {
    this.opener = opener;
    this.catalog = catalog;
    this.withOverlaps = withOverlaps;
  }

  long errors() {
    return problems.stream().filter(Problem::isError).count();
  }

  long warnings() {
    return problems.size() - errors();
  }

  void check(List<String> paths) {
    Problems ofPaths = new Problems();
    String wanted = "definitions or scenario files";
    List<String> names =
        Inputs.files(
            paths, name -> Disk.isDefinition(name) || Disk.isScenarios(name), wanted, ofPaths);
    Set<String> given = new HashSet<>(paths);
    names.forEach(name -> check(name, given.contains(name)));
    if (files == 0 && !ofPaths.hasErrors()) {
      ofPaths.add(
          Code.UNREADABLE_FILE,
          new Source(paths.get(0), "").at(0),
          "this folder holds no " + wanted,
          "Check the path. A manifest is given with --bindings.");
    }
    problems.addAll(ofPaths.list());
  }

  private void check(String name, boolean given) {
    Problems found = new Problems();
    Document document = Documents.read(name, opener, found);
    Node root = document == null ? null : document.root();
    boolean manifest = root != null && ManifestReader.isManifest(root);
    if (!given && (manifest || isSchema(root))) {
      return;
    }
    files++;
    if (Disk.isScenarios(name) || (root != null && root.under("scenarios") != null)) {
      problems.addAll(ScenarioFile.read(name, null, opener).problems());
      return;
    } else if (manifest) {
      ManifestReader.read(name, opener, found);
    } else if (document != null) {
      Document merged = Documents.extend(document, opener, found);
      Model machine = merged == null ? null : Machines.check(merged, List.of(), catalog, found);
      if (machine != null) {
        Analysis.run(machine, catalog, found);
        cutShort |= found.list().size() >= Problems.MOST;
        machines.add(MachineFacts.of(machine, withOverlaps ? Overlaps.find(machine) : List.of()));
      }
    }
    found.list().forEach(problem -> problems.add(attributed(problem, name)));
  }

  /** Names the variant in a warning that points into a base, if the base alone is free of it. */
  private Problem attributed(Problem problem, String variant) {
    if (problem.isError()
        || problem.file().equals(variant)
        || ofBases.computeIfAbsent(problem.file(), this::problemsOf).contains(problem)) {
      return problem;
    }
    return new Problem(
        problem.code(),
        problem.file(),
        problem.line(),
        problem.column(),
        problem.sourceLine(),
        problem.caret(),
        "in the variant " + variant + ", " + problem.message(),
        problem.remedy()
            + " If the variant means it, put '# stance-ignore-file: "
            + problem.code().id()
            + "' there.");
  }

  private Set<Problem> problemsOf(String base) {
    Problems found = new Problems();
    Model machine = Machines.read(base, opener, Map.of(), catalog, found);
    if (machine != null) {
      Analysis.run(machine, catalog, found);
    }
    return Set.copyOf(found.list());
  }

  /** A definition's own {@code $schema} names Stance's schema; a schema's names the standard. */
  private static boolean isSchema(@Nullable Node root) {
    return root != null
        && root.under("$schema") instanceof Node.Scalar address
        && address.text().contains("//json-schema.org/");
  }
}
