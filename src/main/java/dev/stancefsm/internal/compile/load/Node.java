package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A YAML or JSON value, with aliases and merge keys already expanded. Immutable. */
public sealed interface Node {
  Position position();

  /** Returns where it is written. A list or map ends with its last value, before any bracket. */
  Span span();

  /** Returns a value's items. One value counts as a list of one, and nothing as an empty list. */
  static List<Node> itemsOf(@Nullable Node node) {
    if (node == null || node instanceof Empty) {
      return List.of();
    }
    return node instanceof Sequence sequence ? sequence.items() : List.of(node);
  }

  /** Returns a map's keys with their values, and none for anything else. */
  static List<Entry> entriesOf(@Nullable Node node) {
    return node instanceof Mapping mapping ? mapping.entries() : List.of();
  }

  /** Returns whether two are the very same node. */
  @SuppressWarnings("ReferenceEquality") // Comparing by value would walk both trees.
  static boolean same(Node one, @Nullable Node other) {
    return one == other;
  }

  /** Returns a copy in which every position carries a use. */
  Node in(Use use);

  /** An alias or a base can supply the last value from elsewhere, and then it tells nothing. */
  // Not private: ProGuard would open it to the package only, which an interface does not allow.
  static Span through(Position start, Node last) {
    Span end = last.span();
    boolean follows = end.start().source() == start.source() && end.end() > start.offset();
    return follows ? new Span(start, end.end()) : start.wordSpan();
  }

  /** Returns the value of one of the format's keys, or null if this is no map or lacks it. */
  default @Nullable Node under(String key) {
    for (Entry entry : entriesOf(this)) {
      if (entry.is(key)) {
        return entry.value();
      }
    }
    return null;
  }

  /** Nothing after a colon or a dash, or a bare {@code ~} or {@code null}. */
  record Empty(Position position) implements Node {
    @Override
    public Empty in(Use use) {
      return new Empty(position.in(use));
    }

    @Override
    public Span span() {
      return new Span(position, position.offset());
    }
  }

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

    @Override
    public Scalar in(Use use) {
      return new Scalar(text, position.in(use), end);
    }

    @Override
    public Span span() {
      return new Span(position, end);
    }

    /** Finds where a stretch of the text stands in the file; the whole value if that is unknown. */
    public Span span(int from, int to) {
      Position start = positionOf(from);
      int last = positionOf(Math.max(from, to - 1)).offset();
      boolean found = last >= start.offset() + (to - 1 - from) && last < end;
      return new Span(start, found ? last + 1 : Math.max(end, start.offset()));
    }

    /** Finds where a character of the text stands in the file, past quotes, escapes and folds. */
    public Position positionOf(int index) {
      String raw = position.source().text();
      int at = position.offset();
      boolean quoted = raw.startsWith("'", at) || raw.startsWith("\"", at);
      if (end - at == text.length()) {
        return position.at(at + index);
      } else if (quoted && end - at == text.length() + 2) {
        return position.at(at + 1 + index);
      } else if (index > LONGEST_SEARCH) {
        return position;
      }
      boolean escapes = raw.startsWith("\"", at);
      if (raw.startsWith("|", at) || raw.startsWith(">", at)) {
        at = position.source().lineEnd(position.line());
      }
      at += quoted ? 1 : 0;
      for (int i = 0; i <= index && i < text.length(); i++) {
        if (!Character.isWhitespace(text.charAt(i))) {
          while (at < end && !spells(raw, at, escapes, text.charAt(i))) {
            at += width(raw, at, escapes);
          }
          if (at >= end) {
            return position;
          }
          boolean half = Character.isHighSurrogate(text.charAt(i)) && raw.startsWith("\\U", at);
          at += i < index && !half ? width(raw, at, escapes) : 0;
        }
      }
      return position.at(at);
    }

    /** An escape is taken for the character that is looked for, unless it is of a gap. */
    private static boolean spells(String raw, int at, boolean escapes, char wanted) {
      return width(raw, at, escapes) == 1
          ? raw.charAt(at) == wanted
          : "ntr \r\n".indexOf(raw.charAt(at + 1)) < 0;
    }

    private static int width(String raw, int at, boolean escapes) {
      if (!escapes || raw.charAt(at) != '\\') {
        return 1;
      }
      return switch (raw.charAt(at + 1)) {
        case 'x' -> 4;
        case 'u' -> 6;
        case 'U' -> 10;
        default -> 2;
      };
    }
  }

  /** A list. */
  record Sequence(List<Node> items, Position position) implements Node {
    @Override
    public Sequence in(Use use) {
      List<Node> copies = new ArrayList<>();
      for (Node item : items) {
        copies.add(item.in(use));
      }
      return new Sequence(List.copyOf(copies), position.in(use));
    }

    @Override
    public Span span() {
      return items.isEmpty() ? position.wordSpan() : through(position, items.get(items.size() - 1));
    }
  }

  /** Keys and their values, in file order. No two keys are spelt the same. */
  record Mapping(List<Entry> entries, Position position) implements Node {
    @Override
    public Mapping in(Use use) {
      List<Entry> copies = new ArrayList<>();
      for (Entry entry : entries) {
        copies.add(new Entry(entry.key().in(use), entry.value().in(use)));
      }
      return new Mapping(List.copyOf(copies), position.in(use));
    }

    /** Returns whether a key is spelt just so, as the user's own names must be. */
    public boolean has(String name) {
      return entries.stream().anyMatch(entry -> entry.key().text().equals(name));
    }

    /** Returns this without some of the format's keys. */
    public Mapping without(List<String> keywords) {
      List<Entry> kept = new ArrayList<>();
      for (Entry entry : entries) {
        if (!keywords.contains(entry.keyword())) {
          kept.add(entry);
        }
      }
      return new Mapping(List.copyOf(kept), position);
    }

    /** Returns the same keys with a value for each, or this if none is new. */
    public Mapping withValues(List<Node> values) {
      List<Entry> replaced = new ArrayList<>();
      boolean changed = false;
      for (int i = 0; i < entries.size(); i++) {
        changed |= !same(values.get(i), entries.get(i).value());
        replaced.add(new Entry(entries.get(i).key(), values.get(i)));
      }
      return changed ? new Mapping(List.copyOf(replaced), position) : this;
    }

    @Override
    public Span span() {
      return entries.isEmpty()
          ? position.wordSpan()
          : through(position, entries.get(entries.size() - 1).value());
    }
  }

  /** One key of a {@link Mapping}. */
  record Entry(Scalar key, Node value) {
    /** Returns the key in lower case, since the format's own keys may be written in any. */
    public String keyword() {
      return key.text().toLowerCase(Locale.ROOT);
    }

    public boolean is(String keyword) {
      return keyword().equals(keyword);
    }
  }
}
