package dev.stancefsm.internal.compile.text;

/** A stretch of a file: from its first character to the offset just past its last. */
public record Span(Position start, int end) {
  /** Returns the stretch as it is in the file, which is equal for all its copies. */
  public Span written() {
    return new Span(start.written(), end);
  }

  public String text() {
    return start.source().text().substring(start.offset(), end);
  }
}
