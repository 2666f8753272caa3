package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.document.ParseTree;
import dev.stancefsm.internal.document.YamlWriter;
import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Offers what may be written at the cursor, however unfinished the text around it is. */
final class Completion {
  /** Put at the cursor, so that even an empty place is a key or a value of the tree. */
  private static final char CURSOR = '\uE000';

  private static final int MAX_FILES = 200;
  private static final Pattern CALL =
      Pattern.compile(
          "(?<![\\w.])(in|tagged|start|consume|send|did|entered|exited)\\s*\\(\\s*(?:[^()]*,\\s*)?(['\"]?)([^(),'\"]*)$");
  private static final Pattern COMPARED =
      Pattern.compile("([\\p{L}\\w.]+)\\s*[=!]?=\\s*(['\"]?)([\\p{L}\\w]*)$");
  private static final Pattern ARGUMENT =
      Pattern.compile("([\\p{L}\\w]+\\s*\\((?:[^()]*,)?)\\s*(['\"]?)([\\p{L}\\w]*)$");

  private final Workspace workspace;
  private final AnalysedFile analysed;
  private final KeyOrValue spot;
  private final int offset;
  private final FileKind kind;
  private final Node root;

  /** The part of the key or value that lies before the cursor. */
  private final String typed;

  private final Map<String, CompletionItem> items = new LinkedHashMap<>();

  /** How many characters before the cursor an item replaces. */
  private int replaced;

  private Completion(
      Workspace workspace,
      AnalysedFile analysed,
      FileKind kind,
      Node root,
      KeyOrValue spot,
      int offset) {
    this.workspace = workspace;
    this.analysed = analysed;
    this.kind = kind;
    this.root = root;
    this.spot = spot;
    this.offset = offset;
    this.typed = spot.scalar().text().substring(0, spot.scalar().text().indexOf(CURSOR));
    this.replaced = typed.length();
  }

  static List<CompletionItem> at(Workspace workspace, AnalysedFile analysed, int offset) {
    Source source = analysed.tree.source;
    String text = source.text().replace(CURSOR, '_');
    ParseTree marked =
        new ParseTree(
            new Source(source.name(), text.substring(0, offset) + CURSOR + text.substring(offset)));
    Node rest = withoutCursor(marked.root);
    // A file with nothing else in it may be about to become a definition.
    FileKind kind =
        analysed.kind == FileKind.FOREIGN && Node.entriesOf(rest).isEmpty()
            ? FileKind.of(marked, true)
            : analysed.kind;
    for (KeyOrValue spot : KeyOrValue.all(marked.root, kind.top())) {
      if (hasCursor(spot.scalar())) {
        return new Completion(workspace, analysed, kind, rest, spot, offset).items();
      }
    }
    return List.of();
  }

  private static boolean hasCursor(Node node) {
    return node instanceof Node.Scalar scalar && scalar.text().indexOf(CURSOR) >= 0;
  }

  /**
   * Leaves out what is being typed, since half the name of a base would stop all the rest from
   * resolving.
   */
  private static Node withoutCursor(Node node) {
    if (node instanceof Node.Mapping map) {
      return new Node.Mapping(
          map.entries().stream()
              .filter(
                  entry ->
                      !hasCursor(entry.key()) && !(entry.is("extends") && hasCursor(entry.value())))
              .map(entry -> new Node.Entry(entry.key(), withoutCursor(entry.value())))
              .toList(),
          map.position());
    } else if (node instanceof Node.Sequence list) {
      return new Node.Sequence(
          list.items().stream()
              .filter(item -> !hasCursor(item))
              .map(Completion::withoutCursor)
              .toList(),
          list.position());
    }
    return hasCursor(node) ? new Node.Empty(node.position()) : node;
  }

  private List<CompletionItem> items() {
    Shape shape = spot.shape();
    if (shape == Shape.STATE && !spot.isKey() && followsItsKey()) {
      whole(Vocabulary.words("removed"));
    } else if (!shape.keys().isEmpty() && !spot.isFormula()) {
      shape.keys().stream()
          .filter(key -> !isTaken(key))
          .forEach(key -> add(key, CompletionItemKind.Property, "", true));
    } else if (!shape.isPlain() || shape == Shape.FLAG || shape == Shape.HISTORY) {
      Compilation machine = analysed.compile(root, kind, spot.template() != null);
      values(
          new Vocabulary(
              machine,
              analysed.game,
              spot,
              kind == FileKind.DEFINITION ? workspace : null,
              analysed.file),
          machine);
    }
    if (mayInherit()) {
      whole(Vocabulary.words("inherited"));
    }
    return List.copyOf(items.values());
  }

  /** Returns whether the cursor starts an item of a list that may be laid over a base's. */
  private boolean mayInherit() {
    KeyOrValue.KeyChain list = spot.trail();
    return (spot.shape() == Shape.TRANSITION || spot.shape() == Shape.ACTION)
        && !spot.isKey()
        && "inherited".startsWith(typed)
        && list != null
        && (list.shape() == Shape.STATE || list.shape() == Shape.FILE)
        && (root.under("extends") != null
            || spot.states().stream()
                .anyMatch(state -> state.entry().value().under("extends") != null));
  }

  private boolean followsItsKey() {
    return spot.trail() != null
        && spot.trail().entry().key().position().line() == spot.scalar().position().line();
  }

  private boolean isTaken(String key) {
    return spot.isKey()
        && spot.trail() != null
        && spot.trail().map().entries().stream()
            .anyMatch(
                entry ->
                    spot.shape().keys().isEmpty() ? entry.key().text().equals(key) : entry.is(key));
  }

  private void values(Vocabulary known, @Nullable Compilation machine) {
    switch (spot.shape()) {
      case STATES -> keys(known.children());
      case PARAMS, VARS, TIMERS, CONDITIONS, VALUES -> keys(known.declaredHere(spot.shape()));
      case INPUT -> {
        whole(known.names(Reference.Kind.TRIGGER, Reference.Kind.VAR));
        whole(known.game(each -> each.kind() != Signature.Kind.ACTION));
      }
      case NUMBERS -> {
        keys(known.names(Reference.Kind.FIELD));
        keys(known.game(each -> each.kind() == Signature.Kind.NUMBER));
      }
      case GIVEN_PARAMS, PARAM -> keys(known.names(Reference.Kind.PARAM));
      case GIVEN_VARS, VAR -> keys(known.names(Reference.Kind.VAR));
      case ANSWERS, QUESTION -> keys(known.game(each -> each.kind() != Signature.Kind.ACTION));
      case CALLS -> formula(known, known.game(each -> each.kind() == Signature.Kind.ACTION));
      case SWITCHER -> formula(known, known.game(each -> each.kind() == Signature.Kind.SWITCHER));
      case TRIGGER, SEND -> formula(known, known.names(Reference.Kind.TRIGGER));
      case ACTION -> formula(known, known.actions());
      case CONDITION, QUERY, NUMBER, DURATION -> formula(known, known.values());
      case CONSTANT ->
          formula(
              known,
              known.constants(spot.trail() == null ? "" : spot.trail().entry().key().text()));
      case TARGET -> state(known, known.targets());
      case CHILD -> whole(known.children());
      case ANY_STATE -> state(known, known.states());
      case OWN_NAME ->
          whole(
              known.names(
                  Reference.Kind.PARAM,
                  Reference.Kind.VAR,
                  Reference.Kind.TRIGGER,
                  Reference.Kind.TIMER));
      case TAG -> whole(known.tags());
      case FLAG -> whole(Vocabulary.words("true", "false"));
      case HISTORY ->
          Stream.of(History.values())
              .forEach(history -> whole(Vocabulary.words(history.name().toLowerCase(Locale.ROOT))));
      case BASE -> bases(machine);
      default -> {}
    }
  }

  private void keys(List<Vocabulary.Word> words) {
    boolean inMap = !List.of(Shape.PARAM, Shape.VAR, Shape.QUESTION).contains(spot.shape());
    words.stream()
        .filter(word -> !isTaken(word.text()))
        .forEach(word -> add(word, word.text(), inMap));
  }

  private void state(Vocabulary known, List<Vocabulary.Word> anywhere) {
    int dot = typed.lastIndexOf('.');
    if (dot < 0) {
      whole(anywhere);
    } else {
      replaced -= dot + 1;
      known.childrenOf(typed.substring(0, dot)).forEach(child -> add(child, child.text(), false));
    }
  }

  private void whole(List<Vocabulary.Word> words) {
    words.forEach(
        word ->
            add(
                word,
                spot.quote().isEmpty() && !isJson() ? YamlWriter.scalar(word.text()) : word.text(),
                false));
  }

  /** Completes inside an expression or an action, of which {@code first} may be the first word. */
  private void formula(Vocabulary known, List<Vocabulary.Word> first) {
    String line = typed.substring(Math.max(typed.lastIndexOf('\n'), typed.lastIndexOf('\r')) + 1);
    Matcher call = CALL.matcher(line);
    Matcher compared = COMPARED.matcher(line);
    Matcher argument = ARGUMENT.matcher(withoutClosedBrackets(line));
    boolean inCall =
        call.find() && (known.looksBack || !call.group(1).matches("did|entered|exited"));
    boolean takesState = inCall && call.group(1).matches("in|entered|exited");
    boolean takesTag = inCall && call.group(1).equals("tagged");
    if ((takesState || takesTag) && !call.group(3).contains(".")) {
      texts(takesState ? known.states() : known.tags(), call, takesTag);
      return;
    } else if (compared.find()) {
      texts(known.wordsOf(compared.group(1)), compared, true);
    } else if (argument.find()) {
      String[] before = argument.group(1).split("[(,]", -1);
      texts(known.wordsOf(before[0].trim(), before.length - 2), argument, true);
    }
    if (line.chars().filter(c -> c == '\'').count() % 2 == 1) {
      return;
    }
    int start = typed.length();
    while (start > 0 && (Names.isPart(typed.charAt(start - 1)) || typed.charAt(start - 1) == '.')) {
      start--;
    }
    String path = typed.substring(start);
    replaced = path.length() - path.lastIndexOf('.') - 1;
    List<Vocabulary.Word> words;
    if (!path.isEmpty() && Character.isDigit(path.charAt(0))) {
      words = List.of();
    } else if (path.contains(".")) {
      words =
          takesState
              ? known.childrenOf(path.substring(0, path.lastIndexOf('.')))
              : known.members(
                  path.substring(0, path.lastIndexOf('.')),
                  typed.substring(0, start).endsWith(")"));
    } else if (inCall) {
      words =
          switch (call.group(1)) {
            case "start" -> known.names(Reference.Kind.TIMER);
            case "did" -> known.game(each -> each.kind() == Signature.Kind.ACTION);
            case "send" -> known.names(Reference.Kind.TRIGGER);
            default -> known.names(Reference.Kind.TIMER, Reference.Kind.TRIGGER);
          };
    } else {
      words =
          typed.substring(0, start).isBlank() || spot.shape() == Shape.CONSTANT
              ? first
              : known.values();
    }
    words.forEach(word -> add(word, word.text(), false));
  }

  private static String withoutClosedBrackets(String text) {
    String shorter = text;
    for (int length = -1; length != shorter.length(); ) {
      length = shorter.length();
      shorter = shorter.replaceAll("\\([^()]*\\)", "");
    }
    return shorter;
  }

  /**
   * Offers words that may need quotes of their own. The match's groups 2 and 3 are the quote and
   * what follows it.
   */
  private void texts(List<Vocabulary.Word> words, Matcher match, boolean alwaysQuoted) {
    replaced = match.group(3).length();
    String quote = spot.quote().equals("'") ? "\"" : "'";
    for (Vocabulary.Word word : words) {
      boolean bare = !match.group(2).isEmpty() || (!alwaysQuoted && Names.isPath(word.text()));
      add(word, bare ? word.text() : quote + word.text() + quote, false);
    }
  }

  private void bases(@Nullable Compilation machine) {
    if (!spot.states().isEmpty() && machine != null && machine.tree() != null) {
      for (Source source : machine.tree().sources()) {
        AnalysedFile file = workspace.analyse(analysed.identity(source.name()));
        file.spots.stream()
            .filter(name -> name.shape() == Shape.TEMPLATES && name.isKey())
            .forEach(
                name -> add(name.scalar().text(), CompletionItemKind.Interface, "template", false));
      }
    }
    File folder = new File(analysed.file).getParentFile();
    if (folder != null && folder.isAbsolute()) {
      workspace.files().stream()
          .filter(
              file ->
                  Disk.isDefinition(file)
                      && !file.equals(analysed.file)
                      && new File(file).isAbsolute()
                      && folder.toPath().getRoot().equals(Path.of(file).getRoot()))
          .map(file -> folder.toPath().relativize(Path.of(file)))
          .sorted(Comparator.comparingInt(Path::getNameCount))
          .limit(MAX_FILES)
          .filter(
              path ->
                  FileKind.of(
                          new ParseTree(
                              workspace.source(
                                  folder.toPath().resolve(path).normalize().toString())),
                          false)
                      == FileKind.DEFINITION)
          .forEach(
              path ->
                  add(
                      path.toString().replace(File.separatorChar, '/'),
                      CompletionItemKind.File,
                      "",
                      false));
    }
  }

  private boolean isJson() {
    return analysed.tree.isJson();
  }

  private void add(String text, CompletionItemKind sort, String detail, boolean asKey) {
    add(new Vocabulary.Word(text, sort, detail, ""), text, asKey);
  }

  private void add(Vocabulary.Word word, String written, boolean asKey) {
    String text =
        isJson() && spot.quote().isEmpty() && spot.shape() != Shape.FLAG
            ? YamlWriter.quoted(written)
            : written;
    if (asKey
        && spot.quote().isEmpty()
        && !analysed
            .tree
            .source
            .text()
            .startsWith(":", offset + spot.scalar().text().length() - typed.length() - 1)) {
      text += ": ";
    }
    CompletionItem item = new CompletionItem(word.text());
    item.setKind(word.kind());
    item.setDetail(word.detail().isEmpty() ? null : word.detail());
    if (!word.description().isEmpty()) {
      item.setDocumentation(word.description());
    }
    item.setSortText(String.format(Locale.ROOT, "%05d", items.size()));
    Source source = analysed.tree.source;
    int start = Math.max(offset - replaced, source.lineStart(source.lineOf(offset)));
    item.setTextEdit(Either.forLeft(new TextEdit(FileRange.range(source, start, offset), text)));
    items.putIfAbsent(word.text(), item);
  }
}
