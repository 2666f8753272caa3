package dev.stancefsm.internal.compile.text;

import java.util.List;
import java.util.Locale;

/** What may stand as a name in an expression. */
public final class Names {
  public static final String RULE =
      "Use letters, digits and underscores, start with a letter, and avoid the words and, or, not, true and false.";

  private static final List<String> KEYWORDS = List.of("and", "or", "not", "true", "false");

  private Names() {}

  public static boolean isStart(int codePoint) {
    return codePoint == '_' || Character.isLetter(codePoint);
  }

  public static boolean isPart(int codePoint) {
    int type = Character.getType(codePoint);
    return isStart(codePoint)
        || Character.isDigit(codePoint)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  public static boolean isKeyword(String word) {
    return KEYWORDS.contains(word.toLowerCase(Locale.ROOT));
  }

  public static boolean isName(String word) {
    return !word.contains(".") && isPath(word);
  }

  /** Returns whether text is one name, or names joined by dots. */
  public static boolean isPath(String text) {
    return !text.isEmpty() && endOfPath(text, 0) == text.length() && !isKeyword(text);
  }

  /** Returns the index just past the dotted name that starts at {@code from}, if one does. */
  public static int endOfPath(String text, int from) {
    return from < text.length() && isStart(text.codePointAt(from)) ? endOfWord(text, from) : from;
  }

  /** Does the same, also for the own name of a state that starts with a digit: {@code 5LP.hits}. */
  public static int endOfReference(String text, int from) {
    int end = endOfWord(text, from);
    if (end == from || isStart(text.codePointAt(from))) {
      return end;
    }
    String word = text.substring(from, end);
    int dot = word.lastIndexOf('.');
    return dot > 0 && isStart(word.codePointAt(dot + 1)) && !isNumber(word) ? end : from;
  }

  /** Returns whether an expression can spell a declared name. */
  public static boolean isReference(String text) {
    return !text.isEmpty() && endOfReference(text, 0) == text.length() && !isKeyword(text);
  }

  /** Returns whether a word reads as a number, with any unit or keyword that touches it. */
  public static boolean isNumber(String word) {
    return word.matches("(?i)\\d++(\\.e|\\.?+\\d*+(e\\d++)?)(s|ms|ticks?|if|else|and|or)?");
  }

  /** Returns the index just past letters, digits and the dots between them. */
  public static int endOfWord(String text, int from) {
    int end = from;
    while (end < text.length()) {
      int c = text.codePointAt(end);
      if (!isPart(c)
          && !(c == '.'
              && end > from
              && end + 1 < text.length()
              && isPart(text.codePointAt(end + 1)))) {
        break;
      }
      end += Character.charCount(c);
    }
    return end;
  }
}
