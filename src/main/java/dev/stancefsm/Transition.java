package dev.stancefsm;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One transition of a definition, as listeners and explanations describe it. Immutable. */
public final class Transition {
  private final TransitionDef definition;
  private final String condition;
  private final String key;

  Transition(TransitionDef definition) {
    this.definition = definition;
    this.condition = ExprText.guard(definition);
    this.key = definition.position() + " " + ExprText.heading(definition);
  }

  /** Returns the path of the state that lists it; empty for an any-state transition. */
  public String source() {
    return definition.source().path();
  }

  /** Returns what its {@code to} says: no name, one, or several for a switcher. */
  public List<String> targets() {
    return definition.written();
  }

  /** Returns what it waits for, such as {@code after 0.5s and not held}; empty if nothing. */
  public String condition() {
    return condition;
  }

  /** Returns its {@code description}, or empty text. */
  public String description() {
    return definition.description();
  }

  /** Returns the file that it is written in. */
  public String file() {
    return definition.position().file();
  }

  /** Returns its line in that file, from 1. */
  public int line() {
    return definition.position().line();
  }

  /** Equal to another that says the same at the same place, as after loading its file again. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Transition transition && key.equals(transition.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  @Override
  public String toString() {
    return Words.plain(ExprText.heading(definition));
  }
}
