package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Wiring;
import org.jspecify.annotations.Nullable;

/** A name that has been looked up once. Immutable; it keeps no definition alive. */
abstract class Handle {
  /** The index of a name that a later version of its machine no longer has. */
  static final int GONE = -1;

  private final Cell.Kind kind;
  private final String name;

  /**
   * Another load of this file is a version of the same machine. One with the same name need not be.
   */
  private final String file;

  private final Object identity;
  private final int index;

  Handle(Executable executable, Cell.Kind kind, String name) {
    this.kind = kind;
    this.name = name;
    this.file = executable.model().origin().file();
    this.identity = executable.identity();
    this.index = executable.nameIndex().find(kind, name);
    if (index < 0) {
      throw UnknownName.part(executable, kind, name);
    }
    executable.noteAsked(kind, name);
  }

  /** Returns the name in the file. */
  public String name() {
    return name;
  }

  /** Returns the index among its kind, or {@link #GONE}. */
  final int in(Wiring machine) {
    return in(machine, kind);
  }

  final int in(Wiring machine, Cell.Kind as) {
    return isOf(machine)
        ? index
        : find(machine, as, name, machine.model().origin().file().equals(file));
  }

  final boolean isOf(Wiring machine) {
    return machine.executable().identity() == identity;
  }

  final Cell.Kind kind() {
    return kind;
  }

  static int find(Wiring machine, Cell.Kind kind, String name) {
    int index = find(machine, kind, name, false);
    machine.executable().noteAsked(kind, name);
    return index;
  }

  /** An edit that removes a name must not crash the game that still uses it. */
  private static int find(Wiring machine, Cell.Kind kind, String name, boolean wasKnown) {
    Cell cell = machine.retired().cell(machine.executable(), kind, name);
    if (cell == null && !wasKnown && !machine.retired().had(kind, name)) {
      throw UnknownName.part(machine.executable(), kind, name);
    }
    return cell == null ? GONE : cell.index();
  }

  /**
   * Returns the cell of a var or a param that is read or written as a type. Returns null if an edit
   * has removed it or changed its type.
   */
  static @Nullable Cell typed(Wiring machine, Cell.Kind kind, int index, Cell.Type type) {
    Cell cell = index == GONE ? null : machine.executable().layout().cell(kind, index);
    if (cell == null || cell.type() == type) {
      return cell;
    } else if (machine.retired().had(kind, cell.name(), type)) {
      return null;
    }
    throw new IllegalArgumentException(
        kind.noun
            + " "
            + Words.quote(cell.name())
            + " is "
            + (cell.type() == Cell.Type.WORD && kind == Cell.Kind.VALUE
                ? "text"
                : phrase(cell.type()))
            + ", not "
            + phrase(type));
  }

  private static String phrase(Cell.Type type) {
    return type == Cell.Type.NUMBER
        ? "a number"
        : type == Cell.Type.WORD ? "one of a list of words" : "true or false";
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Handle handle && kind == handle.kind && name.equals(handle.name);
  }

  @Override
  public final int hashCode() {
    return name.hashCode();
  }

  @Override
  public final String toString() {
    return name;
  }
}
