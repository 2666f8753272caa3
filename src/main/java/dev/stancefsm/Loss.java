package dev.stancefsm;

/**
 * Something of a machine's state that an edited definition has no place for.
 *
 * @param kind what it was
 * @param name its name, or the old path of the state that it belonged to
 * @param message a sentence for a log
 */
public record Loss(Kind kind, String name, String message) {
  /** What can be lost. */
  public enum Kind {
    /** An active state. */
    STATE,
    /** A var's value. */
    VAR,
    /** A running timer. */
    TIMER,
    /** A trigger that was waiting for the next tick. */
    TRIGGER,
    /** The length that an {@code after} had come to. */
    WAIT,
    /** The child that a state would have resumed. */
    HISTORY,
    /** The sibling that a state would have gone back to. */
    PREVIOUS
  }

  @Override
  public String toString() {
    return message;
  }
}
