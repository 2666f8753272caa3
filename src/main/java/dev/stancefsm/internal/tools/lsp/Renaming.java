package dev.stancefsm.internal.tools.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Severity;
import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.AnnotatedTextEdit;
import org.eclipse.lsp4j.ChangeAnnotation;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.SnippetTextEdit;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/**
 * Renames a state, a template or a name in every file. It refuses if anything would then mean
 * something else.
 */
final class Renaming {
  private static final String FOLLOW = "saves";

  private final Workspace workspace;
  private final String old;
  private final String name;
  private final Mention subject;
  private final List<Survey> family;
  private final NavigableMap<Stretch, Boolean> places;
  private final List<Insertions.Edit> edits = new ArrayList<>();

  /** The entries of {@code formerly} or {@code renamed} that let old saves follow. */
  private final List<Insertions.Edit> forSaves = new ArrayList<>();

  Renaming(Workspace workspace, Navigation from, String name) {
    this.workspace = workspace;
    this.name = name;
    this.subject = subject(from);
    this.old = subject.meaning().ownName();
    this.family = from.family();
    this.places = from.places(family);
  }

  /** Returns the mention that a rename would start from. */
  static Mention subject(Navigation from) {
    if (from.here.isEmpty()) {
      throw refusal("There is no state or name here to rename.");
    }
    if (from.here.get(0).meaning().isGames()) {
      throw refusal("This name is the game's. Rename it where the game registers it.");
    }
    return from.here.get(0);
  }

  private static ResponseErrorException refusal(String why) {
    return new ResponseErrorException(
        new ResponseError(ResponseErrorCode.RequestFailed, why, null));
  }

  /** Returns the edits. An editor that can ask is told to ask about those for saves. */
  WorkspaceEdit edit(boolean asks) {
    boolean anyText =
        subject.meaning().sort() == Mention.Sort.STATE
            || subject.meaning().sort() == Mention.Sort.TEMPLATE;
    if (anyText
        ? name.isBlank() || name.contains(".") || !Words.plain(name).equals(name)
        : !Names.isName(name)) {
      throw refusal(
          Words.quote(name)
              + " cannot be a name. "
              + (anyText ? "Use one line of text without a dot." : Names.RULE));
    } else if (!name.equals(old)) {
      refuseUnread();
      places.forEach((place, declares) -> respell(place));
      followInSaves();
      refuseChangeOfMeaning();
    }
    Map<String, List<TextEdit>> byFile = new TreeMap<>();
    edits.forEach(
        edit ->
            byFile
                .computeIfAbsent(edit.place().file(), unused -> new ArrayList<>())
                .add(edit.toProtocol()));
    forSaves.forEach(
        edit ->
            byFile
                .computeIfAbsent(edit.place().file(), unused -> new ArrayList<>())
                .add(
                    asks
                        ? new AnnotatedTextEdit(edit.place().range(), edit.text(), FOLLOW)
                        : edit.toProtocol()));
    if (!asks || forSaves.isEmpty()) {
      return new WorkspaceEdit(
          byFile.entrySet().stream()
              .collect(
                  Collectors.toMap(each -> workspace.uriOf(each.getKey()), Map.Entry::getValue)));
    }
    List<Either<TextDocumentEdit, ResourceOperation>> changes = new ArrayList<>();
    byFile.forEach(
        (file, list) -> {
          Workspace.Open open = workspace.opened(file);
          changes.add(
              Either.forLeft(
                  new TextDocumentEdit(
                      new VersionedTextDocumentIdentifier(
                          workspace.uriOf(file), open == null ? null : open.version()),
                      list.stream().map(Either::<TextEdit, SnippetTextEdit>forLeft).toList())));
        });
    ChangeAnnotation offer =
        new ChangeAnnotation(
            "Keep the old name under "
                + (anyText ? "'formerly'" : "'renamed'")
                + ", so that saves follow");
    offer.setNeedsConfirmation(true);
    WorkspaceEdit edit = new WorkspaceEdit(changes);
    edit.setChangeAnnotations(Map.of(FOLLOW, offer));
    return edit;
  }

  private List<Survey> affected() {
    Set<String> files =
        workspace.withUsers(
            places.keySet().stream().map(Stretch::file).collect(Collectors.toSet()));
    return family.stream().filter(survey -> files.contains(survey.file)).toList();
  }

  /** An error can hide a use of the name, which would then be left behind. */
  private void refuseUnread() {
    Pattern word = Pattern.compile("(?<![\\p{L}\\w])" + Pattern.quote(old) + "(?![\\p{L}\\w])");
    for (Survey survey : affected()) {
      List<Stretch> known =
          Stream.concat(survey.mentions().stream().map(Mention::place), places.keySet().stream())
              .toList();
      for (Spot spot : survey.errors() == 0 ? List.<Spot>of() : survey.spots) {
        boolean mayName =
            (spot.slot() != Slot.TEXT || spot.isUnderUnknownKey())
                && spot.slot() != Slot.TAG
                && !(spot.isKey() && (spot.slot() == Slot.RENAMED || !spot.slot().keys.isEmpty()));
        for (Matcher use = word.matcher(spot.scalar().text()); mayName && use.find(); ) {
          int offset = spot.start() + use.start();
          if (known.stream().noneMatch(place -> place.holds(survey.file, offset))) {
            throw refusal(
                "An error hides what "
                    + Words.quote(old)
                    + " means at "
                    + new File(survey.file).getName()
                    + ":"
                    + survey.sketch.source.lineOf(offset)
                    + ". Mend the errors first.");
          }
        }
      }
    }
  }

  /**
   * A state's name may need quotes: YAML's where it is a whole value, and its own inside an
   * expression.
   */
  private void respell(Stretch place) {
    Survey survey = workspace.survey(place.file());
    String text = survey.sketch.source.text();
    Spot spot = survey.spotAt(place.start());
    Insertions file = new Insertions(survey);
    if (spot == null || (Names.isName(name) && !name.equals("null"))) {
      edits.add(new Insertions.Edit(place, name));
      return;
    }
    String escaped =
        spot.quote().equals("'")
            ? name.replace("'", "''")
            : spot.quote().isEmpty() ? name : name.replace("\\", "\\\\").replace("\"", "\\\"");
    int start = place.start();
    int end = place.end();
    while (start > spot.start()
        && (!spot.isFormula()
            || Names.isPart(text.charAt(start - 1))
            || text.charAt(start - 1) == '.')) {
      start--;
    }
    while (end < spot.start() + spot.scalar().text().length()
        && (!spot.isFormula() || Names.isPart(text.charAt(end)) || text.charAt(end) == '.')) {
      end++;
    }
    String path = text.substring(start, place.start()) + escaped + text.substring(place.end(), end);
    if (spot.isFormula() && text.substring(spot.start(), start).stripTrailing().endsWith("(")) {
      String quote = spot.quote().equals("'") ? "\"" : "'";
      path = quote + path + quote;
    } else if (spot.quote().isEmpty() && !spot.isFormula()) {
      path = file.spell(path);
    }
    edits.add(file.replace(start, end, path));
  }

  private void followInSaves() {
    Reference.Declared declared = subject.declared();
    boolean isState = subject.meaning().sort() == Mention.Sort.STATE;
    if (!isState
        && (declared == null
            || !List.of(
                    Reference.Kind.PARAM,
                    Reference.Kind.VAR,
                    Reference.Kind.TRIGGER,
                    Reference.Kind.TIMER)
                .contains(declared.kind()))) {
      return;
    }
    Set<Stretch> restating =
        family.stream()
            .flatMap(survey -> survey.restated().stream())
            .map(pair -> pair.get(0))
            .collect(Collectors.toSet());
    places.forEach(
        (place, declares) -> {
          Survey survey = workspace.survey(place.file());
          Spot spot = survey.spotAt(place.start());
          Spot.Trail list = spot == null ? null : spot.around();
          if (!declares || spot == null || list == null) {
            return;
          }
          Insertions file = new Insertions(survey);
          Node earlier =
              isState
                  ? Objects.requireNonNull(spot.trail()).entry().value().under("formerly")
                  : list.map().under("renamed");
          // Going back to an old name swaps the two, since a name in use cannot be an old one too.
          Node.Scalar again =
              Stream.concat(
                      Node.itemsOf(earlier).stream(),
                      Node.entriesOf(earlier).stream().map(Node.Entry::key))
                  .filter(Node.Scalar.class::isInstance)
                  .map(Node.Scalar.class::cast)
                  .filter(each -> each.text().equals(name))
                  .findFirst()
                  .orElse(null);
          if (again != null) {
            edits.add(new Insertions.Edit(survey.stretch(again.span()), file.spell(old)));
          } else if (isState && (earlier != null || !restating.contains(place))) {
            forSaves.add(file.append(spot.trail(), "formerly", file.spell(old)));
          } else if (!restating.contains(place)) {
            forSaves.add(file.put(list.outer(), List.of("renamed", old), file.spell(name)));
          }
        });
  }

  /** Tries the edits out: no file may gain an error, and each name must stand for what it did. */
  private void refuseChangeOfMeaning() {
    Map<String, String> texts = new HashMap<>();
    edits.stream()
        .sorted(Comparator.comparing(Insertions.Edit::place).reversed())
        .forEach(
            edit -> {
              String text =
                  texts.computeIfAbsent(edit.place().file(), file -> workspace.source(file).text());
              texts.put(
                  edit.place().file(),
                  text.substring(0, edit.place().start())
                      + edit.text()
                      + text.substring(edit.place().end()));
            });
    Workspace after = workspace.with(texts);
    for (Survey before : affected()) {
      Survey now = after.survey(before.file);
      String file = new File(before.file).getName();
      Compilation machine = before.machine();
      if (now.errors() > before.errors()) {
        Set<String> known =
            before.findings.stream().map(Finding::message).collect(Collectors.toSet());
        throw refusal(
            "With that name, "
                + file
                + " would have an error"
                + now.findings.stream()
                    .filter(
                        finding ->
                            finding.code().severity() == Severity.ERROR
                                && !known.contains(finding.message()))
                    .map(
                        error -> " on line " + error.span().start().line() + ": " + error.message())
                    .findFirst()
                    .orElse("")
                + ".");
      } else if (machine != null && !machine.isLibrary() && !pattern(before).equals(pattern(now))) {
        throw refusal("In " + file + ", " + Words.quote(name) + " already means something else.");
      }
    }
  }

  /**
   * Numbers the meanings in the order of their first mention, which a sound rename leaves as it is.
   */
  private static List<Integer> pattern(Survey survey) {
    Map<Mention.Meaning, Integer> numbers = new HashMap<>();
    return survey.mentions().stream()
        .map(mention -> numbers.computeIfAbsent(mention.meaning(), unused -> numbers.size()))
        .toList();
  }
}
