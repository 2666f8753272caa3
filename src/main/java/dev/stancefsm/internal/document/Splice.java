package dev.stancefsm.internal.document;

import java.util.Comparator;
import java.util.List;

/** Text to put in place of the characters between two offsets. */
public record Splice(int start, int end, String text) {
  static Splice insert(int at, String text) {
    return new Splice(at, at, text);
  }

  static Splice delete(int start, int end) {
    return new Splice(start, end, "");
  }

  /** Returns the shortest splice that turns one text into another. */
  public static Splice between(String old, String now) {
    int start = 0;
    int end = 0;
    int shorter = Math.min(old.length(), now.length());
    while (start < shorter && old.charAt(start) == now.charAt(start)) {
      start++;
    }
    start -= isInsidePair(old, start) || isInsidePair(now, start) ? 1 : 0;
    while (end < shorter - start
        && old.charAt(old.length() - end - 1) == now.charAt(now.length() - end - 1)) {
      end++;
    }
    end -= end > 0 && isInsidePair(old, old.length() - end) ? 1 : 0;
    return new Splice(start, old.length() - end, now.substring(start, now.length() - end));
  }

  /** An editor counts a CRLF or a surrogate pair as one thing. */
  private static boolean isInsidePair(String text, int at) {
    return at > 0
        && (text.startsWith("\r\n", at - 1) || Character.isHighSurrogate(text.charAt(at - 1)));
  }

  /** Applies splices that do not overlap, and whose offsets are all those of the old text. */
  public static String apply(String text, List<Splice> splices) {
    StringBuilder result = new StringBuilder();
    int at = 0;
    for (Splice splice :
        splices.stream()
            .sorted(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end))
            .toList()) {
      result.append(text, at, Math.max(at, splice.start)).append(splice.text);
      at = Math.max(at, splice.end);
    }
    return result.append(text, at, text.length()).toString();
  }
}
