package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.tools.diagram.Chart.Arrow;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Where everything in a chart goes, measured from the corner of its root.
 *
 * @param boxes by id
 */
public record Placement(Chart chart, Map<String, Rect> boxes, List<Route> routes) {
  public record Point(double x, double y) {}

  /** A rectangle, from its top left corner. */
  public record Rect(double x, double y, double width, double height) {
    Rect at(double left, double top) {
      return new Rect(left, top, width, height);
    }

    boolean overlaps(Rect other) {
      return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    double right() {
      return x + width;
    }

    double bottom() {
      return y + height;
    }
  }

  /** An arrow's corners from tail to head, and the place of its label if it has rows. */
  record Route(Arrow arrow, List<Point> points, Rect label) {
    boolean crosses(Rect area) {
      for (int i = 1; i < points.size(); i++) {
        Point a = points.get(i - 1);
        Point b = points.get(i);
        Rect stretch =
            new Rect(
                Math.min(a.x(), b.x()),
                Math.min(a.y(), b.y()),
                Math.abs(a.x() - b.x()),
                Math.abs(a.y() - b.y()));
        if (stretch.overlaps(area)) {
          return true;
        }
      }
      return false;
    }
  }

  /** Returns the place of the title and marks of a box that has children. */
  Rect title(Box group) {
    Rect at = of(group);
    return new Rect(
        at.x() + Measures.PAD, at.y() + 8, Measures.headerWidth(group) - 2 * Measures.PAD - 4, 20);
  }

  Rect of(Box box) {
    return Objects.requireNonNull(boxes.get(box.id()));
  }
}
