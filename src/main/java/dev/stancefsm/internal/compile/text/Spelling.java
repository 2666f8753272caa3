package dev.stancefsm.internal.compile.text;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the word that was probably meant. */
public final class Spelling {
  private static final int LONGEST = 100;

  private Spelling() {}

  /**
   * Returns "Did you mean ...?" if a known word is close to the written one, or else a fallback.
   */
  public static String suggest(String written, Iterable<String> known, String otherwise) {
    String nearest = nearest(written, known);
    return nearest == null ? otherwise : Remedy.didYouMean(nearest).text();
  }

  /** Returns the first of the closest known words, or null if none is close. Ignores case. */
  public static @Nullable String nearest(String written, Iterable<String> known) {
    if (written.length() > LONGEST) {
      return null;
    }
    String word = written.toLowerCase(Locale.ROOT);
    int bound = Math.min(3, Math.max(1, word.length() / 3)) + 1;
    String best = null;
    for (String candidate : known) {
      if (Math.abs(candidate.length() - word.length()) < bound && !candidate.equals(written)) {
        int distance = distance(word, candidate.toLowerCase(Locale.ROOT));
        if (distance < bound
            && distance < Math.max(word.length(), candidate.length())
            && startsAlike(written, candidate)) {
          bound = distance;
          best = candidate;
        }
      }
    }
    return best;
  }

  /** A shared ending does not make two paths close: 'Crush.Hit' is no slip for 'Slash.Hit'. */
  private static boolean startsAlike(String written, String known) {
    String start = written.substring(0, Math.max(0, written.lastIndexOf('.')));
    String other = known.substring(0, Math.max(0, known.lastIndexOf('.')));
    return start.isEmpty()
        || other.isEmpty()
        || start.equals(other)
        || nearest(start, List.of(other)) != null;
  }

  /**
   * Counts the letters to add, drop, change or swap with a neighbour to turn one word into another.
   */
  public static int distance(String a, String b) {
    int[] older = new int[b.length() + 1];
    int[] old = new int[b.length() + 1];
    int[] row = new int[b.length() + 1];
    for (int j = 0; j <= b.length(); j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int[] spare = older;
      older = old;
      old = row;
      row = spare;
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int change = old[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(change, Math.min(old[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], older[j - 2] + 1);
        }
      }
    }
    return row[b.length()];
  }
}
