package dev.stancefsm.problem;

import java.util.Collections;

/**
 * One thing that is wrong with a file. Immutable.
 *
 * @param code the stable kind of the problem
 * @param file the file's name, as it was given to the loader
 * @param line the line, from 1
 * @param column the column in characters, from 1
 * @param sourceLine the text of that line, cut to the part around the column if it is very long
 * @param caret the index in {@code sourceLine} at which the problem lies
 * @param message what is wrong; the wording may change between versions
 * @param remedy how to mend it
 */
public record Problem(
    Code code,
    String file,
    int line,
    int column,
    String sourceLine,
    int caret,
    String message,
    String remedy) {

  /** Returns the severity of this problem's code. */
  public Severity severity() {
    return code.severity();
  }

  /** Returns whether this problem stops the file from loading. */
  public boolean isError() {
    return severity() == Severity.ERROR;
  }

  /** Returns {@code file:line:column: error: message [code]}, with no control characters. */
  public String headline() {
    String kind = isError() ? "error" : "warning";
    return visible(
        file + ":" + line + ":" + column + ": " + kind + ": " + message + " [" + code.id() + "]");
  }

  /** Returns four lines: the headline, the source line, a caret and the remedy. */
  @Override
  public String toString() {
    int indent = sourceLine.codePointCount(0, Math.max(0, Math.min(caret, sourceLine.length())));
    return headline()
        + "\n    "
        + visible(sourceLine)
        + "\n    "
        + String.join("", Collections.nCopies(indent, " "))
        + "^\n    "
        + visible(remedy);
  }

  /** Swaps one character for one, so that the caret stays in its place. */
  private static String visible(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int type = Character.getType(c);
      boolean hidden =
          type == Character.CONTROL
              || type == Character.FORMAT
              || type == Character.LINE_SEPARATOR
              || type == Character.PARAGRAPH_SEPARATOR;
      out.append(c == '\t' ? ' ' : hidden ? '\uFFFD' : c);
    }
    return out.toString();
  }
}
