package dev.stancefsm.internal.compile.model;

/** The rules by which a machine plays. Only the replay of an old recording has a choice. */
public enum Semantics {
  CURRENT,
  /**
   * Those under which recordings of formats 1 and 2 were made. No transition is prompted or acts
   * once, a final state guards nothing, {@code previous} can loop, and a state's pause holds up
   * only the state and its age: nothing freezes, and no edge is kept.
   */
  OLD_RECORDING
}
