package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.run.Executable;

/**
 * A handle for a timer, from {@link Definition#timer}. Immutable. It works on every definition that
 * has the name; on a reloaded one that has lost it, it is not running.
 */
public final class Timer extends Handle {
  Timer(Executable executable, String name) {
    super(executable, Cell.Kind.TIMER, name);
  }
}
