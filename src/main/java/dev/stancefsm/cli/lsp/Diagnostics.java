package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.problem.Severity;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an editor's list of problems true for the open files, their bases and the files built on
 * them. The edited file is checked at once, and the others a step at a time.
 */
final class Diagnostics {
  private static final int FILES_IN_A_BATCH = 100;

  /** What the analysis of one of Stance's files found, by the file in which it is shown. */
  private record Checked(FileStamps stamps, Map<String, Set<Diagnostic>> problems) {}

  private final Workspace workspace;
  private final Consumer<PublishDiagnosticsParams> editor;
  private final Runnable recolour;
  private final Map<String, Checked> checked = new LinkedHashMap<>();
  private final Deque<String> waiting = new ArrayDeque<>();
  private Map<String, PublishDiagnosticsParams> shown = Map.of();

  /** The files that were saved, and have not had the slow part of {@code check} since. */
  private final Set<String> saved = new LinkedHashSet<>();

  /** Whether an open file has changed its meaning with no edit of its own. */
  private boolean coloursAreStale;

  Diagnostics(Workspace workspace, Consumer<PublishDiagnosticsParams> editor, Runnable recolour) {
    this.workspace = workspace;
    this.editor = editor;
    this.recolour = recolour;
  }

  /**
   * Sends the problems of a file that was edited, and lines up the rest. If that is little it goes
   * with them, so that what only a variant finds in a base does not flicker.
   */
  void start(@Nullable String edited) {
    Set<String> files = workspace.withDependents(workspace.openFiles());
    checked.keySet().retainAll(files);
    waiting.clear();
    waiting.addAll(files);
    if (edited != null) {
      saved.remove(edited);
      waiting.remove(edited);
      checked.remove(edited);
      int weight = check(edited);
      boolean isLittle = (long) weight * waiting.size() < Workspace.AT_ONCE;
      while (isLittle && weight < Workspace.AT_ONCE && !waiting.isEmpty()) {
        weight += check(waiting.remove());
      }
    }
    send(edited);
  }

  void saved(String file) {
    saved.add(file);
  }

  /** Checks one more file, and returns false if none was left. */
  boolean step() {
    if (waiting.isEmpty() && !saved.isEmpty()) {
      String file = saved.iterator().next();
      saved.remove(file);
      if (checked.remove(file) != null) {
        workspace.analyse(file).search();
        waiting.add(file);
      }
      return true;
    } else if (waiting.isEmpty()) {
      return false;
    }
    String file = waiting.remove();
    check(file);
    if (workspace.opened(file) != null || waiting.size() % FILES_IN_A_BATCH == 0) {
      send(null);
    }
    return true;
  }

  /** Returns the weight of the analysis that it took, if any. */
  private int check(String file) {
    Checked last = checked.get(file);
    if (last != null && last.stamps().holds(workspace)) {
      return 0;
    }
    coloursAreStale |= last != null && workspace.opened(file) != null;
    AnalysedFile analysed = workspace.analyse(file);
    checked.remove(file);
    if (analysed.kind != FileKind.FOREIGN) {
      Map<String, Set<Diagnostic>> problems = new LinkedHashMap<>();
      gather(analysed, problems);
      checked.put(file, new Checked(analysed.stamps, problems));
    }
    return analysed.weight;
  }

  /** Returns a few of the other files that find a problem on some lines of one. */
  Stream<AnalysedFile> finders(String file, Range lines) {
    return checked.values().stream()
        .filter(each -> !each.stamps().file().equals(file))
        .filter(
            each ->
                each.problems().getOrDefault(file, Set.of()).stream()
                    .anyMatch(problem -> FileRange.shareALine(problem.getRange(), lines)))
        .limit(8)
        .map(each -> workspace.analyse(each.stamps().file()));
  }

  /** Sends what has changed, and in any case the problems of a file that was edited. */
  private void send(@Nullable String edited) {
    Map<String, Long> open = new HashMap<>();
    workspace
        .openFiles()
        .forEach(file -> open.put(file, FileStamps.checksum(workspace.bytes(file))));
    Map<String, Set<Diagnostic>> byFile = new LinkedHashMap<>();
    for (Checked each : checked.values()) {
      Map<String, Long> read = each.stamps().read();
      // A base counts however little is left of it. Places in its earlier text do not.
      for (String file : read.keySet()) {
        Set<Diagnostic> found = each.problems().getOrDefault(file, Set.of());
        if (open.containsKey(file) || !found.isEmpty()) {
          boolean isStale = open.containsKey(file) && !open.get(file).equals(read.get(file));
          byFile
              .computeIfAbsent(file, unused -> new LinkedHashSet<>())
              .addAll(isStale ? Set.of() : found);
        }
      }
    }
    Map<String, PublishDiagnosticsParams> now = new LinkedHashMap<>();
    byFile.forEach(
        (file, problems) -> {
          Workspace.Open document = workspace.opened(file);
          now.put(
              file,
              new PublishDiagnosticsParams(
                  workspace.uriOf(file),
                  List.copyOf(problems),
                  document == null ? null : document.version()));
        });
    shown.forEach(
        (file, old) -> {
          if (!now.containsKey(file) || !now.get(file).getUri().equals(old.getUri())) {
            editor.accept(new PublishDiagnosticsParams(old.getUri(), List.of()));
          }
        });
    now.forEach(
        (file, problems) -> {
          if (file.equals(edited) || !problems.equals(shown.get(file))) {
            editor.accept(problems);
          }
        });
    shown = now;
    if (coloursAreStale) {
      coloursAreStale = false;
      recolour.run();
    }
  }

  /** A problem in a base is shown there. If it is an error, the file that it stops says so too. */
  private void gather(AnalysedFile analysed, Map<String, Set<Diagnostic>> byFile) {
    Set<String> stoppedBy = new HashSet<>();
    for (Finding finding : analysed.findings()) {
      FileRange place = analysed.place(finding);
      if (!analysed.filesRead().contains(place.file())) {
        continue;
      }
      Diagnostic problem = of(finding, place.range());
      if (!place.file().equals(analysed.file)) {
        if (finding.code().severity() == Severity.ERROR && stoppedBy.add(place.file())) {
          byFile
              .computeIfAbsent(analysed.file, unused -> new LinkedHashSet<>())
              .add(echo(analysed, finding, place));
        }
        if (!Sheet.hasExtension(place.file()) && !hasItself(place, finding)) {
          if (analysed.kind == FileKind.SCENARIOS) {
            continue;
          }
          problem.setMessage(
              "in " + new File(analysed.file).getName() + ", " + problem.getMessage().getLeft());
        }
      }
      byFile.computeIfAbsent(place.file(), unused -> new LinkedHashSet<>()).add(problem);
    }
  }

  private boolean hasItself(FileRange place, Finding finding) {
    AnalysedFile base = workspace.analyse(place.file());
    return base.findings().stream()
        .anyMatch(own -> own.message().equals(finding.message()) && base.place(own).equals(place));
  }

  private Diagnostic echo(AnalysedFile analysed, Finding finding, FileRange cause) {
    List<KeyOrValue> links =
        analysed.spots.stream()
            .filter(
                spot ->
                    (spot.shape() == Shape.BASE || spot.shape() == Shape.SHEET)
                        && Workspace.isData(spot.scalar().text()))
            .toList();
    Range range =
        Stream.concat(
                links.stream()
                    .filter(
                        link ->
                            workspace
                                .analyse(analysed.fileNamed(link.scalar().text()))
                                .filesRead()
                                .contains(cause.file())),
                links.stream())
            .map(link -> analysed.rangeOf(link.scalar().span()).range())
            .findFirst()
            .orElse(FileRange.range(analysed.tree.source, 0, 0));
    Diagnostic echo = of(finding, range);
    echo.setMessage(
        new File(cause.file()).getName()
            + ":"
            + finding.span().start().line()
            + ": "
            + finding.message());
    echo.setRelatedInformation(
        List.of(new DiagnosticRelatedInformation(workspace.locate(cause), finding.message())));
    return echo;
  }

  static Diagnostic of(Finding finding, Range range) {
    DiagnosticSeverity severity =
        finding.code().severity() == Severity.ERROR
            ? DiagnosticSeverity.Error
            : DiagnosticSeverity.Warning;
    return new Diagnostic(
        range,
        finding.message() + "\n" + finding.remedy(),
        severity,
        "stance",
        finding.code().id());
  }
}
