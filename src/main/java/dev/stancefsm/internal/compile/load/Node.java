package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A YAML or JSON value, with aliases and merge keys already expanded. Immutable. */
public sealed interface Node {
  Position position();

  /** Returns the value of one of the format's keys, or null if this is no map or lacks it. */
  default @Nullable Node under(String key) {
    for (Entry entry : this instanceof Mapping map ? map.entries() : List.<Entry>of()) {
      if (Keys.is(entry, key)) {
        return entry.value();
      }
    }
    return null;
  }

  /** Nothing after a colon or a dash, or a bare {@code ~} or {@code null}. */
  record Empty(Position position) implements Node {}

  /**
   * A value as it was spelt, whatever YAML would make of it.
   *
   * @param text the value, without the file's own quotes and escapes
   * @param position its first character in the file, which is the quote if it has one
   * @param end the offset just past its last character in the file
   */
  record Scalar(String text, Position position, int end) implements Node {
    /** Every part of an expression asks for its place, so a longer search would be quadratic. */
    private static final int LONGEST_SEARCH = 2000;

    /** Makes a value that stands in no file, such as one given in code. */
    public static Scalar of(String sourceName, String text) {
      return new Scalar(text, new Source(sourceName, text).at(0), text.length());
    }

    /** Finds where a character of the text stands in the file, past quotes, escapes and folds. */
    public Position positionOf(int index) {
      String raw = position.source().text();
      int at = position.offset();
      boolean quoted = raw.startsWith("'", at) || raw.startsWith("\"", at);
      if (end - at == text.length()) {
        return position.source().at(at + index);
      } else if (quoted && end - at == text.length() + 2) {
        return position.source().at(at + 1 + index);
      } else if (index > LONGEST_SEARCH) {
        return position;
      }
      at += quoted || raw.startsWith("|", at) || raw.startsWith(">", at) ? 1 : 0;
      for (int i = 0; i <= index && i < text.length(); i++) {
        if (!Character.isWhitespace(text.charAt(i))) {
          while (at < end && raw.charAt(at) != text.charAt(i)) {
            at++;
          }
          if (at >= end) {
            return position;
          }
          at += i < index ? 1 : 0;
        }
      }
      return position.source().at(at);
    }
  }

  /** A list. */
  record Sequence(List<Node> items, Position position) implements Node {}

  /** Keys and their values, in file order. No two keys are spelt the same. */
  record Mapping(List<Entry> entries, Position position) implements Node {}

  /** One key of a {@link Mapping}. */
  record Entry(Scalar key, Node value) {}
}
