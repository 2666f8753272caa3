package dev.stancefsm.internal.compile.text;

import org.jspecify.annotations.Nullable;

/** A stretch of a file: from its first character to the offset just past its last. */
public record Span(Position start, int end) {
  /** Returns the stretch as it is in the file, which is equal for all its copies. */
  public Span written() {
    return new Span(start.written(), end);
  }

  public String text() {
    return start.source().text().substring(start.offset(), end);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Span that && start.equals(that.start) && end == that.end;
  }

  @Override
  public int hashCode() {
    return 31 * start.hashCode() + end;
  }
}
