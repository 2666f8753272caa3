package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import org.jspecify.annotations.Nullable;

/**
 * A state by name alone, as a handle or a save knows it.
 *
 * @param parent null at the top level
 * @param unique whether no other state of its machine had its name, so that it can be followed if
 *     it moves
 */
public record OldState(@Nullable OldState parent, String name, String path, boolean unique) {
  /** Names a state other than the root. */
  public static OldState of(Model machine, StateDef state) {
    return under(
        unlessRoot(machine, state.parent()), state.name(), machine.index().isUnique(state.name()));
  }

  public static @Nullable OldState unlessRoot(Model machine, StateDef state) {
    return state.isRoot() ? null : of(machine, state);
  }

  public static OldState under(@Nullable OldState parent, String name, boolean unique) {
    return new OldState(parent, name, parent == null ? name : parent.path() + "." + name, unique);
  }

  public int depth() {
    return parent == null ? 1 : parent.depth() + 1;
  }
}
