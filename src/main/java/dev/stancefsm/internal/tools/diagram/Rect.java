package dev.stancefsm.internal.tools.diagram;

/** A rectangle, from its top left corner. */
record Rect(double x, double y, double width, double height) {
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
