package dev.stancefsm.examples.platformer.physics;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The solids of a level, and the questions that bodies and sensors ask of them. */
public final class Terrain {
  /** Things this close touch without overlapping, whatever rounding did. */
  public static final double TOUCH = 1e-6;

  private static final double RAY_STEP = 0.2;

  private final List<Solid> withoutGate;
  private final List<Solid> withGate;
  private boolean gateShut = true;

  public Terrain(List<Solid> fixed, Solid gate) {
    withoutGate = List.copyOf(fixed);
    withGate = new ArrayList<>(fixed);
    withGate.add(gate);
  }

  public void shutGate(boolean shut) {
    gateShut = shut;
  }

  public List<Solid> solids() {
    return gateShut ? withGate : withoutGate;
  }

  /** Returns the highest solid under from..to whose top is not above y, if there is one. */
  public @Nullable Solid floor(double from, double to, double y) {
    Solid best = null;
    for (Solid solid : solids()) {
      if (solid.spans(from, to)
          && solid.topUnder(from, to) <= y + TOUCH
          && (best == null || solid.topUnder(from, to) > best.topUnder(from, to))) {
        best = solid;
      }
    }
    return best;
  }

  /** Returns the height of that floor. */
  public double floorHeight(double from, double to, double y) {
    Solid floor = floor(from, to, y);
    return floor == null ? Double.NEGATIVE_INFINITY : floor.topUnder(from, to);
  }

  /** Returns the height of the lowest underside above y. */
  public double ceilingHeight(double from, double to, double y) {
    double lowest = Double.POSITIVE_INFINITY;
    for (Solid solid : solids()) {
      if (solid.spans(from, to) && solid.bottom() > y) {
        lowest = Math.min(lowest, solid.bottom());
      }
    }
    return lowest;
  }

  public boolean isSolid(double x, double y) {
    for (Solid solid : solids()) {
      if (x >= solid.left() && x <= solid.right() && y > solid.bottom() && y < solid.topAt(x)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the fraction of a line that is clear of solids, counted from its start. */
  public double clearFraction(double x, double y, double toX, double toY) {
    int steps = 1 + (int) (StrictMath.hypot(toX - x, toY - y) / RAY_STEP);
    for (int i = 1; i <= steps; i++) {
      if (isSolid(x + (toX - x) * i / steps, y + (toY - y) * i / steps)) {
        return (i - 1.0) / steps;
      }
    }
    return 1;
  }
}
