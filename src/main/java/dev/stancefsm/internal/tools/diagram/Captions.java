package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.text.Words;
import java.util.ArrayList;
import java.util.List;

/** Makes a user's text fit a diagram, and measures it without asking the machine for fonts. */
final class Captions {
  private static final int LONGEST = 240;

  /** Helvetica's advances, which Arial and Liberation Sans share, for ' ' to '~', in 1/1000 em. */
  private static final int[] ADVANCES = {
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584
  };

  private Captions() {}

  /** Returns the text on one line, cut if it is very long, with only characters that XML has. */
  static String of(String text) {
    StringBuilder out = new StringBuilder();
    Words.plain(text)
        .codePoints()
        .limit(LONGEST + 1)
        .map(c -> (c >= 0xD800 && c <= 0xDFFF) || c == 0xFFFE || c == 0xFFFF ? 0xFFFD : c)
        .forEach(out::appendCodePoint);
    return out.codePointCount(0, out.length()) > LONGEST
        ? out.substring(0, out.offsetByCodePoints(0, LONGEST)) + "..."
        : out.toString();
  }

  /** Returns the width at a font size: exact for ASCII, and on the generous side otherwise. */
  static double width(String text, double size) {
    return text.codePoints().map(Captions::advance).sum() * size / 1000;
  }

  /** Breaks text at spaces into lines of about equal width, none much wider than {@code most}. */
  static List<String> wrap(String text, double size, double most) {
    double whole = width(text, size);
    double aim = Math.min(most, whole / Math.ceil(whole / most) * 1.25);
    List<String> lines = new ArrayList<>();
    int from = 0;
    int fits = 0;
    while (fits < text.length()) {
      int space = text.indexOf(' ', fits + 1);
      int next = space < 0 ? text.length() : space;
      if (fits > from && width(text.substring(from, next), size) > aim) {
        lines.add(text.substring(from, fits));
        from = fits + 1;
      }
      fits = next;
    }
    lines.add(text.substring(from));
    return lines;
  }

  private static int advance(int c) {
    if (c >= ' ' && c <= '~') {
      return ADVANCES[c - ' '];
    } else if (c < 0x900) {
      return Character.isUpperCase(c) ? 900 : 680;
    }
    return c < 0x10000 && (c < 0x2600 || c > 0x2BFF) ? 1020 : 1300;
  }
}
