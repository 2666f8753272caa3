package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.run.Executable;

/**
 * A handle for a var, from {@link Definition#variable}. Immutable. It works on every definition
 * that has the name; on a reloaded one that has lost it, it reads as 0 or false and writing does
 * nothing.
 */
public final class Var extends Handle {
  Var(Executable executable, String name) {
    super(executable, Cell.Kind.VAR, name);
  }
}
