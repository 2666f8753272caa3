package dev.stancefsm.internal.compile.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The decoded text of one file. Lines end in LF, CRLF or CR. Compared by identity. */
public final class Source {
  private final String name;
  private final String text;

  /** The offset of each line's first character, ascending; never empty. */
  private final int[] lineStarts;

  /** The files whose {@code extends} name this one. Expansion fills this in. */
  private final Set<Source> variants = new HashSet<>();

  private boolean sorted;

  public Source(String name, String text) {
    this.name = name;
    this.text = text;
    int[] starts = new int[64];
    int lines = 1;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
        if (lines == starts.length) {
          starts = Arrays.copyOf(starts, lines * 2);
        }
        starts[lines++] = i + 1;
      }
    }
    this.lineStarts = Arrays.copyOf(starts, lines);
  }

  public String name() {
    return name;
  }

  /** Returns the name without its folders, whichever system's they are. */
  public String fileName() {
    return name.replaceFirst("(?s).*[/\\\\]", "");
  }

  public String text() {
    return text;
  }

  /** Returns whether this is JSON whose keys a tool seems to have sorted. Reading finds out. */
  public boolean isSorted() {
    return sorted;
  }

  public void markSorted() {
    sorted = true;
  }

  public void addVariant(Source variant) {
    variants.add(variant);
  }

  /** Returns whether a file, or a state in it, extends this one, perhaps through others. */
  boolean isBaseOf(Source variant) {
    Set<Source> seen = new HashSet<>(variants);
    List<Source> found = new ArrayList<>(variants);
    for (int i = 0; i < found.size(); i++) {
      for (Source next : found.get(i).variants) {
        if (seen.add(next)) {
          found.add(next);
        }
      }
    }
    return seen.contains(variant);
  }

  public Position at(int offset) {
    return new Position(this, Math.max(0, Math.min(offset, text.length())), null);
  }

  public int lineCount() {
    return lineStarts.length;
  }

  /** Returns the line, from 1, that holds an offset. */
  public int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  public int lineStart(int line) {
    return lineStarts[line - 1];
  }

  /** Returns the offset just past a line's text, before its line ending. */
  public int lineEnd(int line) {
    int end = line < lineStarts.length ? lineStarts[line] : text.length();
    while (end > lineStart(line)
        && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
      end--;
    }
    return end;
  }

  public String line(int line) {
    return text.substring(lineStart(line), lineEnd(line));
  }
}
