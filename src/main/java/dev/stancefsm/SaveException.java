package dev.stancefsm;

/**
 * A save or a snapshot is cut short, damaged, newer or another machine's. Nothing has been changed.
 */
public final class SaveException extends IllegalArgumentException {
  SaveException(String message) {
    super(message);
  }
}
