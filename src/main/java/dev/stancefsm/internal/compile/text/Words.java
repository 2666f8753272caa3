package dev.stancefsm.internal.compile.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Spells names, numbers and lists for people, the same way in every locale and on every JVM. */
public final class Words {
  private static final int LONGEST_QUOTE = 120;
  private static final int LONGEST_LIST = 16;

  private Words() {}

  /** Quotes a user's text for a message, shortened if it is long. */
  public static String quote(String text) {
    return "'"
        + plain(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "'";
  }

  /**
   * Escapes whatever could start a new line or steer a terminal, so that a user's text stays text.
   */
  public static String plain(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean steers = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      if (c == '\n') {
        out.append("\\n");
      } else if (steers || Character.isISOControl(c)) {
        out.append("\\u").append(Integer.toHexString(0x10000 + c).substring(1));
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  /** Returns the fewest digits that read back as the same number: {@code 12}, {@code 0.1}. */
  public static String number(double value) {
    if (Double.isNaN(value) || Double.isInfinite(value)) {
      return Double.toString(value);
    }
    if (value == Math.rint(value) && Math.abs(value) < 1e15) {
      return Long.toString((long) value);
    }
    BigDecimal exact = new BigDecimal(value);
    for (int digits = 1; ; digits++) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (Decimal.read(rounded.toString()) == value) {
        return rounded.toString().replace("E+", "e").replace('E', 'e');
      }
    }
  }

  /** Returns a count with its noun: "1 tick", "6 ticks". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Joins words with commas, leaving out the end of a long list. */
  public static String list(Iterable<String> words) {
    List<String> shown = new ArrayList<>();
    for (String word : words) {
      if (shown.size() == LONGEST_LIST) {
        shown.add("...");
        break;
      }
      shown.add(plain(word.length() > LONGEST_QUOTE ? quote(word) : word));
    }
    return shown.isEmpty() ? "none" : String.join(", ", shown);
  }
}
