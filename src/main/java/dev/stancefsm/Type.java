package dev.stancefsm;

/** The type of an argument that a definition passes to the game. */
public enum Type {
  /** Read with {@link Args#bool}. */
  BOOLEAN,
  /** Read with {@link Args#number}, {@link Args#asFloat} or {@link Args#asInt}. */
  NUMBER,
  /** Read with {@link Args#text}. */
  TEXT
}
