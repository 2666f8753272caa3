package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.document.EditRefused;
import dev.stancefsm.internal.document.ParseTree;
import dev.stancefsm.internal.document.Splice;
import dev.stancefsm.internal.tools.debugger.DefinitionFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.jspecify.annotations.Nullable;

/**
 * The language server's answers for the page, which needs no protocol. Files go by their real
 * paths, and offsets are those of their text with LF for each line end. Not thread-safe.
 */
public final class LanguageService {
  /** A part of a file. */
  public record Place(String file, int from, int to) {}

  /** A way to mend a problem, with the new text of each file that it changes. */
  public record QuickFix(String title, Map<String, String> texts) {}

  public record Diagnostic(
      int from, int to, String severity, String message, List<QuickFix> fixes) {}

  public record Suggestion(String label, String detail, int from, String text) {}

  private static final int MAX_MENDED = 20;

  private final Workspace workspace = new Workspace();

  public LanguageService(Path folder) {
    workspace.roots.add(folder.toString());
  }

  /** Looks again at which YAML, JSON and CSV files the folder has. */
  public Set<String> scan() {
    workspace.scan();
    return workspace.files();
  }

  /**
   * Returns "machine", "base", "scenarios" or "sheet" for one of Stance's files, and null for
   * another tool's.
   */
  public @Nullable String kindOf(String file, boolean presumed) {
    if (Sheet.hasExtension(file)) {
      return "sheet";
    }
    ParseTree tree = new ParseTree(workspace.source(file));
    boolean isMachine =
        Stream.of("states", "layers", "table", "extends")
            .anyMatch(key -> tree.root.under(key) != null);
    return switch (FileKind.of(tree, presumed)) {
      case DEFINITION -> isMachine ? "machine" : "base";
      case SCENARIOS -> "scenarios";
      case MANIFEST, FOREIGN -> null;
    };
  }

  /** Returns the files that name one as their machine or base. */
  public List<String> directDependents(String file) {
    return workspace.files().stream()
        .filter(other -> workspace.linksOf(other).contains(file))
        .toList();
  }

  /** Returns the separator with which a machine reads a sheet, or null if none does. */
  public @Nullable Character separatorOf(String sheet) {
    return directDependents(sheet).stream()
        .map(workspace::analyse)
        .flatMap(
            user ->
                Stream.ofNullable(user.machine())
                    .flatMap(machine -> machine.tables().stream())
                    .filter(table -> user.identity(table.sheet.source().name()).equals(sheet)))
        .map(table -> table.sheet.separator())
        .findFirst()
        .orElse(null);
  }

  /** Has some files count with other text than the disk's, and no others. */
  public void setUnsavedTexts(Map<String, String> texts) {
    List.copyOf(workspace.openFiles()).stream()
        .filter(file -> !texts.containsKey(file))
        .forEach(workspace::close);
    texts.forEach((file, text) -> workspace.edit(workspace.uriOf(file), 1, text));
  }

  public List<Diagnostic> problems(String file) {
    AnalysedFile analysed = workspace.analyse(file);
    List<Diagnostic> marks = new ArrayList<>();
    for (Finding finding : analysed.findings()) {
      FileRange place = analysed.place(finding);
      if (place.file().equals(file)) {
        List<CodeAction> fixes =
            marks.size() < MAX_MENDED ? QuickFixes.of(workspace, analysed, finding) : List.of();
        marks.add(
            new Diagnostic(
                place.start(),
                place.end(),
                finding.problem().isError() ? "error" : "warning",
                finding.message() + "\n" + finding.remedy(),
                fixes.stream()
                    .map(fix -> new QuickFix(fix.getTitle(), texts(fix.getEdit())))
                    .toList()));
      }
    }
    return marks;
  }

  public List<Suggestion> complete(String file, int offset) {
    AnalysedFile analysed = workspace.analyse(file);
    List<Suggestion> suggestions = new ArrayList<>();
    for (CompletionItem item : Completion.at(workspace, analysed, offset)) {
      TextEdit edit = item.getTextEdit().getLeft();
      int from = FileRange.offset(analysed.tree.source, edit.getRange().getStart());
      suggestions.add(
          new Suggestion(
              item.getLabel(),
              item.getDetail() == null ? "" : item.getDetail(),
              from,
              edit.getNewText()));
    }
    return suggestions;
  }

  public String hover(String file, int offset) {
    Hover hover =
        Hovers.at(new Navigation(workspace, workspace.analyse(file), offset, false), offset);
    return hover == null ? "" : hover.getContents().getRight().getValue();
  }

  public List<Place> definitions(String file, int offset) {
    List<Place> places = new ArrayList<>();
    for (FileRange found :
        new Navigation(workspace, workspace.analyse(file), offset, false).definitions()) {
      Source text = withLf(found.file());
      places.add(
          new Place(
              found.file(),
              FileRange.offset(text, found.range().getStart()),
              FileRange.offset(text, found.range().getEnd())));
    }
    return places;
  }

  /**
   * Renames what is at an offset, and returns the new text of each file that changes.
   *
   * @param keepsOldName whether saves are to follow
   * @throws EditRefused if anything would then mean something else
   */
  public Map<String, String> rename(String file, int offset, String name, boolean keepsOldName) {
    workspace.scan();
    try {
      Renaming renaming =
          new Renaming(
              workspace, new Navigation(workspace, workspace.analyse(file), offset, true), name);
      renaming.savesFollow = keepsOldName;
      return texts(renaming.edit(false));
    } catch (ResponseErrorException refusal) {
      throw new EditRefused(refusal.getResponseError().getMessage());
    }
  }

  private Map<String, String> texts(WorkspaceEdit edit) {
    Map<String, String> texts = new HashMap<>();
    edit.getChanges()
        .forEach(
            (uri, edits) -> {
              Source old = withLf(Workspace.fileOf(uri));
              List<Splice> splices =
                  edits.stream()
                      .map(
                          each ->
                              new Splice(
                                  FileRange.offset(old, each.getRange().getStart()),
                                  FileRange.offset(old, each.getRange().getEnd()),
                                  each.getNewText()))
                      .toList();
              texts.put(old.name(), DefinitionFile.withLf(Splice.apply(old.text(), splices)));
            });
    return texts;
  }

  private Source withLf(String file) {
    return new Source(file, DefinitionFile.withLf(workspace.source(file).text()));
  }
}
