package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.tools.diagram.Chart.TextRow;
import dev.stancefsm.internal.tools.diagram.Placement.Rect;
import java.util.List;

/** The measures that layout and drawing must agree on, in pixels. */
final class Measures {
  static final double TITLE_FONT = 15;
  static final double ROW_FONT = 13;
  static final double MARK_FONT = 11;
  static final double LINE = 16;
  static final double PAD = 14;
  static final double HEADER = 36;
  static final double LABEL_PAD = 3;

  /** How wide a row may grow before it wraps: on an arrow, and inside a box. */
  static final double ON_ARROW = 125;

  static final double IN_BOX = 230;

  private static final double BOLD = 1.08;
  private static final double DOT = 12;

  private Measures() {}

  static double titleWidth(Box box) {
    return box.kind() == Box.Kind.STATE
        ? Captions.width(box.title(), TITLE_FONT) * BOLD
        : Captions.width(box.title(), ROW_FONT);
  }

  static double marksWidth(Box box) {
    return Captions.width(box.marks(), MARK_FONT);
  }

  /** Returns the least width of a box that has children. */
  static double headerWidth(Box box) {
    return titleWidth(box) + marksWidth(box) + 3 * PAD;
  }

  /** Returns the height of a childless box's title and marks. */
  static double headHeight(Box box) {
    return box.kind() != Box.Kind.STATE ? 26 : box.marks().isEmpty() ? 36 : 48;
  }

  /** Returns the size of a childless box. */
  static Rect of(Box box) {
    if (box.kind() == Box.Kind.START) {
      return new Rect(0, 0, DOT, DOT);
    }
    Rect rows = of(box.rows(), IN_BOX);
    double widest = Math.max(Math.max(titleWidth(box), marksWidth(box)), rows.width());
    return new Rect(
        0,
        0,
        Math.ceil(Math.max(widest + 2 * PAD, 76)),
        headHeight(box) + (box.rows().isEmpty() ? 0 : rows.height() + 2 * LABEL_PAD));
  }

  /** Returns the size of rows set one below another. */
  static Rect of(List<TextRow> rows, double most) {
    double width = 0;
    double height = 0;
    for (TextRow row : rows) {
      for (String line : Captions.wrap(row.text(), ROW_FONT, most)) {
        width = Math.max(width, indent(row) + Captions.width(line, ROW_FONT));
        height += LINE;
      }
    }
    return new Rect(0, 0, Math.ceil(width) + 2 * LABEL_PAD, height + 2 * LABEL_PAD);
  }

  /** Returns the room that a row's priority badge takes. */
  static double indent(TextRow row) {
    return row.priority() == 0 ? 0 : 12 + 6 * Integer.toString(row.priority()).length();
  }
}
