package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import org.jspecify.annotations.Nullable;

/**
 * The size of a file and all that it extends, with aliases and templates counted as often as they
 * are used. Later stages walk the expanded tree, so this is what bounds their time, memory and
 * stack.
 */
public final class Budget {
  static final int NODES = 1_200_000;
  static final int CHARACTERS = 2 * Limits.FILE_BYTES;

  /** Each level of states is two levels of nesting, and a scenario file adds a few. */
  static final int LEVELS = 200;

  /** Equal scalars share one string, as most of a large file is the same few words. */
  private final @Nullable String[] recent = new String[1024];

  private long nodes;
  private long characters;
  private long fileCharacters;

  /** What has been counted so far, apart from whole files. */
  record Spent(long nodes, long characters) {}

  Spent spent() {
    return new Spent(nodes, characters);
  }

  void rewind(Spent before) {
    nodes = before.nodes();
    characters = before.characters();
  }

  /** Starts to count another tree that is made from the same files. */
  public void restart() {
    rewind(new Spent(0, 0));
  }

  /** Counts one key or value that stands {@code level} lists and maps deep. */
  void spend(Position at, int level, int length) throws Refusal {
    nodes++;
    characters += length;
    if (level > LEVELS) {
      throw new Refusal(
          Code.LIMIT,
          at,
          "lists and maps are nested more than " + LEVELS + " levels deep",
          "Flatten it: states may be nested " + Limits.STATE_LEVELS + " levels deep.");
    }
    if (nodes > NODES) {
      throw tooMuch(at, NODES + " keys and values");
    }
    if (characters > CHARACTERS) {
      throw tooMuch(at, CHARACTERS + " characters");
    }
  }

  /** Counts a scalar, and makes its node. */
  Node.Scalar scalar(String text, Position at, int end, int level) throws Refusal {
    spend(at, level, text.length());
    int slot = text.hashCode() & (recent.length - 1);
    String known = recent[slot];
    String shared = known != null && known.equals(text) ? known : text;
    recent[slot] = shared;
    return new Node.Scalar(shared, at, end);
  }

  /** Counts a whole tree once more; any excess is reported at {@code at}. */
  public void spend(Position at, int level, Node node) throws Refusal {
    spend(at, level, node instanceof Node.Scalar scalar ? scalar.text().length() : 0);
    if (node instanceof Node.Sequence sequence) {
      for (Node item : sequence.items()) {
        spend(at, level + 1, item);
      }
    } else if (node instanceof Node.Mapping mapping) {
      for (Node.Entry entry : mapping.entries()) {
        spend(at, level + 1, entry.key());
        spend(at, level + 1, entry.value());
      }
    }
  }

  /** Counts a file's whole text, which is kept for messages, comments and all. */
  public void spend(Position at, Source file) throws Refusal {
    fileCharacters += file.text().length();
    if (fileCharacters > CHARACTERS) {
      throw tooMuch(at, CHARACTERS + " characters");
    }
  }

  private static Refusal tooMuch(Position at, String limit) {
    return new Refusal(
        Code.LIMIT,
        at,
        "there are more than "
            + limit
            + ", counting every use of an alias or a template and every extended file",
        "Split it into smaller files.");
  }
}
