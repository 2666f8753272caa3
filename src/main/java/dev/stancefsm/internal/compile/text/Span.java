package dev.stancefsm.internal.compile.text;

/** A stretch of a file: from its first character to the offset just past its last. */
public record Span(Position start, int end) {
  public String text() {
    return start.source().text().substring(start.offset(), end);
  }
}
