package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.load.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Spells text as YAML that the loader reads back exactly, with quotes only where they are needed.
 */
final class Yaml {
  private static final Pattern PLAIN = Pattern.compile("-?\\w[\\w .+\\-*/%<>=()']*");

  private Yaml() {}

  static String scalar(String text) {
    boolean plain =
        PLAIN.matcher(text).matches()
            && !text.endsWith(" ")
            && !text.equalsIgnoreCase("null")
            && count(text, '(') == count(text, ')')
            && count(text, '\'') % 2 == 0;
    return plain ? text : '"' + escaped(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /** Escapes, as YAML and JSON both do, each character that is not plainly visible. */
  static String escaped(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c >= ' ' && c <= '~') || Character.isLetter(c)) {
        out.append(c);
      } else {
        out.append("\\u").append(Integer.toHexString(0x10000 + c).substring(1));
      }
    }
    return out.toString();
  }

  private static long count(String text, char wanted) {
    return text.chars().filter(c -> c == wanted).count();
  }

  /** Spells one text as itself, and any other number as a list. */
  static String oneOrList(Collection<String> texts) {
    List<String> items = new ArrayList<>();
    texts.forEach(text -> items.add(scalar(text)));
    return items.size() == 1 ? items.get(0) : "[" + String.join(", ", items) + "]";
  }

  static String map(Map<String, String> texts) {
    List<String> entries = new ArrayList<>();
    texts.forEach((key, text) -> entries.add(scalar(key) + ": " + scalar(text)));
    return "{" + String.join(", ", entries) + "}";
  }

  /** Writes a map's entries on lines of their own. */
  static void block(Node.Mapping map, String indent, StringBuilder out) {
    for (Node.Entry entry : map.entries()) {
      out.append(indent).append(scalar(entry.key().text())).append(':');
      if (entry.value() instanceof Node.Mapping inner && !inner.entries().isEmpty()) {
        block(inner, indent + "  ", out.append('\n'));
      } else if (entry.value() instanceof Node.Sequence list && !list.items().isEmpty()) {
        out.append('\n');
        for (Node item : list.items()) {
          out.append(indent).append("  - ").append(flow(item)).append('\n');
        }
      } else {
        out.append(entry.value() instanceof Node.Empty ? "" : " " + flow(entry.value()))
            .append('\n');
      }
    }
  }

  private static String flow(Node node) {
    List<String> parts = new ArrayList<>();
    if (node instanceof Node.Mapping map) {
      map.entries().forEach(entry -> parts.add(flow(entry.key()) + ": " + flow(entry.value())));
      return "{" + String.join(", ", parts) + "}";
    } else if (node instanceof Node.Sequence list) {
      list.items().forEach(item -> parts.add(flow(item)));
      return "[" + String.join(", ", parts) + "]";
    }
    return node instanceof Node.Scalar scalar ? scalar(scalar.text()) : "~";
  }
}
