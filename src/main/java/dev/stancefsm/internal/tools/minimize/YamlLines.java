package dev.stancefsm.internal.tools.minimize;

import dev.stancefsm.internal.compile.text.Names;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Builds a YAML file line by line, quoting whatever any reader could take for something else. */
final class YamlLines {
  /** YAML allows no longer key without a question mark before it. */
  private static final int LONGEST_KEY = 1000;

  private static final String PLAIN_SIGNS = " _.()+-*/%<>=!'";

  private final StringBuilder text = new StringBuilder();
  private int depth;

  /** Writes {@code key: value}, where the value is already YAML. */
  void entry(String key, String value) {
    String written = scalar(key);
    if (written.length() > LONGEST_KEY) {
      line("? " + written);
      written = "";
    }
    line(written + ":" + (value.isEmpty() ? "" : " " + value));
  }

  void item(String value) {
    line("- " + value);
  }

  /** Writes a key and, one level in, whatever the body writes. */
  void block(String key, Runnable body) {
    entry(key, "");
    depth++;
    body.run();
    depth--;
  }

  /** Writes a block with a line for each item, or nothing if there are none. */
  <T> void section(String key, List<T> items, Consumer<T> writer) {
    if (!items.isEmpty()) {
      gap();
      block(key, () -> items.forEach(writer));
    }
  }

  /** Sets a top-level key off from what is before it. */
  void gap() {
    text.append(depth == 0 ? "\n" : "");
  }

  private void line(String line) {
    for (int i = 0; i < depth; i++) {
      text.append("  ");
    }
    text.append(line).append('\n');
  }

  /** Returns one value as itself, and several in brackets. */
  static String oneOrList(List<String> values) {
    return values.size() == 1 ? scalar(values.get(0)) : list(values);
  }

  static String list(List<String> values) {
    return values.stream().map(YamlLines::scalar).collect(Collectors.joining(", ", "[", "]"));
  }

  /** Returns a value that is safe anywhere, also inside brackets. */
  static String scalar(String value) {
    return isPlain(value, PLAIN_SIGNS) ? value : quoted(value);
  }

  /** Returns a value that is safe outside brackets, where a comma does no harm. */
  static String blockScalar(String value) {
    return isPlain(value, PLAIN_SIGNS + ",") ? value : quoted(value);
  }

  private static boolean isPlain(String value, String signs) {
    return !value.isEmpty()
        && (Names.isStart(value.codePointAt(0))
            || (value.charAt(0) >= '0' && value.charAt(0) <= '9'))
        && !value.endsWith(" ")
        && !value.equalsIgnoreCase("null")
        && value.chars().allMatch(c -> Character.isLetterOrDigit(c) || signs.indexOf(c) >= 0);
  }

  private static String quoted(String value) {
    StringBuilder out = new StringBuilder("\"");
    value
        .codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                out.append('\\').append((char) c);
              } else if (c == '\n') {
                out.append("\\n");
              } else if ((c >= ' ' && c <= '~') || Character.isLetterOrDigit(c)) {
                out.appendCodePoint(c);
              } else {
                out.append(String.format(Locale.ROOT, c > 0xFFFF ? "\\U%08X" : "\\u%04X", c));
              }
            });
    return out.append('"').toString();
  }

  String text() {
    return text.toString();
  }
}
