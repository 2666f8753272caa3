package dev.stancefsm.internal.compile.value;

/**
 * Rounding numbers from fractions, just as a JVM makes them. In a browser, TeaVM's {@code
 * Math.rint} rounds halves up, and a cast of what does not fit wraps round or throws.
 */
public final class Rounding {
  /** From here on, a double has no room for a fraction. */
  private static final double NO_FRACTIONS = 0x1p52;

  private Rounding() {}

  /** Returns the nearest whole number, and the even one of two that are as near. */
  public static double nearest(double number) {
    if (number > 0 && number < NO_FRACTIONS) {
      return (number + NO_FRACTIONS) - NO_FRACTIONS;
    }
    return number < 0 && number > -NO_FRACTIONS ? -nearest(-number) : number;
  }

  /** Drops the fraction. What does not fit gives the nearest long that does, and NaN gives 0. */
  public static long toLong(double number) {
    if (Math.abs(number) < 0x1p63) {
      return (long) number;
    }
    return number > 0 ? Long.MAX_VALUE : number < 0 ? Long.MIN_VALUE : 0;
  }

  /** As {@link #toLong}, for an int. */
  public static int toInt(double number) {
    return (int) Math.max(Integer.MIN_VALUE, Math.min(toLong(number), Integer.MAX_VALUE));
  }
}
