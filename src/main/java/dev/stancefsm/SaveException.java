package dev.stancefsm;

import dev.stancefsm.internal.run.save.BadSave;

/**
 * A save or a snapshot is cut short, damaged, newer or another machine's. Nothing has been changed.
 */
public final class SaveException extends IllegalArgumentException {
  SaveException(BadSave cause) {
    super(cause.getMessage());
  }
}
