package dev.stancefsm.internal.document;

/**
 * One change of a file's data. A value is a {@code String}, or a {@code List} or an ordered {@code
 * Map} of values. Keys that are missing on the way to a new value are made.
 */
public sealed interface Edit {
  /** An index past the end of any list or map. */
  int LAST = Integer.MAX_VALUE;

  /** The value of a key that has nothing after its colon. */
  Object NOTHING = new Object();

  /** Gives a key or an item a value. */
  record Set(KeyPath path, Object value) implements Edit {}

  /** Adds an item to a list, before the one that has an index. */
  record Insert(KeyPath list, int index, Object value) implements Edit {}

  /** Removes a key or an item. Comments on the lines above it stay. */
  record Remove(KeyPath path) implements Edit {}

  /** Moves a key to a map or an item to a list, with its comments, before what has an index now. */
  record Move(KeyPath path, KeyPath into, int index) implements Edit {}

  /** Changes a key, and nothing that refers to it. */
  record Rename(KeyPath path, String key) implements Edit {}
}
