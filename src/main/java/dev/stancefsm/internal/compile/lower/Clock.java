package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.value.Ticks;

/**
 * A count of time that ages and deadlines refer to. A pause is a tick in which it does not advance.
 *
 * @param unit what it gains in a tick at full speed: 1, unless a time scale applies to it
 */
public record Clock(int slot, long unit) {
  /** The tick count. */
  public static final Clock STEADY = new Clock(Layout.TICK, 1);

  /**
   * No age counts further. A clock that reaches twice this is set back to it, and so cannot
   * overflow.
   */
  public static final long FAR = 1L << 59;

  public boolean isSteady() {
    return slot == Layout.TICK;
  }

  /** Returns a length on this clock in ticks, which may be infinite. */
  public double inTicks(long length) {
    return Ticks.isForever(length) ? Double.POSITIVE_INFINITY : (double) length / unit;
  }

  /** Returns how many ticks a length on this clock has begun, or {@link Ticks#FOREVER}. */
  public long roundedUp(long length) {
    return Ticks.isForever(length) ? Ticks.FOREVER : (length + unit - 1) / unit;
  }
}
