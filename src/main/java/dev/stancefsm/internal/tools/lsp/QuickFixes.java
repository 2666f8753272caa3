package dev.stancefsm.internal.tools.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.compile.text.Words;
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
  private static final Pattern MEANT =
      Pattern.compile("(?:Did you mean|^Here that is written) '(.+?)'(?:\\?|\\.$)");
  private static final Pattern CHOICES =
      Pattern.compile("^Write one of: (.+?)(?:, \\.\\.\\.)?\\.$");
  private static final Pattern MISSING =
      Pattern.compile(
          "(?:there is|the machine has) no ([a-z ,]+?)(?: called)? '([^']+)'|^'([^']+)' is not a param");
  private static final Pattern NO_FIELD = Pattern.compile("^'([^']+)' has no field '([^']+)'");
  private static final Pattern PART = Pattern.compile("'[^']*'|\"[^\"]*\"|[\\p{L}\\p{M}\\w.]+");

  private final Workspace workspace;
  private final Survey survey;
  private final Finding finding;
  private final Stretch place;
  private final Insertions file;
  private final List<CodeAction> actions = new ArrayList<>();

  private QuickFixes(Workspace workspace, Survey survey, Finding finding, Stretch place) {
    this.workspace = workspace;
    this.survey = survey;
    this.finding = finding;
    this.place = place;
    this.file = new Insertions(survey);
  }

  /**
   * Returns the fixes for the problems on some lines of a file, with those that only its users
   * have.
   */
  static List<CodeAction> within(
      Workspace workspace, Survey survey, Stream<Survey> users, Range range) {
    Map<List<Object>, CodeAction> all = new LinkedHashMap<>();
    for (Survey each : Stream.concat(Stream.of(survey), users).toList()) {
      for (Finding finding : each.findings()) {
        Stretch place = each.place(finding);
        if (place.file().equals(survey.file) && Stretch.shareALine(place.range(), range)) {
          new QuickFixes(workspace, survey, finding, place)
              .actions()
              .forEach(
                  action -> all.putIfAbsent(List.of(action.getTitle(), action.getEdit()), action));
        }
      }
    }
    return List.copyOf(all.values());
  }

  private List<CodeAction> actions() {
    Matcher meant = MEANT.matcher(finding.remedy());
    Matcher choices = CHOICES.matcher(finding.remedy());
    Matcher missing = MISSING.matcher(finding.message());
    if (meant.find()) {
      change(meant.group(1), slip(meant.group(1)));
      actions.get(0).setIsPreferred(true);
    } else if (choices.find()) {
      Stream.of(choices.group(1).split(", ", -1))
          .forEach(path -> change(path, survey.bare(finding.span())));
    }
    Spot spot = survey.spotAt(place.start());
    if (spot != null && missing.find()) {
      declare(
          spot,
          missing.group(1) == null ? "param" : missing.group(1),
          missing.group(missing.group(1) == null ? 3 : 2));
    }
    Matcher field = NO_FIELD.matcher(finding.message());
    if (spot != null && field.find()) {
      declareField(spot, field.group(1), field.group(2));
    }
    if (finding.code().severity() == Severity.WARNING) {
      silence();
    }
    return actions;
  }

  private void change(String meant, Stretch slip) {
    Spot spot = survey.spotAt(slip.start());
    // A state's name may hold a comma or a colon.
    boolean isState =
        spot != null
            && List.of(Slot.TARGET, Slot.CHILD, Slot.ANY_STATE).contains(spot.slot())
            && spot.scalar().position().offset() == slip.start();
    add(
        "Change to " + Words.quote(meant),
        file.replace(slip.start(), slip.end(), isState ? file.spell(meant) : meant));
  }

  /** A problem may be about a whole call or path, of which only one word is misspelt. */
  private Stretch slip(String meant) {
    Source source = survey.sketch.source;
    Stretch whole = survey.bare(finding.span());
    List<Stretch> parts = new ArrayList<>(List.of(whole));
    for (Matcher part = PART.matcher(source.text()).region(whole.start(), whole.end());
        part.find(); ) {
      parts.add(survey.bare(new Span(source.at(part.start()), part.end())));
      if (!meant.contains(".") && part.group().contains(".")) {
        parts.add(
            Stretch.of(
                survey.file, source, part.start() + part.group().lastIndexOf('.') + 1, part.end()));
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

  /** Offers each declaration that the message says is missing. */
  private void declare(Spot spot, String kinds, String name) {
    Compilation machine = survey.machine();
    boolean inScenario = survey.kind == FileKind.SCENARIOS;
    Survey home =
        inScenario && machine != null && machine.tree() != null
            ? workspace.survey(survey.identity(machine.tree().sources().get(0).name()))
            : survey;
    Spot.Trail top =
        home.spots.stream()
            .filter(each -> each.slot() == Slot.FILE)
            .findFirst()
            .map(Spot::around)
            .orElse(null);
    Insertions there = new Insertions(home);
    String title =
        " "
            + Words.quote(name)
            + (home.file.equals(survey.file) ? "" : " in " + new File(home.file).getName());
    if (kinds.equals("state") && !name.contains(".")) {
      List<Spot.Trail> around =
          spot.states().stream()
              .filter(
                  step ->
                      step.slot() == Slot.STATES
                          && step.outer() != null
                          && step.outer().entry().is("states"))
              .toList();
      add(
          "Add the state" + title,
          around.isEmpty()
              ? there.put(top, List.of("states", name), "{}")
              : file.put(around.get(around.size() - 1).outer(), List.of(name), "{}"));
    } else if (kinds.equals("template")) {
      add("Add the template" + title, there.put(top, List.of("templates", name), "{}"));
    } else if (Names.isName(name)) {
      boolean isTest = isTest(spot, name);
      for (Reference.Kind kind : Reference.Kind.values()) {
        boolean flag = isTest || spot.scalar().text().matches("(?s).*=\\s*(true|false)\\s*");
        String value =
            switch (kind) {
              case PARAM, VAR ->
                  flag ? "false" : spot.slot() == Slot.DURATION ? there.spell("1s") : "0";
              case TRIGGER, CONDITION -> isTest || !kinds.equals("value") ? "false" : null;
              case TIMER ->
                  isTest || !kinds.equals("value")
                      ? "{" + there.spell("lasts") + ": " + there.spell("1s") + "}"
                      : null;
              case VALUE -> isTest ? null : "0";
              case FIELD -> null;
            };
        if (value != null && (kinds.equals("value") || kinds.contains(kind.toString()))) {
          add(
              "Declare the " + kind + title,
              kind == Reference.Kind.TRIGGER
                  ? there.append(top, "triggers", there.spell(name))
                  : there.put(top, List.of(kind + "s", name), value));
        }
      }
    }
  }

  /** Offers the field where this file declares its trigger. */
  private void declareField(Spot use, String trigger, String name) {
    String value = isTest(use, trigger + "." + name) ? "false" : "0";
    for (Spot spot : survey.spots) {
      if (spot.slot() == Slot.TRIGGERS && spot.scalar().text().equals(trigger)) {
        add(
            "Declare the field " + Words.quote(name),
            spot.isKey()
                ? file.put(spot.trail(), List.of(name), value)
                : file.replace(
                    spot.scalar().position().offset(),
                    spot.scalar().end(),
                    "{" + file.flow(List.of(trigger, name), value) + "}"));
        return;
      }
    }
  }

  /** Returns whether a name stands alone in a condition, and so is true or false. */
  private static boolean isTest(Spot spot, String name) {
    return spot.slot() == Slot.EXPRESSION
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
    Spot above = survey.spotAt(survey.sketch.source.lineStart(line));
    // Inside a value of several lines, a comment would be part of the value.
    if (above == null || above.scalar().position().line() == line) {
      add("Silence " + code + " here", file.comment(line, "stance-ignore: " + code));
    }
    add("Silence " + code + " in this file", file.comment(1, "stance-ignore-file: " + code));
  }

  private void add(String title, Insertions.Edit edit) {
    CodeAction action = new CodeAction(title);
    action.setKind(CodeActionKind.QuickFix);
    action.setDiagnostics(List.of(Diagnostics.of(finding, place.range())));
    action.setEdit(
        new WorkspaceEdit(
            Map.of(workspace.uriOf(edit.place().file()), List.of(edit.toProtocol()))));
    actions.add(action);
  }
}
