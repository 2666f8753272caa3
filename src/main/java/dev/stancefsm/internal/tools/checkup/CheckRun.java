package dev.stancefsm.internal.tools.checkup;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.tools.check.Analysis;
import dev.stancefsm.internal.tools.check.EveryVariant;
import dev.stancefsm.internal.tools.check.Folders;
import dev.stancefsm.internal.tools.check.MachineFacts;
import dev.stancefsm.internal.tools.manifest.ManifestReader;
import dev.stancefsm.internal.tools.prove.StuckSearch;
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

/**
 * One run of {@code check} over definitions, scenario files and manifests: what it read, and what
 * it found.
 */
public final class CheckRun {
  /**
   * What {@code check} finds in one definition, and whether its search is sure that there is no
   * other way to get stuck.
   */
  public record Result(List<Finding> findings, boolean finished) {}

  /** Each once, though a base is read again for every file that extends it. */
  private final Set<Problem> problems = new LinkedHashSet<>();

  private final List<MachineFacts> machines = new ArrayList<>();
  private final Map<String, Set<Problem>> ofBases = new HashMap<>();
  private final List<String> unfinished = new ArrayList<>();
  private final FileOpener opener;
  private final @Nullable Catalog game;
  private final boolean withOverlaps;
  private int files;
  private boolean cutShort;

  private CheckRun(FileOpener opener, @Nullable Catalog game, boolean withOverlaps) {
    this.opener = opener;
    this.game = game;
    this.withOverlaps = withOverlaps;
  }

  /**
   * Checks files, and those in and below folders.
   *
   * @param manifest the file that lists the game's names, or null to infer them
   */
  public static CheckRun of(
      List<String> paths, FileOpener opener, @Nullable String manifest, boolean withOverlaps) {
    Problems ofManifest = new Problems();
    Catalog game = manifest == null ? null : ManifestReader.read(manifest, opener, ofManifest);
    CheckRun run = new CheckRun(opener, game, withOverlaps);
    run.problems.addAll(ofManifest.list());
    if (!ofManifest.hasErrors()) {
      run.check(paths);
    }
    return run;
  }

  /** Checks files on the disk against a game's names. */
  public static CheckRun against(Catalog game, List<String> paths) {
    CheckRun run = new CheckRun(Disk.DEFAULT, game, false);
    run.check(paths);
    return run;
  }

  public List<Problem> problems() {
    return List.copyOf(problems);
  }

  /** Returns the facts of each definition that has no errors. */
  public List<MachineFacts> machines() {
    return List.copyOf(machines);
  }

  /** Returns the files in which the search for a way to get stuck did not finish. */
  public List<String> unfinished() {
    return List.copyOf(unfinished);
  }

  /**
   * Returns whether a file in a folder is a definition.
   *
   * @param amongOthers whether other tools' files lie there too
   */
  public static boolean isDefinition(Node root, boolean amongOthers) {
    return !ManifestReader.isManifest(root)
        && !isSchema(root)
        && !ScenarioFile.isOne(root)
        && (!amongOthers
            || Node.entriesOf(root).stream()
                .allMatch(entry -> Shape.FILE.keys().contains(entry.keyword())));
  }

  /** Returns how many files were checked. */
  public int files() {
    return files;
  }

  public long errors() {
    return problems.stream().filter(Problem::isError).count();
  }

  public long warnings() {
    return problems.size() - errors();
  }

  /** Returns whether some file had too many warnings to list. */
  public boolean isCutShort() {
    return cutShort;
  }

  private void check(List<String> paths) {
    Problems ofPaths = new Problems();
    String wanted = "definitions or scenario files";
    Set<String> named = new HashSet<>(paths);
    for (String file :
        Folders.expand(
            paths, name -> Disk.isDefinition(name) || Disk.isScenarios(name), wanted, ofPaths)) {
      check(file, named.contains(file));
    }
    if (files == 0 && !ofPaths.hasErrors()) {
      ofPaths.add(
          Code.UNREADABLE_FILE,
          new Source(paths.get(0), "").at(0),
          "this folder holds no " + wanted,
          "Check the path. A manifest is given with --bindings.");
    }
    problems.addAll(ofPaths.list());
  }

  /** A manifest or a schema is passed over in a folder, and checked only if it was named. */
  private void check(String file, boolean named) {
    Problems found = new Problems();
    Document document = Documents.read(file, opener, found);
    Node root = document == null ? null : document.root();
    boolean manifest = root != null && ManifestReader.isManifest(root);
    if (!named && (manifest || isSchema(root))) {
      return;
    }
    files++;
    if (Disk.isScenarios(file) || ScenarioFile.isOne(root)) {
      ScenarioFile scenarios = ScenarioFile.read(file, null, opener);
      problems.addAll(scenarios.problems());
      for (Compilation machine : scenarios.compiled()) {
        if (machine.tree() != null && machine.tree().sources().get(0).name().equals(file)) {
          analyse(file, machine);
        }
      }
    } else if (document != null && !manifest) {
      checkDefinition(file, compile(file, document, found.list().isEmpty()));
    } else {
      if (manifest) {
        ManifestReader.read(file, opener, found);
      }
      problems.addAll(found.list());
    }
  }

  /**
   * A tree does not carry the problems of reading it, so a file with some is compiled from its
   * text. It is not opened again, since it may be a pipe.
   */
  private Compilation compile(String file, Document document, boolean readCleanly) {
    if (readCleanly) {
      return Compiler.compile(document, opener, List.of(), game);
    }
    String text = document.sources().get(0).text();
    return Compiler.compile(
        file, new KeptFiles(List.of(new Source(file, text)), opener), Map.of(), game);
  }

  private void checkDefinition(String file, Compilation compilation) {
    analyse(file, compilation);
    Model machine = compilation.model();
    if (machine != null) {
      machines.add(MachineFacts.of(machine, withOverlaps));
    }
  }

  private void analyse(String file, Compilation compilation) {
    Result result = findings(compilation);
    unfinished.addAll(result.finished() ? List.of() : List.of(file));
    List<Problem> found = Finding.problems(result.findings());
    found.forEach(problem -> problems.add(attributed(problem, file)));
    cutShort |= compilation.model() != null && found.size() >= Problems.MAX;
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
    return Set.copyOf(
        Finding.problems(findings(Compiler.compile(base, opener, Map.of(), game)).findings()));
  }

  /**
   * Returns all that {@code check} finds in a definition, the search for a way to get stuck
   * included.
   */
  public static Result findings(Compilation compilation) {
    StuckSearch search = new StuckSearch();
    List<Finding> all =
        EveryVariant.findings(
            compilation,
            each -> {
              List<Finding> findings = new ArrayList<>(Analysis.findingsOfFile(each));
              Model machine = each.model();
              findings.addAll(machine == null ? List.of() : search.search(machine, findings));
              return findings;
            });
    return new Result(all, search.isFinished());
  }

  /** A definition's own {@code $schema} names Stance's schema; a schema's names the standard. */
  private static boolean isSchema(@Nullable Node root) {
    return root != null
        && root.under("$schema") instanceof Node.Scalar address
        && address.text().contains("//json-schema.org/");
  }
}
