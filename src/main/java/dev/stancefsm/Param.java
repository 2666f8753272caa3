package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.run.Executable;

/**
 * A handle for a param that is a number or a boolean, from {@link Definition#param}. Immutable. It
 * works on every definition that has the name; on a reloaded one that has lost it, it reads as 0 or
 * false and setting does nothing.
 */
public final class Param extends Handle {
  Param(Executable executable, String name) {
    super(executable, Cell.Kind.PARAM, name);
  }
}
