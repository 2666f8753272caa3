package dev.stancefsm.internal.document;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.run.save.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells new text as the rest of a file is spelt. */
final class FileStyle {
  private static final Pattern BARE_JSON =
      Pattern.compile("true|false|-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?");

  final ParseTree tree;
  final boolean json;
  final String newline;

  /** One level of indentation. */
  final String step;

  private final Source source;
  private final String text;

  FileStyle(ParseTree tree) {
    this.tree = tree;
    source = tree.source;
    text = source.text();
    json = tree.isJson();
    newline =
        source.lineCount() == 1 ? "\n" : text.substring(source.lineEnd(1), source.lineStart(2));
    step =
        " "
            .repeat(
                Node.entriesOf(tree.root).stream()
                    .filter(entry -> entry.value() instanceof Node.Mapping)
                    .filter(entry -> !tree.isFlow(entry.value()))
                    .mapToInt(entry -> column(entry.value()) - column(entry.key()))
                    .filter(width -> width > 0)
                    .findFirst()
                    .orElse(2));
  }

  private int column(Node node) {
    return node.position().offset() - lineStart(node.position().offset());
  }

  /** Returns the start of an offset's line, past any byte order mark. */
  int lineStart(int offset) {
    int start = source.lineStart(source.lineOf(offset));
    return start == 0 && text.startsWith("\uFEFF") ? 1 : start;
  }

  int lineEnd(int offset) {
    return source.lineEnd(source.lineOf(offset));
  }

  /** Returns the indentation of an offset's line. */
  String margin(int offset) {
    String line = text.substring(lineStart(offset), lineEnd(offset));
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  boolean startsLine(int offset) {
    return text.substring(lineStart(offset), offset).isBlank();
  }

  /** Gives each line but the first a margin, and the file's own line end. */
  String lay(String lines, String margin) {
    return indent(lines, margin).replace("\n", newline);
  }

  static String indent(String lines, String margin) {
    return lines.replaceAll("\n(?!\n)", "\n" + margin);
  }

  /** Returns a part of the file as a {@link Member} holds it, without a margin. */
  String lift(int start, int end, String margin) {
    return text.substring(start, end)
        .replaceAll("(\r\n?|\n)[ \t]{0," + margin.length() + "}", "\n");
  }

  String key(String name) {
    return json ? Json.write(name, true) : YamlWriter.scalar(name);
  }

  private String scalar(String value, boolean inFlow) {
    if (json) {
      return BARE_JSON.matcher(value).matches() ? value : key(value);
    }
    return inFlow ? key(value) : YamlWriter.blockScalar(value);
  }

  /** Replaces a scalar in the quotes or the block that it has, or in none if none are needed. */
  Splice replace(Node.Scalar old, String value, boolean inFlow, boolean isKey) {
    int start = old.position().offset();
    char first = start < text.length() ? text.charAt(start) : ' ';
    boolean printable = !value.matches("(?s).*[\\p{C}\\p{Zl}\\p{Zp}].*");
    String spelt;
    if ((first == '|' || first == '>') && printable && !old.text().isBlank() && !value.isBlank()) {
      start = old.end() - old.text().stripLeading().length();
      spelt = value.strip();
    } else if (first == '\'' && printable) {
      spelt = "'" + value.replace("'", "''") + "'";
    } else if (first == '"') {
      spelt = json ? key(value) : YamlWriter.quoted(value);
    } else {
      spelt = isKey ? key(value) : scalar(value, inFlow);
    }
    Splice least = Splice.between(text.substring(start, old.end()), spelt);
    return new Splice(start + least.start(), start + least.end(), least.text());
  }

  /** Spells a value in brackets, if it needs any. */
  String flow(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> key(entry.getKey().toString()) + ": " + flow(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    } else if (value instanceof List<?> list) {
      return list.stream().map(this::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    return value instanceof String scalar ? scalar(scalar, true) : "{}";
  }

  /** Spells what is written so that it can stand in brackets, with its own quotes. */
  String flow(Node node) {
    String written =
        lift(node.position().offset(), tree.end(node), margin(node.position().offset()));
    List<String> parts = new ArrayList<>();
    if (node instanceof Node.Scalar scalar) {
      return written.matches("(?s)[\"'*].*") || json ? written : key(tree.valueOf(scalar));
    } else if (tree.isFlow(node) || node instanceof Node.Empty) {
      return written.isEmpty() ? "{}" : written;
    } else if (node instanceof Node.Mapping map) {
      map.entries().forEach(entry -> parts.add(flow(entry)));
      return "{" + String.join(", ", parts) + "}";
    }
    Node.itemsOf(node).forEach(item -> parts.add(flow(item)));
    return "[" + String.join(", ", parts) + "]";
  }

  String flow(Node.Entry entry) {
    return (entry.is("<<") ? "<<" : flow(entry.key())) + ": " + flow(entry.value());
  }

  /**
   * Spells what follows a key's colon in block style. What holds only scalars stays on the line.
   */
  String block(Object value) {
    List<String> lines = new ArrayList<>();
    if (value instanceof Map<?, ?> map
        && !map.values().stream().allMatch(String.class::isInstance)) {
      map.forEach((key, each) -> lines.add(entry(key.toString(), each).block()));
    } else if (value instanceof List<?> list && !list.stream().allMatch(String.class::isInstance)) {
      list.forEach(each -> lines.add(item(each, null).block()));
    } else if (value.equals(Edit.NOTHING)) {
      return "";
    } else {
      return " " + (value instanceof String scalar ? scalar(scalar, false) : flow(value));
    }
    return indent("\n" + String.join("\n", lines), step);
  }

  Member entry(String key, Object value) {
    return new Member(key, key(key) + ":" + block(value), key(key) + ": " + flow(value), List.of());
  }

  /** Spells an item. A map gets a line for each key if its neighbour has, or if it is deep. */
  Member item(Object value, @Nullable Node neighbour) {
    String spelt = value instanceof String scalar ? scalar(scalar, false) : flow(value);
    if (value instanceof Map<?, ?> map
        && !map.isEmpty()
        && ((neighbour instanceof Node.Mapping && !tree.isFlow(neighbour))
            || map.values().stream().anyMatch(each -> block(each).contains("\n")))) {
      List<String> lines = new ArrayList<>();
      map.forEach((key, each) -> lines.add(entry(key.toString(), each).block()));
      spelt = indent(String.join("\n", lines), "  ");
    }
    return new Member(null, "- " + spelt, flow(value), List.of());
  }

  /** Returns a key whose value has just one member. */
  Member under(String key, Member only) {
    boolean isItem = only.key() == null;
    String flow = key(key) + ": " + (isItem ? "[" + only.flow() + "]" : "{" + only.flow() + "}");
    boolean isWord = isItem && only.fitsALine() && !only.flow().startsWith("{");
    String block = isWord ? flow : key(key) + ":" + indent("\n" + only.block(), step);
    return new Member(key, block, flow, only.comments());
  }

  /** Returns the splice that gives a file with no keys its first. */
  Splice first(Member member) {
    String gap = lineStart(text.length()) == text.length() ? "" : newline;
    String spelt = json ? "{" + member.flow() + "}" : member.block();
    return Splice.insert(text.length(), gap + lay(spelt, "") + newline);
  }
}
