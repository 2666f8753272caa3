package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.run.Executable;

/**
 * A handle for a trigger, from {@link Definition#trigger}. Immutable. It works on every definition
 * that has the name; on a reloaded one that has lost it, sending does nothing.
 */
public final class Trigger extends Handle {
  Trigger(Executable executable, String name) {
    super(executable, Cell.Kind.TRIGGER, name);
  }
}
