package dev.stancefsm.examples.platformer.physics;

/** A block with upright sides, a level underside and a top that may slope. */
public record Solid(double left, double right, double bottom, double topLeft, double topRight) {
  public static Solid box(double left, double right, double bottom, double top) {
    return new Solid(left, right, bottom, top, top);
  }

  /** Returns the height of the top at x, or at the nearer end if x is off the block. */
  public double topAt(double x) {
    return topLeft + rise() * (Math.max(left, Math.min(right, x)) - left);
  }

  /** Returns the height at which a box that spans from..to rests on this block. */
  public double topUnder(double from, double to) {
    return topAt(rise() > 0 ? to : from);
  }

  /** Returns the slope in degrees under such a box; none where it balances on the high corner. */
  public double angleUnder(double from, double to) {
    boolean onCorner = rise() > 0 ? to >= right : from <= left;
    return onCorner ? 0 : Math.toDegrees(StrictMath.atan(rise()));
  }

  boolean spans(double from, double to) {
    return to > left + Terrain.TOUCH && from < right - Terrain.TOUCH;
  }

  boolean overlaps(double from, double to, double low, double high) {
    return spans(from, to)
        && high > bottom + Terrain.TOUCH
        && low < topUnder(from, to) - Terrain.TOUCH;
  }

  private double rise() {
    return (topRight - topLeft) / (right - left);
  }
}
