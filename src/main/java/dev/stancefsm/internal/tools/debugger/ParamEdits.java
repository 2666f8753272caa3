package dev.stancefsm.internal.tools.debugger;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.tools.yaml.YamlWriter;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts new values of params into a definition's own text, and changes nothing else. A param that
 * comes from a base file is overridden in this one, since other variants share the base.
 */
final class ParamEdits {
  private static final Pattern BARE_JSON =
      Pattern.compile("true|false|-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?");
  private static final Pattern ANCHOR = Pattern.compile("([&!]\\S*\\s+)*");

  private static final Pattern NOTHING = Pattern.compile("[ \\t]*:([ \\t]*(~|null))?");

  private final Source source;
  private final String text;
  private final boolean json;

  private ParamEdits(Source source) {
    this.source = source;
    this.text = source.text();
    this.json = source.name().toLowerCase(Locale.ROOT).endsWith(".json");
  }

  /**
   * Returns the sources with the first one edited, after checking that they mean what was asked.
   */
  static List<Source> apply(List<Source> sources, Map<String, String> values, Catalog catalog)
      throws Declined {
    List<Source> edited = new ArrayList<>(sources);
    Model wanted = Compiler.compile(new Origin(sources, values), catalog).model();
    if (wanted == null) {
      throw new Declined("Nothing was written, since the file would not load with these values.");
    }
    // Last first, since each that is new to this file goes above the others.
    for (int i = wanted.params().size() - 1; i >= 0; i--) {
      String name = wanted.params().get(i).name();
      String value = values.get(name);
      if (value != null) {
        Source own = edited.get(0);
        edited.set(0, new Source(own.name(), new ParamEdits(own).set(name, value)));
      }
    }
    Model got = Compiler.compile(new Origin(edited, Map.of()), catalog).model();
    if (got == null
        || !values(wanted).equals(values(got))
        || Checksums.ofDefinition(wanted, true) != Checksums.ofDefinition(got, true)) {
      throw tangled();
    }
    return List.copyOf(edited);
  }

  private static List<String> values(Model machine) {
    return machine.params().stream()
        .map((ParamDef param) -> param.name() + " " + param.value())
        .sorted()
        .toList();
  }

  private static Declined tangled() {
    return new Declined(
        "Nothing was written, since the edit would change more than these params. If a value is"
            + " shared through a YAML anchor, change it in an editor.");
  }

  private String set(String name, String value) throws Declined {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    Document document =
        Documents.read(source.name(), file -> new ByteArrayInputStream(bytes), new Problems());
    if (document == null || !(document.root() instanceof Node.Mapping root)) {
      throw tangled();
    }
    String entry = key(name) + spell(value, ' ');
    Node.Entry params = find(root, "params", true);
    if (params == null) {
      Node.Entry base = find(root, "extends", true);
      if (base == null) {
        throw tangled();
      }
      return isFlow(root)
          ? before(base, key("params") + "{" + entry + "}")
          : below(base, "params:" + newline() + indent(base) + "  " + entry, indent(base));
    }
    if (!(params.value() instanceof Node.Mapping own)) {
      return below(params, entry, indent(params) + "  ");
    }
    Node.Entry old = find(own, name, false);
    if (old != null && old.value() instanceof Node.Scalar scalar) {
      Matcher anchor = ANCHOR.matcher(text).region(scalar.position().offset(), scalar.end());
      int from = anchor.lookingAt() ? anchor.end() : scalar.position().offset();
      return splice(from, scalar.end(), spell(value, text.charAt(from)));
    } else if (old != null) {
      // A key with nothing after it keeps the base's value.
      Matcher nothing = NOTHING.matcher(text).region(old.key().end(), text.length());
      if (!nothing.lookingAt()) {
        throw tangled();
      }
      return splice(nothing.start(), nothing.end(), ": " + spell(value, ' '));
    } else if (own.entries().isEmpty()) {
      int inside = own.position().offset() + 1;
      return splice(inside, inside, entry);
    }
    Node.Entry first = own.entries().get(0);
    return isFlow(own) ? before(first, entry) : below(params, entry, indent(first));
  }

  private static Node.@Nullable Entry find(Node.Mapping mapping, String key, boolean anyCase) {
    for (Node.Entry entry : mapping.entries()) {
      if (anyCase ? entry.key().text().equalsIgnoreCase(key) : entry.key().text().equals(key)) {
        return entry;
      }
    }
    return null;
  }

  private boolean isFlow(Node.Mapping mapping) {
    return text.startsWith("{", mapping.position().offset());
  }

  /** Adds an entry between braces, on a line of its own if its neighbour has one. */
  private String before(Node.Entry next, String entry) {
    int at = next.key().position().offset();
    String indent = indent(next);
    return splice(at, at, entry + "," + (indent.isBlank() ? newline() + indent : " "));
  }

  private String below(Node.Entry above, String entry, String indent) {
    int at = source.lineEnd(above.key().position().line());
    return splice(at, at, newline() + indent + entry);
  }

  private String indent(Node.Entry entry) {
    int at = entry.key().position().offset();
    return text.substring(source.lineStart(source.lineOf(at)), at);
  }

  private String newline() {
    return source.lineCount() == 1 ? "\n" : text.substring(source.lineEnd(1), source.lineStart(2));
  }

  private String key(String name) {
    return (json ? "\"" + name + "\"" : name) + ": ";
  }

  /** Spells a value in the quotes that the old one had, or in none if none are needed. */
  private String spell(String value, char oldStart) {
    if (oldStart == '\'') {
      return "'" + value.replace("'", "''") + "'";
    } else if (!json) {
      return oldStart == '"' ? YamlWriter.quoted(value) : YamlWriter.scalar(value);
    }
    boolean bare = oldStart != '"' && BARE_JSON.matcher(value).matches();
    return bare
        ? value
        : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"';
  }

  private String splice(int from, int to, String middle) {
    return text.substring(0, from) + middle + text.substring(to);
  }
}
