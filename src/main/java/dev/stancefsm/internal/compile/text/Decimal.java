package dev.stancefsm.internal.compile.text;

import java.math.BigDecimal;

/**
 * Reads a number as the nearest double on every platform. TeaVM's {@code Double.parseDouble} is
 * sometimes one bit out, which would be enough to part a browser from its server.
 */
public final class Decimal {
  /** This many digits, and the power of ten that they are divided by, are exact as doubles. */
  private static final int EXACT_DIGITS = 15;

  private Decimal() {}

  /** Reads digits, perhaps with a sign, a point and an exponent. */
  public static double read(String text) {
    double digits = 0;
    double divisor = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '.' && divisor == 0) {
        divisor = 1;
      } else if (c >= '0' && c <= '9' && i < EXACT_DIGITS) {
        digits = digits * 10 + (c - '0');
        divisor *= 10;
      } else {
        return corrected(Double.parseDouble(text), text);
      }
    }
    return divisor == 0 ? digits : digits / divisor;
  }

  private static double corrected(double guess, String text) {
    // A vast exponent would take BigDecimal all its memory.
    if (!Double.isFinite(guess) || (guess == 0 && text.matches(".*[eE].?\\d{4,}"))) {
      return guess;
    }
    BigDecimal exact = new BigDecimal(text);
    BigDecimal error = exact.subtract(new BigDecimal(guess));
    long bits = Double.doubleToLongBits(guess);
    double other = Double.longBitsToDouble(bits + (long) error.signum() * exact.signum());
    if (Double.isInfinite(other)) {
      return guess;
    }
    int order = exact.subtract(new BigDecimal(other)).abs().compareTo(error.abs());
    return order < 0 || (order == 0 && (bits & 1) == 1) ? other : guess;
  }
}
