package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import org.jspecify.annotations.Nullable;

/**
 * Reports valid YAML that does not mean what it seems to. The tree keeps what was meant, so later
 * stages find their own problems in it and none that follow from these.
 */
final class YamlTraps {
  private final Source source;
  private final Problems problems;

  YamlTraps(Source source, Problems problems) {
    this.source = source;
    this.problems = problems;
  }

  /** Checks a scalar that has no quotes around it. */
  Node.Scalar plain(Node.Scalar scalar, boolean inBrackets) {
    String text = scalar.text();
    if (text.startsWith("!")) {
      String rest = text.substring(1).trim();
      problems.add(
          Code.YAML_TAG,
          scalar.span(),
          "YAML takes a leading '!' for a tag and drops it",
          rest.isEmpty() || rest.startsWith("!") || rest.startsWith("<")
              ? "Remove the tag, or quote the whole value."
              : "Write " + Words.quote("not " + rest) + ", or quote the whole value.");
    } else if (inBrackets && text.indexOf(',') >= 0) {
      problems.add(
          Code.BAD_SYNTAX,
          scalar.positionOf(text.indexOf(',')),
          "inside [...] and {...} a comma ends the value, so this one cuts it in two",
          quoteRemedy(text));
    }
    return source.text().startsWith(" #", scalar.end()) ? uncut(scalar) : scalar;
  }

  /** Mends {@code say('room #1')}, of which YAML keeps {@code say('room}. */
  private Node.Scalar uncut(Node.Scalar scalar) {
    char quote = openQuote(scalar.text());
    if (quote == 0) {
      return scalar;
    }
    String rest =
        source.text().substring(scalar.end(), source.lineEnd(source.lineOf(scalar.end())));
    int close = rest.indexOf(quote);
    if (close < 0) {
      return scalar;
    }
    int comment = rest.indexOf(" #", close);
    rest = comment < 0 ? rest : rest.substring(0, comment);
    String whole = (scalar.text() + rest).trim();
    problems.add(
        Code.BAD_SYNTAX,
        source.at(scalar.end() + 1),
        "a '#' after a space starts a comment, so this one cuts the value short",
        quoteRemedy(whole));
    return new Node.Scalar(whole, scalar.position(), scalar.end() + rest.length());
  }

  /** Returns whether a value ends inside a call's brackets or inside quoted text. */
  static boolean isUnfinished(String text) {
    int open = 0;
    for (int i = 0; i < text.length(); i++) {
      open += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
    }
    return open > 0 || openQuote(text) != 0;
  }

  /** Returns the quote that opens an argument or operand and is never closed, or 0. */
  private static char openQuote(String text) {
    char quote = 0;
    char last = 0;
    boolean code = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      code |= c == '(' || c == '=';
      if (quote == 0 && code && (c == '\'' || c == '"') && "(,=".indexOf(last) >= 0) {
        quote = c;
      } else if (c == quote) {
        quote = 0;
      }
      last = c == ' ' ? last : c;
    }
    return quote;
  }

  /** Checks a value that is nothing, which {@code tint: #ff8800} is. */
  Node empty(Node.Scalar spelt) {
    String raw = source.text();
    int hash = spelt.end() + 1;
    if (spelt.text().isEmpty() && raw.startsWith(" #", spelt.end())) {
      int end = hash + 1;
      while (end < raw.length() && Character.digit(raw.charAt(end), 16) >= 0) {
        end++;
      }
      int digits = end - hash - 1;
      if ((digits == 6 || digits == 8) && end == source.lineEnd(source.lineOf(hash))) {
        String colour = raw.substring(hash, end);
        problems.add(
            Code.BAD_SYNTAX,
            source.at(hash),
            "a '#' after a space starts a comment, so there is no value here",
            quoteRemedy(colour));
        return new Node.Scalar("'" + colour + "'", source.at(hash), end);
      }
    }
    return new Node.Empty(spelt.position());
  }

  /**
   * Checks an item of a list.
   *
   * @param folded whether it is text without quotes that runs over several lines
   */
  Node item(Node item, boolean folded) {
    if (folded && item instanceof Node.Scalar scalar) {
      refuseSwallowedItems(scalar);
    } else if (item instanceof Node.Mapping mapping && mapping.entries().size() == 1) {
      Node.Scalar key = mapping.entries().get(0).key();
      if (mapping.entries().get(0).value() instanceof Node.Scalar rest
          && rest.position().offset() == key.end() + 2
          && source.text().startsWith(key.text(), key.position().offset())
          && openQuote(key.text()) != 0) {
        String whole = key.text() + ": " + rest.text();
        problems.add(
            Code.BAD_SYNTAX,
            source.at(key.end()),
            "a colon and a space end a key, so these cut the value in two",
            quoteRemedy(whole));
        return new Node.Scalar(whole, key.position(), rest.end());
      }
    }
    return item;
  }

  /** An item that is indented too far becomes a subtraction from the one above. */
  private void refuseSwallowedItems(Node.Scalar item) {
    for (int line = item.position().line() + 1; line <= source.lineOf(item.end()); line++) {
      String written = source.line(line);
      if (written.trim().startsWith("- ")) {
        problems.add(
            Code.BAD_SYNTAX,
            source.at(source.lineStart(line) + written.indexOf('-')),
            "this item is indented further than the one above, so YAML joins the two",
            "Line the dashes up. If this is a minus, move it to the end of the line above.");
      }
    }
  }

  /** Returns whether a key in brackets is really a key and its value: {@code {to:Open}}. */
  boolean lacksSpace(Node.Scalar key, Node value) {
    int colon = key.text().indexOf(':');
    if (colon <= 0
        || !(value instanceof Node.Empty)
        || value.position().offset() < key.end()
        || source.text().startsWith(":", key.end())
        || !source.text().startsWith(key.text(), key.position().offset())) {
      return false;
    }
    problems.add(
        Code.BAD_SYNTAX,
        key.positionOf(colon),
        "a key's colon needs a space after it",
        "Write 'key: value'.");
    return true;
  }

  /** Returns a stretch of a scalar that stands in its file exactly as it is spelt. */
  static Node.Scalar part(Node.Scalar whole, int from, int to) {
    return new Node.Scalar(
        whole.text().substring(from, to), whole.positionOf(from), whole.position().offset() + to);
  }

  /** Returns whether an item in brackets is the end of the one before: {@code [speed = 0,5]}. */
  boolean splitsItem(Node before, Node item) {
    return before instanceof Node.Scalar first
        && item instanceof Node.Scalar second
        && isDecimalComma(first, second)
        && first.text().indexOf('=') >= 0
        && reportDecimalComma(first, second);
  }

  /** Returns whether a key with no colon is the end of the value before: {@code {lasts: 0,15}}. */
  boolean splitsEntry(@Nullable Node before, Node.Scalar key, Node value) {
    if (!(value instanceof Node.Empty)
        || !(before instanceof Node.Scalar first)
        || first.end() > key.position().offset()
        || key.end() > value.position().offset()
        || source.text().substring(key.end(), value.position().offset()).contains(":")) {
      return false;
    }
    if (isDecimalComma(first, key)) {
      return reportDecimalComma(first, key);
    }
    problems.add(
        Code.BAD_SYNTAX,
        key.span(),
        Words.quote(key.text()) + " has no value: inside {...} a comma starts a new key",
        "If it belongs to the value before, quote that whole value. If not, add ': value'.");
    return true;
  }

  private boolean isDecimalComma(Node.Scalar first, Node.Scalar second) {
    int comma = first.end();
    return second.position().offset() == comma + 1
        && comma > 0
        && second.end() > comma + 1
        && isDigit(comma - 1)
        && isDigit(comma + 1);
  }

  private boolean isDigit(int offset) {
    char c = source.text().charAt(offset);
    return c >= '0' && c <= '9';
  }

  private boolean reportDecimalComma(Node.Scalar first, Node.Scalar second) {
    problems.add(
        Code.BAD_SYNTAX,
        source.at(first.end()),
        "inside [...] and {...} a comma ends the value, so this one cuts a number in two",
        "Write "
            + Words.quote(first.text() + "." + second.text())
            + " with a point. If it is text, quote it.");
    return true;
  }

  private static String quoteRemedy(String text) {
    String shown = Words.quote(text.replace("\\", "\\\\").replace("\"", "\\\""));
    return "Put quotes around the whole value: \"" + shown.substring(1, shown.length() - 1) + "\"";
  }
}
