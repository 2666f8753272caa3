package dev.stancefsm.internal.compile.text;

import org.jspecify.annotations.Nullable;

/** Where a state stands while a definition is expanded. Compared by identity. */
public final class StatePath {
  private final @Nullable StatePath parent;
  private final String name;
  private final Position position;
  private final int level;

  /** Makes the path of the root, whose keys start at a place. */
  public StatePath(Position position) {
    this(null, "", position);
  }

  private StatePath(@Nullable StatePath parent, String name, Position position) {
    this.parent = parent;
    this.name = name;
    this.position = position;
    this.level = parent == null ? 0 : parent.level + 1;
  }

  public StatePath child(String name, Position position) {
    return new StatePath(this, name, position);
  }

  public String name() {
    return name;
  }

  /** Returns where the state's name is written. */
  public Position position() {
    return position;
  }

  /** Returns how many states enclose this one, counting the root. */
  public int level() {
    return level;
  }

  public @Nullable StatePath parent() {
    return parent;
  }

  @Override
  public String toString() {
    return parent == null || parent.level == 0 ? name : parent + "." + name;
  }
}
