package dev.stancefsm;

/**
 * Turns the uneven time between rendered frames into whole ticks. One serves a whole game. Nothing
 * here allocates. Not thread-safe.
 */
public final class FixedStep {
  private static final double DEFAULT_CATCH_UP = 0.25;

  /** A frame's length often arrives as a float, whose error must not put a tick off. */
  private static final double TOLERANCE = 1e-6;

  private final int tickRate;
  private final double mostTicks;

  /** Time that has passed and is not yet ticked, in ticks: from just under 0 to just under 1. */
  private double owed;

  /** Makes a clock that catches up 0.25 s at most in one frame. */
  public FixedStep(int tickRate) {
    this(tickRate, DEFAULT_CATCH_UP);
  }

  /**
   * Makes a clock with its own bound on catching up. Time beyond it is dropped, so that one stall
   * does not cause the next. The bound is never less than one tick.
   */
  public FixedStep(int tickRate, double maxCatchUpSeconds) {
    if (tickRate < 1 || !(maxCatchUpSeconds > 0)) {
      throw new IllegalArgumentException(
          "the tick rate and the bound must be above 0, not "
              + tickRate
              + " and "
              + maxCatchUpSeconds);
    }
    this.tickRate = tickRate;
    this.mostTicks = Math.min(Math.max(1, maxCatchUpSeconds * tickRate), Integer.MAX_VALUE - 1);
  }

  /**
   * Adds a frame's time, and returns how many ticks are now due, perhaps none.
   *
   * @throws IllegalArgumentException if the time is negative or NaN
   */
  public int advance(double frameSeconds) {
    if (!(frameSeconds >= 0)) {
      throw new IllegalArgumentException("a frame cannot last " + frameSeconds + " seconds");
    }
    double ticks = Math.min(frameSeconds * tickRate, mostTicks);
    double whole = Math.rint(ticks);
    owed += Math.abs(ticks - whole) <= TOLERANCE * whole ? whole : ticks;
    int due = (int) (owed + TOLERANCE);
    owed -= due;
    return due;
  }

  /** Returns how far time has gone into the next tick, from 0 to below 1, for interpolation. */
  public double fraction() {
    return Math.max(0, owed);
  }

  /** Returns the length of one tick in seconds. */
  public double tickSeconds() {
    return 1.0 / tickRate;
  }

  /** Drops the time that is not yet ticked. */
  public void reset() {
    owed = 0;
  }
}
