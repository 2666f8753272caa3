package dev.stancefsm.internal.tools.lsp;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.tools.yaml.YamlWriter;
import java.util.List;
import java.util.Locale;
import org.eclipse.lsp4j.TextEdit;
import org.jspecify.annotations.Nullable;

/** Adds keys and items to a file in the style that it has there, and changes nothing else. */
final class Insertions {
  /** Text to put in place of a part of a file. */
  record Edit(Stretch place, String text) {
    TextEdit toProtocol() {
      return new TextEdit(place.range(), text);
    }
  }

  private final Survey survey;
  private final Sketch sketch;
  private final Source source;

  Insertions(Survey survey) {
    this.survey = survey;
    this.sketch = survey.sketch;
    this.source = sketch.source;
  }

  static boolean isJson(Source source) {
    return source.name().toLowerCase(Locale.ROOT).matches(".*\\.jsonc?");
  }

  /** Spells a name as a key or a value. */
  String spell(String name) {
    return isJson(source) ? YamlWriter.quoted(name) : YamlWriter.scalar(name);
  }

  /**
   * Gives a value to the last of some nested keys, making those that are missing. A null trail
   * stands for the top of the file.
   */
  Edit put(Spot.@Nullable Trail holder, List<String> keys, String value) {
    Node node = holder == null ? sketch.root : holder.entry().value();
    if (node instanceof Node.Mapping map) {
      for (Node.Entry entry : map.entries()) {
        if (keys.size() > 1 && entry.is(keys.get(0))) {
          return put(
              new Spot.Trail(holder, map, Slot.TEXT, entry), keys.subList(1, keys.size()), value);
        }
      }
      if (!sketch.isFlow(map)) {
        return below(sketch.end(map), sketch.column(map.position().offset()), keys, value);
      }
      if (map.entries().isEmpty()) {
        return insert(map.position().offset() + 1, flow(keys, value));
      }
      Node.Entry last = map.entries().get(map.entries().size() - 1);
      return insert(sketch.end(last.value()), separator(last.key()) + flow(keys, value));
    }
    int start = node.position().offset();
    boolean blank = sketch.end(node) == start;
    if (blank && holder != null && !sketch.isFlow(holder.map())) {
      int column = sketch.column(holder.entry().key().position().offset());
      return below(start, column + step(), keys, value);
    }
    // A single value where a map belongs is an alias, whose keys must stay.
    String kept =
        node instanceof Node.Empty
            ? ""
            : "<<: " + source.text().substring(start, sketch.end(node)) + ", ";
    return replace(start, sketch.end(node), (blank ? " {" : "{") + kept + flow(keys, value) + "}");
  }

  /** Adds an item to the end of the list under a key. */
  Edit append(Spot.@Nullable Trail holder, String key, String item) {
    Node list = (holder == null ? sketch.root : holder.entry().value()).under(key);
    if (list == null) {
      return put(holder, List.of(key), key.equals("formerly") ? item : "[" + item + "]");
    }
    int start = list.position().offset();
    int end = sketch.end(list);
    if (list instanceof Node.Sequence items) {
      if (!sketch.isFlow(list)) {
        return insert(
            source.lineEnd(source.lineOf(end)), newLine(sketch.column(start)) + "- " + item);
      }
      if (items.items().isEmpty()) {
        return insert(start + 1, item);
      }
      Node last = items.items().get(items.items().size() - 1);
      return insert(sketch.end(last), separator(last) + item);
    } else if (list instanceof Node.Mapping map) {
      Node.Entry entry = new Node.Entry(Node.Scalar.of("", key), map);
      return put(
          new Spot.Trail(holder, map, Slot.TEXT, entry), List.of(item.replace("\"", "")), "{}");
    }
    return replace(
        start,
        end,
        list instanceof Node.Empty
            ? (start == end ? " " : "") + item
            : "[" + source.text().substring(start, end) + ", " + item + "]");
  }

  /** Puts a comment on a line of its own above another. */
  Edit comment(int line, String text) {
    String below = source.line(line);
    String margin = below.substring(0, below.length() - below.stripLeading().length());
    return insert(
        source.lineStart(line) + (below.startsWith("\uFEFF") ? 1 : 0),
        margin + (isJson(source) ? "// " : "# ") + text + newLine(0));
  }

  private Edit below(int after, int column, List<String> keys, String value) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < keys.size(); i++) {
      text.append(newLine(column + i * step())).append(spell(keys.get(i))).append(':');
    }
    return insert(source.lineEnd(source.lineOf(after)), text + " " + value);
  }

  /** Spells nested keys and their value as one entry between braces. */
  String flow(List<String> keys, String value) {
    return spell(keys.get(0))
        + ": "
        + (keys.size() == 1 ? value : "{" + flow(keys.subList(1, keys.size()), value) + "}");
  }

  /** What follows something on a line of its own gets a line too. */
  private String separator(Node last) {
    int start = last.position().offset();
    String before = source.text().substring(start - sketch.column(start), start);
    return before.isBlank() ? "," + newLine(0) + before : ", ";
  }

  /** Returns the width of the file's first indentation. */
  private int step() {
    return survey.spots.stream()
        .filter(spot -> spot.isKey() && spot.trail() != null && !sketch.isFlow(spot.trail().map()))
        .mapToInt(spot -> sketch.column(spot.scalar().position().offset()))
        .filter(column -> column > 0)
        .findFirst()
        .orElse(2);
  }

  private String newLine(int column) {
    return (source.lineCount() == 1
            ? "\n"
            : source.text().substring(source.lineEnd(1), source.lineStart(2)))
        + " ".repeat(column);
  }

  private Edit insert(int at, String text) {
    return replace(at, at, text);
  }

  Edit replace(int start, int end, String text) {
    return new Edit(Stretch.of(survey.file, source, start, end), text);
  }
}
