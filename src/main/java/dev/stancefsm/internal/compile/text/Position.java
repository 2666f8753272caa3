package dev.stancefsm.internal.compile.text;

import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place in a file, as an offset into {@link Source#text()}.
 *
 * @param use the copy of a template, or of a file as a state, that this is in; null outside any
 */
public record Position(Source source, int offset, @Nullable Use use) {
  private static final int EXCERPT_RADIUS = 100;

  /** Returns the same place in a copy. */
  public Position in(Use copy) {
    return new Position(source, offset, copy);
  }

  /** Returns the place as it is in the file, which is equal for all its copies. */
  public Position written() {
    return use == null ? this : new Position(source, offset, null);
  }

  /** Returns another place in the same file and copy. */
  public Position at(int other) {
    return new Position(source, Math.max(0, Math.min(other, source.text().length())), use);
  }

  /** Returns what brought this place into the machine: its use, or else its file. */
  public Object giver() {
    return use == null ? source : use;
  }

  public String file() {
    return source.name();
  }

  public int line() {
    return source.lineOf(offset);
  }

  public int column() {
    return source.text().codePointCount(source.lineStart(line()), offset) + 1;
  }

  /**
   * Returns the name or number that starts here, or else the one character, short of a line end.
   */
  public Span wordSpan() {
    String text = source.text();
    int last = Math.min(source.lineEnd(line()), offset + EXCERPT_RADIUS);
    int end = offset;
    while (end < last && Names.isPart(text.codePointAt(end))) {
      end = text.offsetByCodePoints(end, 1);
    }
    return new Span(this, end == offset && end < last ? text.offsetByCodePoints(end, 1) : end);
  }

  /** Makes a problem that points here. */
  public Problem problem(Code code, String message, String remedy) {
    int line = line();
    int from = Math.max(source.lineStart(line), offset - EXCERPT_RADIUS);
    int to = Math.max(from, Math.min(source.lineEnd(line), offset + EXCERPT_RADIUS));
    String excerpt = source.text().substring(from, to);
    return new Problem(code, file(), line, column(), excerpt, offset - from, message, remedy);
  }

  // Written out, as in Span and Link: linking a record's own would load 100 classes on a first
  // load.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Position that
        && source == that.source
        && offset == that.offset
        && use == that.use;
  }

  @Override
  public int hashCode() {
    return (31 * source.hashCode() + offset) * 31 + Objects.hashCode(use);
  }

  @Override
  public String toString() {
    return file() + ":" + line() + ":" + column();
  }
}
