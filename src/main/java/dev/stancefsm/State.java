package dev.stancefsm;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.Wiring;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A handle for a state or a layer, from {@link Definition#state}. Immutable, and equal to another
 * with the same path. On a reloaded definition it follows a move or a rename by {@code formerly};
 * if the state is gone, it is not active. A state that has moved has a new path, so a listener that
 * must outlive such an edit compares {@link #name()}.
 */
public final class State {
  private final OldState old;
  private final String file;
  private final Object identity;
  private final int id;
  private final List<String> tags;
  private final String description;

  State(Executable executable, StateDef state) {
    this.old = OldState.of(executable.model(), state);
    this.file = executable.model().origin().file();
    this.identity = executable.identity();
    this.id = state.id();
    this.tags = state.traits().tags();
    this.description = state.traits().description();
  }

  /** Returns the state's own name, such as {@code Fall}. */
  public String name() {
    return old.name();
  }

  /** Returns the dotted path, such as {@code Air.Fall}. */
  public String path() {
    return old.path();
  }

  /** Returns the state's own tags, as they were when this handle was made. */
  public List<String> tags() {
    return tags;
  }

  /** Returns the state's {@code description}, or empty text. */
  public String description() {
    return description;
  }

  @Nullable StateDef in(Executable executable) {
    return executable.identity() == identity
        ? executable.model().states().get(id)
        : executable.nameIndex().successor(old);
  }

  /** Returns null if the state has been edited away, and refuses a machine that never had it. */
  @Nullable StateDef in(Wiring machine) {
    StateDef state = in(machine.executable());
    if (state != null) {
      return state;
    } else if (!machine.model().origin().file().equals(file)
        && !machine.retired().hadState(path())) {
      throw UnknownName.state(machine.executable(), path());
    }
    return machine.retired().state(path());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof State state && path().equals(state.path());
  }

  @Override
  public int hashCode() {
    return path().hashCode();
  }

  @Override
  public String toString() {
    return Words.plain(path());
  }
}
