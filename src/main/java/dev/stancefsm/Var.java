package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.RetiredNames;
import dev.stancefsm.internal.run.Wiring;

/**
 * A handle for a var, or for a value, condition or field that can only be read, from {@link
 * Definition#variable}. Immutable. It works on every definition that has the name; on a reloaded
 * one that has lost it, it reads as 0 or false and writing does nothing.
 */
public final class Var extends Handle {
  private static final Cell.Kind[] KINDS = {Cell.Kind.VAR, Cell.Kind.VALUE, Cell.Kind.FIELD};

  Var(Executable executable, String name) {
    super(executable, kindOf(executable, executable.retired(), name), name);
  }

  /** Returns what this names for a machine, since an edit may turn a var into a value. */
  Cell.Kind kindIn(Wiring machine) {
    return isOf(machine) ? kind() : kindOf(machine.executable(), machine.retired(), name());
  }

  /** Returns what a name is, or else what it was. One that is unknown counts as a var. */
  static Cell.Kind kindOf(Executable executable, RetiredNames retired, String name) {
    // To look for an old name allocates, if it has a dot.
    for (Cell.Kind kind : KINDS) {
      if (executable.layout().named(kind, name) != null) {
        return kind;
      }
    }
    for (Cell.Kind kind : KINDS) {
      if (retired.cell(executable, kind, name) != null) {
        return kind;
      }
    }
    for (Cell.Kind kind : KINDS) {
      if (retired.had(kind, name)) {
        return kind;
      }
    }
    return Cell.Kind.VAR;
  }
}
