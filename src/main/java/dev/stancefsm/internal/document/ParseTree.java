package dev.stancefsm.internal.document;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A forgiving reading of YAML or JSON as it is written. The loader refuses a half-typed file; this
 * closes its open quotes and brackets where the indentation suggests, and never fails. It follows
 * no alias, and each value's text is as long as it is in the file, so an index into one is exact.
 */
public final class ParseTree {
  private static final int DEEPEST = 200;
  private static final Pattern KEY =
      Pattern.compile(
          "(?:\"(?:[^\"\\\\]|\\\\.)*+\"|(?:'[^']*+')++|[^\\s#'\"](?:[^:#'\"]|(?<=\\S)#|'[^':]*+'|\"[^\":]*+\"|(?<=\\p{L})')*+) *:(?=\\s|$)");
  private static final Pattern ESCAPE = Pattern.compile("\\\\[ntr]|\\\\(?=.)", Pattern.DOTALL);

  public final Source source;
  public final Node root;
  private final String text;
  private final boolean isJson;
  private final IdentityHashMap<Node, Integer> ends = new IdentityHashMap<>();
  private int at;
  private int depth;

  public ParseTree(Source source) {
    this.source = source;
    this.text = source.text();
    this.isJson = source.name().toLowerCase(Locale.ROOT).matches("(?s).*\\.jsonc?");
    at = next();
    while (text.startsWith("%", at) || text.startsWith("---", at)) {
      at = text.startsWith("%", at) ? lineEnd(at) : at + 3;
      at = next();
    }
    root = value(0, false);
  }

  /** Returns the offset just past a value, with its closing bracket. */
  public int end(Node node) {
    return node instanceof Node.Scalar scalar
        ? scalar.end()
        : ends.getOrDefault(node, node.position().offset());
  }

  /** Returns a scalar's text as the loader reads it, with its escapes and folds worked out. */
  public String valueOf(Node.Scalar scalar) {
    String written = scalar.span().text();
    if (!written.matches("(?s).*(\\\\|''|[\r\n]).*")) {
      return scalar.text();
    }
    Source alone = new Source("value.yaml", "k: " + written.replaceAll("\r\n?|\n", "\n ") + "\n");
    Document read = Documents.read(alone.name(), new KeptFiles(List.of(alone)), new Problems());
    return read != null && read.root().under("k") instanceof Node.Scalar value
        ? value.text()
        : scalar.text();
  }

  /** Returns the path of the innermost entry or item that holds an offset. */
  public KeyPath pathTo(int offset) {
    KeyPath path = KeyPath.ROOT;
    Node node = root;
    while (true) {
      Node inner = null;
      for (Node.Entry entry : Node.entriesOf(node)) {
        if (inner == null
            && entry.key().position().offset() <= offset
            && offset < Math.max(end(entry.value()), entry.key().end())) {
          inner = entry.value();
          path = path.key(valueOf(entry.key()));
        }
      }
      List<Node> items = node instanceof Node.Sequence list ? list.items() : List.of();
      for (int i = 0; i < items.size() && inner == null; i++) {
        if (items.get(i).position().offset() <= offset && offset < end(items.get(i))) {
          inner = items.get(i);
          path = path.item(i);
        }
      }
      if (inner == null) {
        return path;
      }
      node = inner;
    }
  }

  /** Returns whether a list or a map is written in brackets. */
  public boolean isFlow(Node node) {
    return !(node instanceof Node.Empty) && is(node.position().offset(), "[{");
  }

  public boolean isJson() {
    return isJson;
  }

  public int column(int offset) {
    return offset - source.lineStart(source.lineOf(offset));
  }

  /** Reads a value whose lines are indented to a margin or further. */
  private Node value(int margin, boolean inFlow) {
    int start = next();
    if (start == text.length()
        || depth == DEEPEST
        || (startsLine(start) && column(start) < margin)) {
      return new Node.Empty(source.at(at));
    } else if (inFlow && is(start, ",]}")) {
      return new Node.Empty(source.at(at));
    }
    at = start;
    depth++;
    Node node;
    if (is(at, "&") || text.startsWith("!!", at)) {
      while (!isGap(at)) {
        at++;
      }
      node = value(margin, inFlow);
    } else if (is(at, "[{")) {
      node = flow(margin);
    } else if (!inFlow && isDash(at)) {
      node = sequence();
    } else if (!inFlow && startsMapping()) {
      node = mapping();
    } else {
      Node.Scalar scalar = scalar(margin, inFlow);
      node =
          List.of("~", "null").contains(scalar.span().text())
              ? new Node.Empty(scalar.position())
              : scalar;
    }
    depth--;
    ends.put(node, at);
    return node;
  }

  /** A first key that has no colon yet is known by the key below it. */
  private boolean startsMapping() {
    int start = at;
    at = lineEnd(start);
    int below = next();
    at = start;
    return isKey(start) || (column(below) == column(start) && isKey(below));
  }

  private Node mapping() {
    int start = at;
    List<Node.Entry> entries = new ArrayList<>();
    for (int line = start;
        line < text.length() && column(line) >= column(start) && !endsDocument(line);
        line = next()) {
      at = line;
      if (column(line) == column(start) && !isDash(line)) {
        entries.add(entry(column(start) + 1, false));
      } else {
        at = lineEnd(line);
      }
    }
    return new Node.Mapping(entries, source.at(start));
  }

  private Node.Entry entry(int margin, boolean inFlow) {
    Node.Scalar key = scalar(Integer.MAX_VALUE, inFlow);
    if (!is(next(), ":")) {
      return new Node.Entry(key, new Node.Empty(source.at(at)));
    }
    at = next() + 1;
    // A list's dashes may stand right below its key.
    return new Node.Entry(key, value(!inFlow && isDash(next()) ? margin - 1 : margin, inFlow));
  }

  private Node sequence() {
    int start = at;
    List<Node> items = new ArrayList<>();
    for (int dash = start; isDash(dash) && column(dash) == column(start); dash = next()) {
      at = dash + 1;
      items.add(value(column(start) + 1, false));
    }
    return new Node.Sequence(items, source.at(start));
  }

  private Node flow(int outerMargin) {
    int start = at++;
    boolean isMap = is(start, "{");
    int margin = startsLine(next()) ? outerMargin : indentOf(start) + 1;
    List<Node.Entry> entries = new ArrayList<>();
    List<Node> items = new ArrayList<>();
    for (int item = next(); item < text.length(); item = next()) {
      if (is(item, "]}")) {
        boolean own =
            is(item, isMap ? "}" : "]") && !(startsLine(item) && column(item) < indentOf(start));
        at = own ? item + 1 : at;
        break;
      } else if (startsLine(item) && column(item) < margin) {
        break;
      }
      at = item;
      if (isMap && !is(item, ",[{")) {
        entries.add(entry(margin, true));
      } else if (!is(item, ",")) {
        items.add(flowItem(margin));
      }
      at = Math.max(at, item + 1);
    }
    return isMap
        ? new Node.Mapping(entries, source.at(start))
        : new Node.Sequence(items, source.at(start));
  }

  /** In a list, one key with its value needs no braces. */
  private Node flowItem(int margin) {
    int start = at;
    Node item = value(margin, true);
    if (item instanceof Node.Scalar && is(at, ":")) {
      at = start;
      item = new Node.Mapping(List.of(entry(margin, true)), source.at(start));
      ends.put(item, at);
    }
    return item;
  }

  private Node.Scalar scalar(int margin, boolean inFlow) {
    int start = at;
    if (is(start, "'\"")) {
      return quoted(inFlow ? Integer.MAX_VALUE : margin);
    }
    if (!inFlow && is(start, "|>")) {
      return block(margin);
    }
    at = endOfPlain(start, inFlow);
    for (int line = next();
        continues(line, margin) && !(inFlow && is(line, ",]}")) && !isKey(line);
        line = next()) {
      at = Math.max(line + 1, endOfPlain(line, inFlow));
    }
    return new Node.Scalar(text.substring(start, at), source.at(start), at);
  }

  /** Reads the lines below a {@code |} or a {@code >}, among which there are no comments. */
  private Node.Scalar block(int margin) {
    int start = at;
    int body = lineEnd(start);
    at = body;
    int indent = margin;
    for (int i = at; i < text.length() && (isGap(i) || continues(i, indent)); i++) {
      if (!isGap(i)) {
        indent = at == body ? column(i) : indent;
        at = lineEnd(i);
        i = at;
      }
    }
    return new Node.Scalar(
        " ".repeat(body - start) + text.substring(body, at), source.at(start), at);
  }

  private boolean endsDocument(int line) {
    return text.startsWith("...", line) && column(line) == 0 && isGap(line + 3);
  }

  private boolean continues(int line, int margin) {
    return line < text.length() && startsLine(line) && column(line) >= margin;
  }

  private int endOfPlain(int start, boolean inFlow) {
    int end = start;
    int calls = 0;
    for (int i = start, last = lineEnd(start); i < last; i++) {
      if (Character.isLetterOrDigit(text.charAt(i))) {
        end = i + 1;
        continue;
      }
      calls += is(i, "(") ? 1 : is(i, ")") ? -1 : 0;
      if ((is(i, ":") && (isGap(i + 1) || (inFlow && is(i + 1, ",]}"))))
          || (is(i, "#") && isGap(i - 1))
          || (isJson && is(i, "/"))
          || (inFlow && is(i, calls > 0 ? "[]{}" : ",[]{}"))) {
        break;
      }
      end = isGap(i) ? end : i + 1;
    }
    return end;
  }

  private Node.Scalar quoted(int margin) {
    int start = at;
    char quote = text.charAt(start);
    int limit = lineEnd(start);
    int close = start + 1;
    while (true) {
      if (close >= limit) {
        at = limit;
        if (!continues(next(), margin)) {
          break;
        }
        limit = lineEnd(next());
      } else if (text.startsWith(quote == '"' ? "\\" : "''", close)) {
        close += 2;
      } else if (text.charAt(close) == quote) {
        at = close + 1;
        break;
      } else {
        close++;
      }
    }
    String inner = text.substring(start + 1, Math.min(close, limit));
    inner =
        quote == '"'
            ? ESCAPE.matcher(inner).replaceAll(escape -> " ".repeat(escape.group().length()))
            : inner.replace("''", " '");
    return new Node.Scalar(inner, source.at(start), at);
  }

  private int next() {
    return skipGaps(at);
  }

  /** Returns the offset just past the last visible character before another. */
  int skipBack(int offset) {
    return text.substring(0, offset).stripTrailing().length();
  }

  /** Returns where the next thing starts, past gaps and comments. */
  int skipGaps(int offset) {
    int i = offset;
    while (i < text.length() && !Character.isLetter(text.charAt(i))) {
      if (isGap(i)) {
        i++;
      } else if (text.startsWith(isJson ? "/*" : "/* ", i) || text.startsWith("/**", i)) {
        int close = text.indexOf("*/", i);
        i = close < 0 ? text.length() : close + 2;
      } else if (is(i, "#") || text.startsWith("//", i)) {
        i = lineEnd(i);
      } else {
        break;
      }
    }
    return i;
  }

  private boolean isKey(int offset) {
    return KEY.matcher(text).region(offset, lineEnd(offset)).lookingAt();
  }

  private boolean isDash(int offset) {
    return is(offset, "-") && isGap(offset + 1);
  }

  private boolean startsLine(int offset) {
    int before = offset - 1;
    while (before >= 0 && isBlank(before)) {
      before--;
    }
    return before < 0 || is(before, "\r\n");
  }

  private int indentOf(int offset) {
    int start = offset - column(offset);
    int end = start;
    while (end < text.length() && isBlank(end)) {
      end++;
    }
    return end - start;
  }

  private int lineEnd(int offset) {
    return Math.max(offset, source.lineEnd(source.lineOf(offset)));
  }

  private boolean isGap(int offset) {
    return offset < 0 || offset >= text.length() || text.charAt(offset) <= ' ' || isBlank(offset);
  }

  private boolean isBlank(int offset) {
    char c = text.charAt(offset);
    return c == ' ' || c == '\t' || c == '\u00A0' || c == '\uFEFF';
  }

  private boolean is(int offset, String characters) {
    return offset < text.length() && characters.indexOf(text.charAt(offset)) >= 0;
  }
}
