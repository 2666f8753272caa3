package dev.stancefsm.internal.run.save;

/** Text that is not a save, or not one that this machine can open. */
public final class BadSave extends RuntimeException {
  BadSave(String message) {
    super(message);
  }
}
