package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A map whose keys are the format's own, in any letter case. Wrong shapes are reported, not thrown.
 */
public final class Fields {
  private final Map<String, Node.Entry> entries = new HashMap<>();
  private final Problems problems;
  private boolean sound = true;

  /**
   * Reads a map; an empty node counts as one with no keys.
   *
   * @param what the thing that the map describes, such as "a state"
   */
  public Fields(Node node, String what, List<String> keys, Problems problems) {
    this.problems = problems;
    if (node instanceof Node.Mapping mapping) {
      for (Node.Entry entry : mapping.entries()) {
        add(entry, mapping, what, keys);
      }
    } else if (!(node instanceof Node.Empty)) {
      sound = false;
      problems.add(
          Code.BAD_VALUE,
          node.span(),
          what + " is written as keys with values, not as " + shape(node),
          remedy(node, keys));
    }
  }

  private static String remedy(Node notAMap, List<String> keys) {
    String word = notAMap instanceof Node.Scalar scalar ? scalar.text() : "";
    String ofReuse = Guesses.forReuse(word);
    String template =
        keys.equals(Shape.STATE.keys()) && Names.isName(word)
            ? "To use a template, write " + Words.quote("{extends: " + word + "}") + ". "
            : "";
    return ofReuse != null
        ? ofReuse
        : template
            + "Its keys are "
            + String.join(", ", keys)
            + ". Each is followed by a colon and a space.";
  }

  private void add(Node.Entry entry, Node.Mapping map, String what, List<String> keys) {
    String written = entry.key().text();
    String key = entry.keyword();
    Span at = entry.key().span();
    if (!keys.contains(key)) {
      sound = false;
      // By now a state has its bases' params too.
      boolean isParam =
          problems.isWorthSearching()
              && map.under("params") instanceof Node.Mapping params
              && params.has(written);
      Remedy guessed =
          isParam
              ? Remedy.of(
                  "To set that param, write " + Words.quote("params: {" + written + ": ...}") + ".")
              : Guesses.forKey(written, keys);
      String otherwise =
          key.contains(":")
              ? "Put a space after the colon."
              : key.equals("scenarios")
                  ? "Scenarios go in a file of their own, which 'stance test' plays."
                  : "Check the indentation. The keys here are " + String.join(", ", keys) + ".";
      problems.add(
          Code.UNKNOWN_KEY,
          at,
          Words.quote(written) + " is not a key of " + what,
          guessed != null ? guessed : problems.suggest(written, keys, otherwise));
    } else if (entries.putIfAbsent(key, entry) != null) {
      problems.add(
          Code.DUPLICATE_KEY,
          at,
          Words.quote(key) + " is given twice",
          "Keep one; the letter case of a key makes no difference.");
    }
  }

  /** Returns false if a key was unknown. It may be a misspelling, so then call no key missing. */
  public boolean isSound() {
    return sound;
  }

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  /** Returns where a key that is present stands. */
  public Position positionOf(String key) {
    return Objects.requireNonNull(entries.get(key)).key().position();
  }

  public @Nullable Node node(String key) {
    Node.Entry entry = entries.get(key);
    return entry == null ? null : entry.value();
  }

  /** Reports a problem with a key that is present. */
  public void report(Code code, String key, String message, String remedy) {
    problems.add(code, Objects.requireNonNull(entries.get(key)).key().span(), message, remedy);
  }

  /** Returns a key's one value, which must not be empty; null if it is absent or wrong. */
  public Node.@Nullable Scalar scalar(String key) {
    Node.Entry entry = entries.get(key);
    return entry == null ? null : scalar(entry, false, problems);
  }

  /** Returns an entry's one value; null after reporting that it has none or several. */
  public static Node.@Nullable Scalar scalar(
      Node.Entry entry, boolean mayBeBlank, Problems problems) {
    if (entry.value() instanceof Node.Scalar scalar
        && (mayBeBlank || !scalar.text().trim().isEmpty())) {
      return scalar;
    }
    String key = Words.quote(entry.key().text());
    if (entry.value() instanceof Node.Mapping || entry.value() instanceof Node.Sequence) {
      problems.add(
          Code.BAD_VALUE,
          entry.value().span(),
          key + " takes one value, not " + shape(entry.value()),
          "Write one value after the colon, in quotes if it holds a colon or starts with [ or {.");
    } else {
      problems.add(
          Code.MISSING_VALUE,
          entry.key().span(),
          key + " has no value",
          "Write a value after the colon, or remove " + key + ".");
    }
    return null;
  }

  /** Returns free text, or empty text if there is none. */
  public String text(String key) {
    Node.Entry entry = entries.get(key);
    Node.Scalar scalar =
        entry == null || entry.value() instanceof Node.Empty ? null : scalar(entry, true, problems);
    return scalar == null ? "" : scalar.text();
  }

  public boolean isOn(String key) {
    Node.Scalar scalar = scalar(key);
    Boolean flag = scalar == null ? Boolean.FALSE : flag(scalar.text());
    if (scalar != null && flag == null) {
      refuse(key, scalar, "Write true or false (or yes, no, on, off).");
    }
    return flag != null && flag;
  }

  /** Reads true, false, yes, no, on or off in any letter case; null for anything else. */
  public static @Nullable Boolean flag(String text) {
    return switch (text.trim().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> null;
    };
  }

  /** Returns a whole number within bounds, or a default if it is absent or wrong. */
  public long whole(String key, long least, long most, long otherwise) {
    Node.Scalar scalar = scalar(key);
    if (scalar == null) {
      return otherwise;
    }
    Long value = scalar.text().length() > 40 ? null : whole(scalar.text().trim());
    if (value != null && value >= least && value <= most) {
      return value;
    }
    refuse(key, scalar, "Write a whole number from " + least + " to " + most + ".");
    return otherwise;
  }

  private static @Nullable Long whole(String text) {
    try {
      return new BigDecimal(text).longValueExact();
    } catch (NumberFormatException | ArithmeticException notWhole) {
      return null;
    }
  }

  /**
   * Returns the items of a list. One value counts as a list of one, and nothing as an empty list.
   */
  public List<Node> items(String key) {
    return Node.itemsOf(node(key));
  }

  /** Returns the items of a list of plain values. */
  public List<Node.Scalar> scalars(String key) {
    return scalars(items(key), key, problems);
  }

  /** Does the same for a key that must have something after its colon, if only {@code []}. */
  List<Node.Scalar> oneOrList(String key) {
    if (node(key) instanceof Node.Sequence) {
      return scalars(key);
    }
    Node.Scalar one = scalar(key);
    return one == null ? List.of() : List.of(one);
  }

  public static List<Node.Scalar> scalars(List<Node> items, String key, Problems problems) {
    List<Node.Scalar> scalars = new ArrayList<>();
    for (Node item : items) {
      if (item instanceof Node.Scalar scalar && !scalar.text().trim().isEmpty()) {
        scalars.add(scalar);
      } else if (item instanceof Node.Scalar || item instanceof Node.Empty) {
        problems.add(
            Code.MISSING_VALUE,
            item.span(),
            "an item of " + Words.quote(key) + " is empty",
            "Fill it in or remove it.");
      } else {
        problems.add(
            Code.BAD_VALUE,
            item.span(),
            "an item of " + Words.quote(key) + " must be one value, not " + shape(item),
            "Write a name or a call such as play('land'). Quote the whole item if it holds a colon.");
      }
    }
    return scalars;
  }

  /** Returns the entries of a map whose keys are the user's own names. */
  public List<Node.Entry> named(String key) {
    Node node = node(key);
    if (node instanceof Node.Mapping mapping) {
      return mapping.entries();
    } else if (node != null && !(node instanceof Node.Empty)) {
      problems.add(
          Code.BAD_VALUE,
          node.span(),
          Words.quote(key) + " is written as names with colons, not as " + shape(node),
          "Give each name an indented line of its own, with a colon after it and no '-' before it.");
    }
    return List.of();
  }

  void refuse(String key, Node.Scalar value, String remedy) {
    String message = Words.quote(key) + " cannot be " + Words.quote(value.text());
    problems.add(Code.BAD_VALUE, value.span(), message, remedy);
  }

  private static String shape(Node node) {
    return node instanceof Node.Scalar scalar
        ? Words.quote(scalar.text())
        : node instanceof Node.Sequence ? "a list" : "keys with values";
  }
}
