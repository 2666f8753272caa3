package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.expand.Table;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.Edit;
import dev.stancefsm.internal.document.Editor;
import dev.stancefsm.internal.document.KeyPath;
import dev.stancefsm.internal.document.SheetEditor;
import dev.stancefsm.internal.document.Splice;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
import org.jspecify.annotations.Nullable;

/**
 * Renames a state, a template or a name in every file. It refuses if anything would then mean
 * something else.
 */
final class Renaming {
  private static final String FOLLOW = "saves";

  /** What a rename must leave as it is in one file. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Sense(long errors, Set<String> messages, int @Nullable [] pattern) {}

  private final Workspace workspace;
  private final String old;
  private final String name;
  private final Mention subject;
  private final Set<FileRange> restating;
  private final NavigableMap<FileRange, Boolean> places;
  private final List<FileEdit> edits = new ArrayList<>();

  /** The entries of {@code formerly} or {@code renamed} that let old saves follow. */
  private final List<FileEdit> forSaves = new ArrayList<>();

  /** False for a name that no save can hold yet. */
  boolean savesFollow = true;

  Renaming(Workspace workspace, Navigation from, String name) {
    this.workspace = workspace;
    this.name = name;
    this.subject = subject(from);
    this.old = subject.meaning().ownName();
    this.places = from.places();
    this.restating = from.restating;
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
        subject.meaning().sort() == Mention.Namespace.STATE
            || subject.meaning().sort() == Mention.Namespace.TEMPLATE;
    if (anyText
        ? name.isBlank() || name.contains(".") || !Words.plain(name).equals(name)
        : !Names.isName(name)) {
      throw refusal(
          Words.quote(name)
              + " cannot be a name. "
              + (anyText ? "Use one line of text without a dot." : Names.RULE));
    } else if (!name.equals(old)) {
      Map<String, List<FileRange>> placesIn =
          places.keySet().stream()
              .collect(Collectors.groupingBy(FileRange::file, TreeMap::new, Collectors.toList()));
      Map<String, Sense> before = new LinkedHashMap<>();
      for (String file : workspace.withDependents(placesIn.keySet())) {
        AnalysedFile analysed = workspace.analyse(file);
        refuseUnread(analysed);
        refuseOldNameOfAnother(analysed);
        for (FileRange place : placesIn.getOrDefault(file, List.of())) {
          respell(analysed, place);
          followInSaves(analysed, place);
        }
        before.put(file, sense(analysed));
      }
      refuseChangeOfMeaning(before);
    }
    forSaves.removeIf(edit -> !savesFollow);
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

  /** Saves and the game's code still mean the other thing by that name. */
  private void refuseOldNameOfAnother(AnalysedFile analysed) {
    List<Mention> own =
        analysed.mentions().stream()
            .filter(mention -> mention.declares() && places.containsKey(mention.place()))
            .toList();
    Set<String> paths = own.stream().map(each -> each.meaning().path()).collect(Collectors.toSet());
    for (Mention mention : own) {
      Model machine = mention.machine().resolved();
      Mention.Symbol meaning = mention.meaning();
      if (machine == null || meaning.sort() == Mention.Namespace.TEMPLATE) {
        continue;
      }
      String path = meaning.path().substring(0, meaning.path().lastIndexOf('.') + 1) + name;
      boolean isState = meaning.sort() == Mention.Namespace.STATE;
      Stream<String> heirs =
          isState
              ? machine.states().stream()
                  .filter(
                      each -> !Collections.disjoint(each.traits().formerly(), List.of(name, path)))
                  .map(StateDef::path)
              : Stream.ofNullable(machine.renamed().get(path));
      String other = heirs.filter(each -> !paths.contains(each)).findFirst().orElse(null);
      if (other != null) {
        throw refusal(
            "In %s, %s is the old name of %s, so saves would mix the two up. Choose another name, or if no save needs that entry under '%s', remove it."
                .formatted(
                    new File(analysed.file).getName(),
                    Words.quote(name),
                    Words.quote(AnalysedFile.withoutTrial(other)),
                    isState ? "formerly" : "renamed"));
      }
    }
  }

  /** An error can hide a use of the name, which would then be left behind. */
  private void refuseUnread(AnalysedFile analysed) {
    if (analysed.errors().isEmpty()) {
      return;
    }
    Pattern word = Pattern.compile("(?<![\\p{L}\\w])" + Pattern.quote(old) + "(?![\\p{L}\\w])");
    List<FileRange> known =
        Stream.concat(analysed.mentions().stream().map(Mention::place), places.keySet().stream())
            .toList();
    for (KeyOrValue spot : analysed.spots) {
      boolean mayName =
          (!spot.shape().isPlain() || spot.isUnderUnknownKey())
              && spot.shape() != Shape.TAG
              && !(spot.isKey()
                  && (spot.shape() == Shape.RENAMED || !spot.shape().keys().isEmpty()));
      for (Matcher use = word.matcher(spot.scalar().text()); mayName && use.find(); ) {
        int offset = spot.start() + use.start();
        if (known.stream().noneMatch(place -> place.holds(analysed.file, offset))) {
          throw refusal(
              "An error hides what "
                  + Words.quote(old)
                  + " means at "
                  + new File(analysed.file).getName()
                  + ":"
                  + analysed.tree.source.lineOf(offset)
                  + ". Mend the errors first.");
        }
      }
    }
  }

  /**
   * A state's name may need quotes: YAML's where it is a whole value, and its own inside an
   * expression.
   */
  private void respell(AnalysedFile analysed, FileRange place) {
    String text = analysed.tree.source.text();
    KeyOrValue spot = analysed.spotAt(place.start());
    Editor file = analysed.editor();
    if (spot == null || (Names.isName(name) && !name.equals("null"))) {
      edits.add(new FileEdit(place, name));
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
    edits.add(FileEdit.of(analysed, new Splice(start, end, path)));
  }

  private void followInSaves(AnalysedFile analysed, FileRange place) {
    Mention.Namespace sort = subject.meaning().sort();
    KeyOrValue spot = analysed.spotAt(place.start());
    KeyOrValue.KeyChain list = spot == null ? null : spot.around();
    if (Sheet.hasExtension(place.file())
        && sort == Mention.Namespace.STATE
        && places.getOrDefault(place, false)
        && !restating.contains(place)) {
      followRow(place);
    }
    if (sort == Mention.Namespace.TEMPLATE
        || !places.getOrDefault(place, false)
        || spot == null
        || list == null) {
      return;
    }
    Editor file = analysed.editor();
    // Going back to an old name swaps the two, since a name in use cannot be an old one too.
    if (sort == Mention.Namespace.STATE) {
      Node earlier = Objects.requireNonNull(spot.trail()).entry().value().under("formerly");
      for (Node item : Node.itemsOf(earlier)) {
        if (item instanceof Node.Scalar again && again.text().equals(name)) {
          edits.add(new FileEdit(analysed.rangeOf(again.span()), file.spell(old)));
          return;
        }
      }
      if (earlier != null || !restating.contains(place)) {
        KeyPath path = analysed.pathOf(spot.trail()).key("formerly");
        forSaves.addAll(
            FileEdit.of(
                analysed,
                earlier == null ? new Edit.Set(path, old) : new Edit.Insert(path, Edit.LAST, old)));
      }
      return;
    }
    String trigger = list.entry().key().text();
    String prefix = sort == Mention.Namespace.FIELD ? trigger + "." : "";
    list = sort == Mention.Namespace.FIELD ? Objects.requireNonNull(list.outer()) : list;
    List<String> former = new ArrayList<>(List.of(prefix + old));
    List<Node.Entry> earlier = Node.entriesOf(list.map().under("renamed"));
    for (Node.Entry entry : earlier) {
      String now = entry.value() instanceof Node.Scalar value ? value.text() : "";
      if (entry.key().text().equals(prefix + name) && ("." + now).endsWith("." + old)) {
        edits.add(new FileEdit(analysed.rangeOf(entry.key().span()), file.spell(prefix + old)));
        former.remove(prefix + old);
      } else if (sort == Mention.Namespace.FIELD && now.equals(trigger)) {
        // Still older saves hold the field under the trigger's old name.
        former.add(entry.key().text() + "." + old);
      }
    }
    earlier.forEach(entry -> former.remove(entry.key().text()));
    KeyPath renamed = analysed.pathOf(list.outer()).key("renamed");
    for (String each : restating.contains(place) ? List.<String>of() : former) {
      forSaves.addAll(FileEdit.of(analysed, new Edit.Set(renamed.key(each), prefix + name)));
    }
  }

  /** A row's old name goes in its {@code formerly} cell, in a new column if there is none. */
  private void followRow(FileRange place) {
    AnalysedFile sheet = workspace.analyse(place.file());
    for (Table table : subject.machine().tables()) {
      Sheet.Row row = table.rows().get(old);
      if (row != null
          && table.owner != null
          && sheet.identity(table.sheet.source().name()).equals(sheet.file)) {
        SheetEditor.formerly(table, row, old, name)
            .forEach(splice -> forSaves.add(FileEdit.of(sheet, splice)));
        return;
      }
    }
  }

  /** Tries the edits out: no file may gain an error, and each name must stand for what it did. */
  private void refuseChangeOfMeaning(Map<String, Sense> senses) {
    Map<String, String> texts = new HashMap<>();
    edits.stream()
        .collect(
            Collectors.groupingBy(
                edit -> edit.place().file(),
                Collectors.mapping(FileEdit::splice, Collectors.toList())))
        .forEach(
            (file, splices) ->
                texts.put(file, Splice.apply(workspace.source(file).text(), splices)));
    Workspace after = workspace.with(texts);
    for (Map.Entry<String, Sense> each : senses.entrySet()) {
      Sense before = each.getValue();
      AnalysedFile now = after.analyse(each.getKey());
      String file = new File(now.file).getName();
      if (now.errors().size() > before.errors()) {
        throw refusal(
            "With that name, "
                + now.errors().stream()
                    .filter(error -> !before.messages().contains(error.message()))
                    .map(
                        error ->
                            new File(error.span().start().file()).getName()
                                + " would have an error on line "
                                + error.span().start().line()
                                + ": "
                                + error.message())
                    .findFirst()
                    .orElse(file + " would have an error")
                + ".");
      } else if (before.pattern() != null && !Arrays.equals(before.pattern(), pattern(now))) {
        throw refusal("In " + file + ", " + Words.quote(name) + " already means something else.");
      }
    }
  }

  private static Sense sense(AnalysedFile analysed) {
    Compilation machine = analysed.machine();
    return new Sense(
        analysed.errors().size(),
        analysed.errors().stream().map(Finding::message).collect(Collectors.toSet()),
        machine == null || machine.isLibrary() ? null : pattern(analysed));
  }

  /**
   * Numbers the meanings in the order of their first mention, which a sound rename leaves as it is.
   */
  private static int[] pattern(AnalysedFile analysed) {
    Map<Mention.Symbol, Integer> numbers = new HashMap<>();
    return analysed.mentions().stream()
        .mapToInt(mention -> numbers.computeIfAbsent(mention.meaning(), unused -> numbers.size()))
        .toArray();
  }
}
