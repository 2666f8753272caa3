package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;

/**
 * Finds lines that are indented with something other than spaces. Their depth is not what it seems,
 * so they are refused wherever depth matters: everywhere but in brackets, text and comments.
 */
final class Indentation {
  private static final int MAX_REPORTED = 20;

  private final Source source;
  private final Problems problems;

  /** The first line that has been neither checked nor excused. */
  private int line = 1;

  private int faults;

  Indentation(Source source, Problems problems) {
    this.source = source;
    this.problems = problems;
  }

  boolean isFaulty() {
    return faults > 0;
  }

  /** Passes over the lines that start up to an offset. */
  void excuse(int offset) {
    while (line <= source.lineCount() && source.lineStart(line) <= offset) {
      line++;
    }
  }

  /** Checks the lines that start up to an offset. */
  void check(int offset) {
    checkBlock(offset, Integer.MAX_VALUE);
  }

  /** Checks the lines of a text block, in which anything may follow {@code margin} spaces. */
  void checkBlock(int offset, int margin) {
    for (; line <= source.lineCount() && source.lineStart(line) <= offset; line++) {
      checkLine(margin);
    }
  }

  private void checkLine(int margin) {
    String text = source.text();
    int start = source.lineStart(line);
    int odd = -1;
    int at = start;
    for (; at < text.length() && Characters.isBlank(text, at); at++) {
      char c = text.charAt(at);
      odd = odd < 0 && c != ' ' && !Characters.isZeroWidth(c) ? at : odd;
    }
    if (odd < 0
        || odd - start >= margin
        || at >= source.lineEnd(line)
        || text.charAt(at) == '#'
        || faults++ >= MAX_REPORTED) {
      return;
    }
    char c = text.charAt(odd);
    String what =
        c == '\t'
            ? "a tab"
            : (c == 0xA0 ? "a no-break space (" : "a special space (") + Characters.code(c) + ")";
    problems.add(
        Code.BAD_CHARACTER,
        source.at(odd),
        "this line is indented with " + what + ", so its depth is unclear",
        c == '\t'
            ? "Indent with spaces: have the editor turn each tab into spaces."
            : "Retype the indentation with ordinary spaces; these come from pasting web pages.");
  }
}
