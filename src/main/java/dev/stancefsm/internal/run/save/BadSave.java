package dev.stancefsm.internal.run.save;

/** Text or bytes that are not a save or a snapshot, or not one that this machine can open. */
public final class BadSave extends RuntimeException {
  BadSave(String message) {
    super(message);
  }
}
