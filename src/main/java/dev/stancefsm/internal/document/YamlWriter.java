package dev.stancefsm.internal.document;

import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import dev.stancefsm.internal.compile.load.Node;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Writes YAML that the loader reads back exactly, with quotes only where they are needed.
 *
 * <p>The static methods spell one value. An instance lays such values out as the lines of a file. A
 * parameter named {@code text} is any text; one named {@code yaml} has been spelt already.
 *
 * <p>Jackson's generator spells quoted text. It has neither comments nor flow style, so the layout
 * is done here.
 */
public final class YamlWriter {
  private static final YAMLFactory GENERATORS =
      YAMLFactory.builder().disable(YAMLGenerator.Feature.SPLIT_LINES).build();

  /** What may go without quotes: names, numbers, expressions and simple sentences. */
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null)$)-?\\.?[\\p{L}\\p{Nd}_][\\p{L}\\p{Nd} _.,()+*/%<>=!'-]*(?<! )");

  private static final Pattern OPENED_STRING = Pattern.compile("[(=] *'");
  private static final Pattern CLOSED_STRING = Pattern.compile("[(=] *'[^']*'");

  /** YAML allows no longer key without a question mark before it. */
  private static final int LONGEST_KEY = 1000;

  private final StringBuilder out = new StringBuilder();
  private String indent = "";

  /** Spells text for any place: as a key, or inside brackets. */
  public static String scalar(String text) {
    return text.indexOf(',') < 0 && !looksCutShort(text) ? blockScalar(text) : quoted(text);
  }

  /** Spells text as a value outside brackets, where a comma does no harm. */
  public static String blockScalar(String text) {
    return PLAIN.matcher(text).matches() ? text : quoted(text);
  }

  /** Inside brackets, the loader takes an unclosed call or string for one that a comma has cut. */
  private static boolean looksCutShort(String text) {
    return text.replace("(", "").length() != text.replace(")", "").length()
        || OPENED_STRING.matcher(CLOSED_STRING.matcher(text).replaceAll("")).find();
  }

  /** Spells text in double quotes, on one line. */
  public static String quoted(String text) {
    StringBuilder inside = new StringBuilder();
    // The generator would join half of a surrogate pair to whatever follows it.
    int from = 0;
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (Character.getType(text.codePointAt(i)) == Character.SURROGATE) {
        inside.append(escaped(text.substring(from, i + 1)));
        from = i + 1;
      }
    }
    return '"' + visible(inside + escaped(text.substring(from))) + '"';
  }

  private static String escaped(String text) {
    StringWriter document = new StringWriter();
    try (YAMLGenerator generator = GENERATORS.createGenerator(document)) {
      generator.writeString(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String yaml = document.toString();
    return yaml.substring(yaml.indexOf('"') + 1, yaml.lastIndexOf('"'));
  }

  /** Escapes, in the way that YAML and JSON share, all but ASCII's visible signs and letters. */
  public static String visible(String text) {
    StringBuilder visible = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c >= ' ' && c <= '~') || Character.isLetterOrDigit(c)) {
        visible.append(c);
      } else {
        visible.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      }
    }
    return visible.toString();
  }

  /** Spells one text as itself, and any other number of them as a list. */
  public static String oneOrList(Collection<String> texts) {
    return texts.size() == 1 ? scalar(texts.iterator().next()) : list(texts);
  }

  /** Spells texts as {@code [a, b]}. */
  public static String list(Collection<String> texts) {
    List<String> items = new ArrayList<>();
    texts.forEach(text -> items.add(scalar(text)));
    return "[" + String.join(", ", items) + "]";
  }

  /** Spells keys and their texts as {@code {a: 1, b: 2}}. */
  public static String map(Map<String, String> texts) {
    List<String> fields = new ArrayList<>();
    texts.forEach((key, text) -> fields.add(field(key, scalar(text))));
    return braces(fields);
  }

  /** Spells one {@code key: value} for {@link #braces}. */
  public static String field(String key, String yaml) {
    String spelt = scalar(key);
    return (spelt.length() > LONGEST_KEY ? "? " : "") + spelt + ": " + yaml;
  }

  /** Joins {@linkplain #field fields} into a map on one line. */
  public static String braces(Collection<String> fields) {
    return "{" + String.join(", ", fields) + "}";
  }

  /** Spells a loaded tree on one line. */
  public static String flow(Node node) {
    List<String> parts = new ArrayList<>();
    if (node instanceof Node.Mapping map) {
      map.entries().forEach(entry -> parts.add(field(entry.key().text(), flow(entry.value()))));
      return braces(parts);
    } else if (node instanceof Node.Sequence list) {
      list.items().forEach(item -> parts.add(flow(item)));
      return "[" + String.join(", ", parts) + "]";
    }
    return node instanceof Node.Scalar scalar ? scalar(scalar.text()) : "~";
  }

  /** Writes {@code key: value}, or the key alone if the value is empty. */
  public void entry(String key, String yaml) {
    String spelt = scalar(key);
    if (spelt.length() > LONGEST_KEY) {
      line("? " + spelt);
      spelt = "";
    }
    line(spelt + ":" + (yaml.isEmpty() ? "" : " " + yaml));
  }

  /** Writes a key and a loaded tree, with a line for each entry of a map and item of a list. */
  public void entry(String key, Node tree) {
    if (tree instanceof Node.Mapping map && !map.entries().isEmpty()) {
      block(key, () -> map.entries().forEach(entry -> entry(entry.key().text(), entry.value())));
    } else if (tree instanceof Node.Sequence list && !list.items().isEmpty()) {
      block(key, () -> list.items().forEach(item -> item(flow(item))));
    } else {
      entry(key, tree instanceof Node.Empty ? "" : flow(tree));
    }
  }

  /** Writes a key and, one level in, whatever the body writes. */
  public void block(String key, Runnable body) {
    entry(key, "");
    String outer = indent;
    indent += "  ";
    body.run();
    indent = outer;
  }

  /** Writes an item of a list on one line. */
  public void item(String yaml) {
    line("- " + yaml);
  }

  /** Sets a top-level key off from what is before it. Further in, it does nothing. */
  public void gap() {
    out.append(indent.isEmpty() ? "\n" : "");
  }

  private void line(String yaml) {
    out.append(indent).append(yaml).append('\n');
  }

  /** Returns all that has been written. */
  public String text() {
    return out.toString();
  }
}
