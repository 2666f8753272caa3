package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Fix;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.Edit;
import dev.stancefsm.internal.document.KeyPath;
import dev.stancefsm.problem.Severity;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.WorkspaceEdit;

/** Turns the remedies of problems into edits. */
final class QuickFixes {
  private static final Pattern PART = Pattern.compile("'[^']*'|\"[^\"]*\"|[\\p{L}\\p{M}\\w.]+");

  private final Workspace workspace;
  private final AnalysedFile analysed;
  private final Finding finding;
  private final FileRange place;

  private final List<CodeAction> actions = new ArrayList<>();

  private QuickFixes(Workspace workspace, AnalysedFile analysed, Finding finding, FileRange place) {
    this.workspace = workspace;
    this.analysed = analysed;
    this.finding = finding;
    this.place = place;
  }

  /**
   * Returns the fixes for the problems on some lines of a file, with those that only its users
   * have.
   */
  static List<CodeAction> within(
      Workspace workspace, AnalysedFile analysed, Stream<AnalysedFile> users, Range range) {
    Map<List<Object>, CodeAction> all = new LinkedHashMap<>();
    for (AnalysedFile each : Stream.concat(Stream.of(analysed), users).toList()) {
      for (Finding finding : each.findings()) {
        FileRange place = each.place(finding);
        if (place.file().equals(analysed.file) && FileRange.shareALine(place.range(), range)) {
          new QuickFixes(workspace, analysed, finding, place)
              .actions()
              .forEach(
                  action -> all.putIfAbsent(List.of(action.getTitle(), action.getEdit()), action));
        }
      }
    }
    return List.copyOf(all.values());
  }

  static List<CodeAction> of(Workspace workspace, AnalysedFile analysed, Finding finding) {
    return new QuickFixes(workspace, analysed, finding, analysed.place(finding)).actions();
  }

  private List<CodeAction> actions() {
    KeyOrValue spot = analysed.spotAt(place.start());
    for (Fix fix : finding.fixes()) {
      if (fix instanceof Fix.Replace replace) {
        change(
            replace.word(),
            replace.likely() ? slip(replace.word()) : analysed.bare(finding.span()));
        actions.get(actions.size() - 1).setIsPreferred(replace.likely() ? true : null);
      } else if (fix instanceof Fix.Declare missing && spot != null) {
        missing
            .keys()
            .forEach(key -> declare(spot, key, missing.name(), missing.keys().size() > 2));
      } else if (fix instanceof Fix.AddField field && spot != null) {
        declareField(spot, field.trigger(), field.field());
      }
    }
    if (finding.code().severity() == Severity.WARNING) {
      silence();
    }
    return actions;
  }

  private void change(String meant, FileRange slip) {
    KeyOrValue spot = analysed.spotAt(slip.start());
    // A state's name may hold a comma or a colon.
    boolean isState =
        spot != null
            && List.of(Shape.TARGET, Shape.CHILD, Shape.ANY_STATE).contains(spot.shape())
            && spot.scalar().position().offset() == slip.start();
    add(
        "Change to " + Words.quote(meant),
        List.of(new FileEdit(slip, isState ? analysed.editor().spell(meant) : meant)));
  }

  /** A problem may be about a whole call or path, of which only one word is misspelt. */
  private FileRange slip(String meant) {
    Source source = analysed.tree.source;
    FileRange whole = analysed.bare(finding.span());
    List<FileRange> parts = new ArrayList<>(List.of(whole));
    for (Matcher part = PART.matcher(source.text()).region(whole.start(), whole.end());
        part.find(); ) {
      parts.add(analysed.bare(new Span(source.at(part.start()), part.end())));
      if (!meant.contains(".") && part.group().contains(".")) {
        parts.add(
            FileRange.of(
                analysed.file,
                source,
                part.start() + part.group().lastIndexOf('.') + 1,
                part.end()));
      }
    }
    return Collections.min(
        parts,
        Comparator.comparingInt(
            part -> {
              String written = source.text().substring(part.start(), part.end());
              return written.equals(meant)
                  ? Integer.MAX_VALUE
                  : Spelling.distance(
                      written.toLowerCase(Locale.ROOT), meant.toLowerCase(Locale.ROOT));
            }));
  }

  /** Offers to declare a name under a key. Where it could be anything, its use rules some out. */
  private void declare(KeyOrValue spot, String key, String name, boolean isOpen) {
    Compilation machine = analysed.machine();
    boolean inScenario = analysed.kind == FileKind.SCENARIOS;
    AnalysedFile home =
        inScenario && machine != null && machine.tree() != null
            ? workspace.analyse(analysed.identity(machine.tree().sources().get(0).name()))
            : analysed;
    KeyPath top =
        home.pathOf(
            home.spots.stream()
                .filter(each -> each.shape() == Shape.FILE)
                .findFirst()
                .map(KeyOrValue::around)
                .orElse(null));
    String title =
        " "
            + Words.quote(name)
            + (home.file.equals(analysed.file) ? "" : " in " + new File(home.file).getName());
    if (key.equals("states") && !name.contains(".")) {
      List<KeyOrValue.KeyChain> around =
          spot.states().stream()
              .filter(
                  step ->
                      step.shape() == Shape.STATES
                          && step.outer() != null
                          && step.outer().entry().is("states"))
              .toList();
      add(
          "Add the state" + title,
          around.isEmpty()
              ? FileEdit.of(home, new Edit.Set(top.key(key, name), Map.of()))
              : FileEdit.of(
                  analysed,
                  new Edit.Set(
                      analysed.pathOf(around.get(around.size() - 1).outer()).key(name), Map.of())));
    } else if (key.equals("templates")) {
      add(
          "Add the template" + title,
          FileEdit.of(home, new Edit.Set(top.key(key, name), Map.of())));
    } else if (Names.isName(name)) {
      boolean isTest = isTest(spot, name);
      boolean flag = isTest || spot.scalar().text().matches("(?s).*=\\s*(true|false)\\s*");
      Object value =
          switch (key) {
            case "params", "vars" -> flag ? "false" : spot.shape() == Shape.DURATION ? "1s" : "0";
            case "triggers" -> isTest || !isOpen ? Map.of() : null;
            case "conditions" -> isTest || !isOpen ? "false" : null;
            case "timers" -> isTest || !isOpen ? Map.of("lasts", "1s") : null;
            default -> isTest ? null : "0";
          };
      if (value != null) {
        boolean isListed =
            key.equals("triggers") && !(home.editor().find(top.key(key)) instanceof Node.Mapping);
        add(
            "Declare the " + key.substring(0, key.length() - 1) + title,
            FileEdit.of(
                home,
                isListed
                    ? new Edit.Insert(top.key(key), Edit.LAST, name)
                    : new Edit.Set(top.key(key, name), value)));
      }
    }
  }

  /** Offers the field where this file declares its trigger. */
  private void declareField(KeyOrValue use, String trigger, String name) {
    String value = isTest(use, trigger + "." + name) ? "false" : "0";
    for (KeyOrValue spot : analysed.spots) {
      if (spot.shape() == Shape.TRIGGERS && spot.scalar().text().equals(trigger)) {
        KeyPath path = analysed.tree.pathTo(spot.scalar().position().offset());
        add(
            "Declare the field " + Words.quote(name),
            FileEdit.of(
                analysed,
                spot.isKey()
                    ? new Edit.Set(path.key(name), value)
                    : new Edit.Set(path, Map.of(trigger, Map.of(name, value)))));
        return;
      }
    }
  }

  /** Returns whether a name stands alone in a condition, and so is true or false. */
  private static boolean isTest(KeyOrValue spot, String name) {
    return (spot.shape() == Shape.CONDITION || spot.shape() == Shape.QUERY)
        && Pattern.compile(
                "(?s)(^|\\b(and|or|not)\\b)[\\s(!]*"
                    + Pattern.quote(name)
                    + "[\\s)]*($|\\b(and|or)\\b)")
            .matcher(spot.scalar().text())
            .find();
  }

  private void silence() {
    String code = finding.code().id();
    int line = finding.span().start().line();
    KeyOrValue above = analysed.spotAt(analysed.tree.source.lineStart(line));
    // Inside a value of several lines, a comment would be part of the value.
    if (above == null || above.scalar().position().line() == line) {
      add("Silence " + code + " here", comment(line, "stance-ignore: " + code));
    }
    add("Silence " + code + " in this file", comment(1, "stance-ignore-file: " + code));
  }

  private List<FileEdit> comment(int line, String text) {
    return List.of(FileEdit.of(analysed, analysed.editor().comment(line, text)));
  }

  private void add(String title, List<FileEdit> edits) {
    if (edits.isEmpty()) {
      return;
    }
    CodeAction action = new CodeAction(title);
    action.setKind(CodeActionKind.QuickFix);
    action.setDiagnostics(List.of(Diagnostics.of(finding, place.range())));
    action.setEdit(
        new WorkspaceEdit(
            Map.of(
                workspace.uriOf(edits.get(0).place().file()),
                edits.stream().map(FileEdit::toProtocol).toList())));
    actions.add(action);
  }
}
