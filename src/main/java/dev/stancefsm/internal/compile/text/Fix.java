package dev.stancefsm.internal.compile.text;

import java.util.List;

/** A change that may mend a problem, as data for an editor. */
public sealed interface Fix {
  /**
   * Writes a word in place of the one at the problem that is most like it.
   *
   * @param likely whether it is probably what was meant, and not one of several choices
   */
  record Replace(String word, boolean likely) implements Fix {}

  /** Declares a name under one of some keys, such as {@code states} or {@code vars}. */
  record Declare(String name, List<String> keys) implements Fix {}

  /** Gives a trigger a field. */
  record AddField(String trigger, String field) implements Fix {}
}
