package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.save.Json;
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
 * comes from a base file or a template is overridden for its state in this file, since others share
 * the base.
 */
final class ParamEdits {
  private static final Pattern BARE_JSON =
      Pattern.compile("true|false|-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?");
  private static final Pattern ANCHOR = Pattern.compile("([&!]\\S*\\s+)*");

  private static final Pattern NOTHING = Pattern.compile("([ \\t]*:([ \\t]*(~|null))?)?");

  private static final Pattern CLOSING_BRACKET = Pattern.compile("([\\s,]++|#.*+)*+]");

  private final Source source;
  private final String text;
  private final boolean json;

  private ParamEdits(Source source) {
    this.source = source;
    this.text = source.text();
    this.json = source.name().toLowerCase(Locale.ROOT).matches("(?s).*\\.jsonc?");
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
      ParamDef param = wanted.params().get(i);
      String value = values.get(param.name());
      if (value != null) {
        Source own = edited.get(0);
        edited.set(0, new Source(own.name(), new ParamEdits(own).set(keysTo(param), value)));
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

  /** Returns the keys that lead from a file's root to a param's value. */
  private static List<String> keysTo(ParamDef param) {
    List<String> keys =
        new ArrayList<>(
            List.of("params", param.name().substring(param.name().lastIndexOf('.') + 1)));
    for (StateDef state = param.owner(); !state.isRoot(); state = state.parent()) {
      keys.addAll(0, List.of(state.isLayer() ? "layers" : "states", state.name()));
    }
    return keys;
  }

  private String set(List<String> keys, String value) throws Declined {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    Document document =
        Documents.read(source.name(), file -> new ByteArrayInputStream(bytes), new Problems());
    if (document == null || !(document.root() instanceof Node.Mapping root)) {
      throw tangled();
    }
    return set(null, root, keys, value);
  }

  /** Follows keys as far as the file has them, and writes the rest. */
  private String set(
      Node.@Nullable Entry parent, Node.Mapping mapping, List<String> keys, String value)
      throws Declined {
    // The keys alternate between the format's, which may be in any case, and names.
    Node.Entry old = find(mapping, keys.get(0), keys.size() % 2 == 0);
    List<String> rest = keys.subList(1, keys.size());
    if (old == null) {
      return add(parent, mapping, keys, value);
    } else if (old.value() instanceof Node.Mapping inner && !rest.isEmpty()) {
      return set(old, inner, rest, value);
    } else if (old.value() instanceof Node.Scalar scalar && rest.isEmpty()) {
      Matcher anchor = ANCHOR.matcher(text).region(scalar.position().offset(), scalar.end());
      int from = anchor.lookingAt() ? anchor.end() : scalar.position().offset();
      return splice(from, scalar.end(), spell(value, text.charAt(from)));
    }
    // A key with nothing after it keeps what the base has.
    Matcher nothing = NOTHING.matcher(text).region(old.key().end(), text.length());
    if (!(old.value() instanceof Node.Empty) || !nothing.lookingAt()) {
      throw tangled();
    } else if (!rest.isEmpty() && !isFlow(mapping) && nothing.group(3) == null) {
      return below(old.key().position().line(), rest, value, indent(old) + "  ");
    }
    return splice(nothing.start(), nothing.end(), ": " + flowValue(rest, value));
  }

  /** Adds a key beside {@code extends} if there is one, and otherwise first. */
  private String add(
      Node.@Nullable Entry parent, Node.Mapping mapping, List<String> keys, String value)
      throws Declined {
    if (mapping.entries().isEmpty()) {
      int inside = mapping.position().offset() + 1;
      return splice(inside, inside, flowEntry(keys, value));
    }
    Node.Entry bases = keys.size() % 2 == 0 ? find(mapping, "extends", true) : null;
    Node.Entry neighbour = bases != null ? bases : mapping.entries().get(0);
    if (isFlow(mapping) && !json && bases != null && bases.value() instanceof Node.Scalar name) {
      return splice(name.end(), name.end(), ", " + flowEntry(keys, value));
    } else if (isFlow(mapping)) {
      return before(neighbour, flowEntry(keys, value));
    } else if (bases != null) {
      return below(lastLine(bases), keys, value, indent(bases));
    } else if (parent == null) {
      throw tangled();
    }
    return below(parent.key().position().line(), keys, value, indent(neighbour));
  }

  /** The span of a list in brackets leaves out the closing one, which may have a line to itself. */
  private int lastLine(Node.Entry entry) {
    int end = entry.value().span().end();
    Matcher bracket = CLOSING_BRACKET.matcher(text).region(end, text.length());
    return source.lineOf((bracket.lookingAt() ? bracket.end() : end) - 1);
  }

  private String flowEntry(List<String> keys, String value) {
    return key(keys.get(0)) + " " + flowValue(keys.subList(1, keys.size()), value);
  }

  private String flowValue(List<String> keys, String value) {
    return keys.isEmpty() ? spell(value, ' ') : "{" + flowEntry(keys, value) + "}";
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

  /** Adds a line for each key, each further in than the one before. */
  private String below(int line, List<String> keys, String value, String indent) {
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < keys.size(); i++) {
      lines.append(newline()).append(indent).append("  ".repeat(i)).append(key(keys.get(i)));
    }
    return splice(source.lineEnd(line), source.lineEnd(line), lines + " " + spell(value, ' '));
  }

  private String indent(Node.Entry entry) {
    int at = entry.key().position().offset();
    return text.substring(source.lineStart(source.lineOf(at)), at);
  }

  private String newline() {
    return source.lineCount() == 1 ? "\n" : text.substring(source.lineEnd(1), source.lineStart(2));
  }

  private String key(String name) {
    return (json ? "\"" + name + "\"" : YamlWriter.scalar(name)) + ":";
  }

  /** Spells a value in the quotes that the old one had, or in none if none are needed. */
  private String spell(String value, char oldStart) {
    if (oldStart == '\'') {
      return "'" + value.replace("'", "''") + "'";
    } else if (!json) {
      return oldStart == '"' ? YamlWriter.quoted(value) : YamlWriter.scalar(value);
    }
    boolean bare = oldStart != '"' && BARE_JSON.matcher(value).matches();
    return bare ? value : Json.write(value, true);
  }

  private String splice(int from, int to, String middle) {
    return text.substring(0, from) + middle + text.substring(to);
  }
}
