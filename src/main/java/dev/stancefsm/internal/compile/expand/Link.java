package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.text.Span;
import org.jspecify.annotations.Nullable;

/**
 * One name in an {@code extends}, and what it stands for; or a name that is written again, and the
 * one in a base that it is laid over.
 *
 * @param target the template's name where it is declared, or the empty start of the file
 */
public record Link(Span name, Span target) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Link that && name.equals(that.name) && target.equals(that.target);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + target.hashCode();
  }
}
