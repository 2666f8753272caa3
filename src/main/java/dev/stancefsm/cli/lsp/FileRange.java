package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.text.Source;
import java.util.Comparator;
import org.eclipse.lsp4j.Range;

/**
 * A part of a file that is equal however often the file is read. Its range counts as the protocol
 * does: lines from 0, and columns in UTF-16 units, as Java's offsets are.
 *
 * @param file the file's {@linkplain Workspace#identity identity}
 */
record FileRange(String file, int start, int end, Range range) implements Comparable<FileRange> {
  static FileRange of(String file, Source source, int start, int end) {
    return new FileRange(file, start, end, range(source, start, end));
  }

  static Range range(Source source, int start, int end) {
    return new Range(position(source, start), position(source, end));
  }

  static org.eclipse.lsp4j.Position position(Source source, int offset) {
    int line = source.lineOf(offset);
    return new org.eclipse.lsp4j.Position(
        line - 1, Math.min(offset, source.lineEnd(line)) - source.lineStart(line));
  }

  /** A place past the end of a line or of the file means that end. */
  static int offset(Source source, org.eclipse.lsp4j.Position at) {
    if (at.getLine() >= source.lineCount()) {
      return source.text().length();
    }
    int line = Math.max(0, at.getLine()) + 1;
    return source.lineStart(line)
        + Math.max(0, Math.min(at.getCharacter(), source.lineEnd(line) - source.lineStart(line)));
  }

  static boolean shareALine(Range one, Range other) {
    return one.getStart().getLine() <= other.getEnd().getLine()
        && one.getEnd().getLine() >= other.getStart().getLine();
  }

  boolean holds(String other, int offset) {
    return file.equals(other) && start <= offset && offset <= end;
  }

  @Override
  public int compareTo(FileRange other) {
    return Comparator.comparing(FileRange::file)
        .thenComparingInt(FileRange::start)
        .thenComparingInt(FileRange::end)
        .compare(this, other);
  }
}
