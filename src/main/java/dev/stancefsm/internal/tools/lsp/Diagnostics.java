package dev.stancefsm.internal.tools.lsp;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.problem.Severity;
import java.io.File;
import java.util.Collections;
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
 * them.
 */
final class Diagnostics {
  private final Workspace workspace;
  private final Consumer<PublishDiagnosticsParams> editor;
  private Map<String, PublishDiagnosticsParams> shown = Map.of();

  Diagnostics(Workspace workspace, Consumer<PublishDiagnosticsParams> editor) {
    this.workspace = workspace;
    this.editor = editor;
  }

  /** Sends what has changed, and in any case the problems of a file that was edited. */
  void publish(@Nullable String edited) {
    List<String> ours = workspace.openFiles().stream().filter(this::isOurs).toList();
    Map<String, Set<Diagnostic>> byFile = new LinkedHashMap<>();
    ours.forEach(file -> byFile.put(file, new LinkedHashSet<>()));
    for (String file : workspace.withUsers(ours)) {
      Survey survey = workspace.survey(file);
      if (!Collections.disjoint(survey.filesRead(), ours)) {
        gather(survey, byFile);
      }
    }
    Map<String, PublishDiagnosticsParams> now = new LinkedHashMap<>();
    byFile.forEach(
        (file, problems) -> {
          Workspace.Open open = workspace.opened(file);
          now.put(
              file,
              new PublishDiagnosticsParams(
                  workspace.uriOf(file),
                  List.copyOf(problems),
                  open == null ? null : open.version()));
        });
    shown.forEach(
        (file, old) -> {
          if (!now.containsKey(file)) {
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
  }

  /** A base counts however little is left of it. */
  private boolean isOurs(String file) {
    return Stream.concat(Stream.of(workspace.survey(file)), workspace.usersOf(file).stream())
        .anyMatch(survey -> survey.kind != FileKind.FOREIGN);
  }

  /** A problem in a base is shown there. If it is an error, the file that it stops says so too. */
  private void gather(Survey survey, Map<String, Set<Diagnostic>> byFile) {
    Set<String> stoppedBy = new HashSet<>();
    for (Finding finding : survey.findings) {
      Stretch place = survey.place(finding);
      if (!survey.filesRead().contains(place.file())) {
        continue;
      }
      Diagnostic problem = of(finding, place.range());
      if (!place.file().equals(survey.file)) {
        if (finding.code().severity() == Severity.ERROR && stoppedBy.add(place.file())) {
          byFile
              .computeIfAbsent(survey.file, unused -> new LinkedHashSet<>())
              .add(echo(survey, finding, place));
        }
        if (!hasItself(place, finding)) {
          if (survey.kind == FileKind.SCENARIOS) {
            continue;
          }
          problem.setMessage(
              "in " + new File(survey.file).getName() + ", " + problem.getMessage().getLeft());
        }
      }
      byFile.computeIfAbsent(place.file(), unused -> new LinkedHashSet<>()).add(problem);
    }
  }

  private boolean hasItself(Stretch place, Finding finding) {
    Survey base = workspace.survey(place.file());
    return base.findings.stream()
        .anyMatch(own -> own.message().equals(finding.message()) && base.place(own).equals(place));
  }

  private Diagnostic echo(Survey survey, Finding finding, Stretch cause) {
    List<Spot> links =
        survey.spots.stream()
            .filter(spot -> spot.slot() == Slot.BASE && Disk.hasExtension(spot.scalar().text()))
            .toList();
    Range range =
        Stream.concat(
                links.stream()
                    .filter(
                        link ->
                            workspace
                                .survey(survey.fileNamed(link.scalar().text()))
                                .filesRead()
                                .contains(cause.file())),
                links.stream())
            .map(link -> survey.stretch(link.scalar().span()).range())
            .findFirst()
            .orElse(Stretch.range(survey.sketch.source, 0, 0));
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
