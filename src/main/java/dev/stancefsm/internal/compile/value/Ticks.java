package dev.stancefsm.internal.compile.value;

/** Seconds to ticks, and ticks to the finer units of a clock that has a time scale. */
public final class Ticks {
  /** A length that never ends. Adding a tick count to it cannot overflow. */
  public static final long FOREVER = 1L << 62;

  /**
   * A scaled clock counts this many to a tick, so that hundredths, thirds and sixteenths are whole.
   */
  public static final long UNIT = 3_603_600;

  /** The greatest time scale, and the most ticks that a clock gains in one. */
  private static final long MAX_SCALE = 1L << 31;

  private static final double SNAP = 0.001;

  private Ticks() {}

  /** Returns seconds in ticks, made whole if nearly so, so that a float's error costs no tick. */
  public static double snap(double seconds, int tickRate) {
    double ticks = seconds * tickRate;
    double whole = Rounding.nearest(ticks);
    return Math.abs(ticks - whole) <= SNAP ? whole : Rounding.nearest(ticks * UNIT) / UNIT;
  }

  /** Returns what a number counts for as a time scale. */
  public static double asScale(double number) {
    return number > 0 ? Math.min(number, (double) MAX_SCALE) : 0;
  }

  /** Returns what a clock gains, from what its parent's gains and its own scale. */
  public static long scaled(long gain, double scale) {
    return Math.min(Rounding.toLong(Rounding.nearest(gain * scale)), MAX_SCALE * UNIT);
  }

  /** Returns whole ticks in a clock's units. */
  public static long inUnits(long ticks, long unit) {
    return ticks >= FOREVER / 2 / unit ? FOREVER : ticks * unit;
  }

  /** Returns the ticks that a timer or wait lasts: rounded up, and at least {@code least}. */
  public static long length(double seconds, int tickRate, int least) {
    long ticks = Rounding.toLong(Math.ceil(snap(seconds, tickRate)));
    return isForever(ticks) ? FOREVER : Math.max(ticks, least);
  }

  /** Returns whether a length is {@link #FOREVER}, less any number of ticks a game can play. */
  public static boolean isForever(long ticks) {
    return ticks >= FOREVER / 2;
  }
}
