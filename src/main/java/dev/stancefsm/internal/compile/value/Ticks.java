package dev.stancefsm.internal.compile.value;

/** Seconds to whole ticks. */
public final class Ticks {
  /** A length that never ends. Adding a tick count to it cannot overflow. */
  public static final long FOREVER = 1L << 62;

  private static final double SNAP = 0.001;

  private Ticks() {}

  /** Returns seconds in ticks, made whole if nearly so, so that a float's error costs no tick. */
  public static double snap(double seconds, int tickRate) {
    double ticks = seconds * tickRate;
    double whole = Rounding.nearest(ticks);
    return Math.abs(ticks - whole) <= SNAP ? whole : ticks;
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
