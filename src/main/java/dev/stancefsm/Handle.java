package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import org.jspecify.annotations.Nullable;

/** A name that has been looked up once. Immutable; it keeps no definition alive. */
abstract class Handle {
  /** The index of a name that a later version of its machine no longer has. */
  static final int GONE = -1;

  private final Cell.Kind kind;
  private final String name;
  private final String machine;
  private final Object identity;
  private final int index;

  Handle(Executable executable, Cell.Kind kind, String name) {
    this.kind = kind;
    this.name = name;
    this.machine = executable.model().name();
    this.identity = executable.identity();
    this.index = executable.directory().find(kind, name);
    if (index < 0) {
      throw UnknownName.part(executable, kind, name);
    }
  }

  /** Returns the name in the file. */
  public String name() {
    return name;
  }

  final int in(Instance instance) {
    Executable executable = instance.executable();
    return executable.identity() == identity
        ? index
        : find(instance, kind, name, executable.model().name().equals(machine));
  }

  /** Looks a name up. An edit that removes a name must not crash the game that still uses it. */
  static int find(Instance instance, Cell.Kind kind, String name, boolean wasKnown) {
    int found = instance.executable().directory().find(kind, name);
    if (found < 0 && !wasKnown && !instance.retired().had(kind, name)) {
      throw UnknownName.part(instance.executable(), kind, name);
    }
    return found;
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
