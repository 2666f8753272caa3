package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.tools.diagram.Placement.Rect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sets the boxes of a chart without arrows in rows, in file order. Linear, and needs no library.
 */
final class ShelfLayout {
  private static final double GAP = 12;

  /** Relative to the parent at first, then to the root. */
  private final Map<String, Rect> boxes = new HashMap<>();

  private ShelfLayout() {}

  static Placement place(Chart chart) {
    ShelfLayout layout = new ShelfLayout();
    layout.boxes.put(chart.root().id(), layout.pack(chart.root()));
    Placement placement = new Placement(chart, layout.boxes, List.of());
    layout.shift(chart.root(), placement);
    return placement;
  }

  private Rect pack(Box box) {
    if (!box.isGroup()) {
      return Measures.of(box);
    }
    List<Rect> sizes = box.children().stream().map(this::pack).toList();
    double area = sizes.stream().mapToDouble(s -> (s.width() + GAP) * (s.height() + GAP)).sum();
    double shelf = Math.sqrt(area) * 1.7;
    double x = Measures.PAD;
    double y = Measures.HEADER;
    double right = 0;
    double bottom = 0;
    for (int i = 0; i < sizes.size(); i++) {
      if (x > Measures.PAD && x + sizes.get(i).width() > shelf) {
        x = Measures.PAD;
        y = bottom + GAP;
      }
      Rect placed = sizes.get(i).at(x, y);
      boxes.put(box.children().get(i).id(), placed);
      x = placed.right() + GAP;
      right = Math.max(right, placed.right());
      bottom = Math.max(bottom, placed.bottom());
    }
    return new Rect(
        0, 0, Math.max(right + Measures.PAD, Measures.headerWidth(box)), bottom + Measures.PAD);
  }

  private void shift(Box parent, Placement placement) {
    Rect origin = placement.of(parent);
    for (Box child : parent.children()) {
      Rect inside = placement.of(child);
      boxes.put(child.id(), inside.at(origin.x() + inside.x(), origin.y() + inside.y()));
      shift(child, placement);
    }
  }
}
