package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.tools.diagram.Chart.Arrow;
import dev.stancefsm.internal.tools.diagram.Chart.TextRow;
import dev.stancefsm.internal.tools.diagram.Placement.Point;
import dev.stancefsm.internal.tools.diagram.Placement.Rect;
import dev.stancefsm.internal.tools.diagram.Placement.Route;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a placed chart as SVG. */
final class Svg {
  /**
   * It paints its own background, so it is legible on any page. It has no custom properties, which
   * image tools other than browsers tend to ignore.
   */
  private static final String STYLE =
      """
      .stance text { font-family: Helvetica, Arial, 'Liberation Sans', sans-serif; font-size: 13px; fill: #27303f; }
      .stance .name { font-size: 15px; font-weight: bold; }
      .stance .marks { font-size: 11px; fill: #5d6879; }
      .stance .shape { fill: #e9effc; stroke: #5271b8; stroke-width: 1.3; }
      .stance .group > .shape { fill: #7d93c4; fill-opacity: 0.07; stroke: #93a3c4; }
      .stance .root > .shape { fill: #ffffff; fill-opacity: 1; stroke: #d5dae3; }
      .stance .layer > .shape { stroke-dasharray: 8 4; }
      .stance .instant > .shape { stroke-dasharray: 4 3; }
      .stance .ring, .stance .rule { fill: none; stroke: #5271b8; stroke-width: 0.8; }
      .stance .mark > .shape { fill: #fdf4e0; stroke: #b58a2e; }
      .stance .mark > .rule { stroke: #b58a2e; }
      .stance .start > .shape, .stance .head { fill: #667185; stroke: none; }
      .stance .line { fill: none; stroke: #7d8798; stroke-width: 1.2; }
      .stance .choice .line { stroke-dasharray: 5 3; }
      .stance .plate { fill: #ffffff; stroke: #d5dae3; stroke-width: 0.8; }
      .stance .badge { fill: #5271b8; }
      .stance .priority { font-size: 10px; font-weight: bold; fill: #ffffff; }
      @media (prefers-color-scheme: dark) {
        .stance text { fill: #dde3ee; }
        .stance .marks { fill: #9ca8bc; }
        .stance .shape { fill: #222d45; stroke: #6f8fd8; }
        .stance .group > .shape { stroke: #4b5a78; }
        .stance .root > .shape, .stance .plate { fill: #12161e; stroke: #343d4e; }
        .stance .mark > .shape { fill: #352c18; }
        .stance .start > .shape, .stance .head { fill: #97a2b5; }
      }
      """;

  private static final double CORNER = 8;
  private static final double HEAD_LENGTH = 8;
  private static final double HEAD_HALF_WIDTH = 3.6;

  private final Placement placement;
  private final StringBuilder out = new StringBuilder();

  private Svg(Placement placement) {
    this.placement = placement;
  }

  static String write(Placement placement) {
    return new Svg(placement).document();
  }

  private String document() {
    Box root = placement.chart().root();
    double width = Math.ceil(placement.of(root).right()) + 2;
    double height = Math.ceil(placement.of(root).bottom()) + 2;
    put("<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"stance\" role=\"img\"");
    put(" width=\"@\" height=\"@\" viewBox=\"-1 -1 @ @\"", width, height, width, height);
    put(" aria-label=\"The states of @\">\n", root.title());
    out.append("<style>\n").append(STYLE).append("</style>\n");
    box(root);
    placement.routes().forEach(this::arrow);
    // Labels come last, so that no line is drawn over one.
    placement.routes().forEach(this::label);
    return out.append("</svg>\n").toString();
  }

  private void box(Box box) {
    Rect at = placement.of(box);
    put("<g class=\"@\">", classes(box));
    if (box.kind() == Box.Kind.STATE) {
      tooltip(about(box.state()));
    }
    shape(box, at);
    String titleClass = box.kind() == Box.Kind.STATE ? "name" : "title";
    double title = Measures.titleWidth(box);
    double marks = Measures.marksWidth(box);
    if (box.isGroup()) {
      text(titleClass, box.title(), at.x() + Measures.PAD, at.y() + 23, title);
      text("marks", box.marks(), at.x() + Measures.PAD + title + 8, at.y() + 23, marks);
    } else {
      double middle = at.x() + at.width() / 2;
      double baseline = at.y() + (box.kind() == Box.Kind.STATE ? 23 : 17.5);
      text(titleClass, box.title(), middle - title / 2, baseline, title);
      text("marks", box.marks(), middle - marks / 2, baseline + 14, marks);
    }
    if (!box.rows().isEmpty()) {
      double top = at.y() + Measures.headHeight(box);
      put("<path class=\"rule\" d=\"M@ @H@\"/>", at.x(), top, at.right());
      rows(box.rows(), at.x() + Measures.PAD, top + Measures.LABEL_PAD, Measures.IN_BOX);
    }
    put("</g>\n");
    box.children().forEach(this::box);
  }

  private void shape(Box box, Rect at) {
    switch (box.kind()) {
      case SWITCHER -> {
        double half = at.height() / 2;
        put(
            "<path class=\"shape\" d=\"M@ @l6 @H@l6 @l-6 @H@z\"/>",
            at.x(),
            at.y() + half,
            -half,
            at.right() - 6,
            half,
            half,
            at.x() + 6);
      }
      case START, ANY, STUB -> rect("shape", at, at.height() / 2);
      case STATE, RULES -> rect("shape", at, CORNER);
    }
    if (box.isFinal()) {
      rect("ring", new Rect(at.x() + 3, at.y() + 3, at.width() - 6, at.height() - 6), CORNER - 3);
    }
  }

  static String classes(Box box) {
    if (box.kind() != Box.Kind.STATE) {
      return box.kind() == Box.Kind.START ? "start" : "mark";
    }
    return "state"
        + (box.isGroup() ? " group" : "")
        + (box.isFolded() ? " folded" : "")
        + (box.state().isRoot() ? " root" : "")
        + (box.isLayer() ? " layer" : "")
        + (box.isInstant() ? " instant" : "")
        + (box.isFinal() ? " final" : "");
  }

  private void arrow(Route route) {
    Arrow arrow = route.arrow();
    List<Point> points = route.points();
    put("<g class=\"@\">", arrow.from().kind() == Box.Kind.SWITCHER ? "arrow choice" : "arrow");
    put("<path class=\"line\" d=\"M@ @", points.get(0).x(), points.get(0).y());
    for (int i = 1; i < points.size() - 1; i++) {
      Point corner = points.get(i);
      Point in = toward(corner, points.get(i - 1), CORNER);
      Point on = toward(corner, points.get(i + 1), CORNER);
      put("L@ @Q@ @ @ @", in.x(), in.y(), corner.x(), corner.y(), on.x(), on.y());
    }
    Point tip = points.get(points.size() - 1);
    Point last = points.get(points.size() - 2);
    Point end = toward(tip, last, HEAD_LENGTH / 2);
    put("L@ @\"/>", end.x(), end.y());

    double length = Math.max(distance(tip, last), 0.001);
    double dx = (last.x() - tip.x()) / length;
    double dy = (last.y() - tip.y()) / length;
    put(
        "<path class=\"head\" d=\"M@ @l@ @l@ @z\"/></g>\n",
        tip.x(),
        tip.y(),
        dx * HEAD_LENGTH - dy * HEAD_HALF_WIDTH,
        dy * HEAD_LENGTH + dx * HEAD_HALF_WIDTH,
        2 * dy * HEAD_HALF_WIDTH,
        -2 * dx * HEAD_HALF_WIDTH);
  }

  /** Returns the point so far from one towards another, but never past half way. */
  private static Point toward(Point from, Point to, double far) {
    double share = Math.min(0.5, far / distance(from, to));
    return new Point(
        from.x() + (to.x() - from.x()) * share, from.y() + (to.y() - from.y()) * share);
  }

  private static double distance(Point a, Point b) {
    return StrictMath.hypot(a.x() - b.x(), a.y() - b.y());
  }

  private void label(Route route) {
    if (!route.arrow().rows().isEmpty()) {
      put("<g class=\"label\">");
      rect("plate", route.label(), 5);
      rows(route.arrow().rows(), route.label().x(), route.label().y(), Measures.ON_ARROW);
      put("</g>\n");
    }
  }

  private void rows(List<TextRow> rows, double left, double top, double most) {
    double x = left + Measures.LABEL_PAD;
    double y = top + Measures.LABEL_PAD;
    for (TextRow row : rows) {
      TransitionDef transition = row.transition();
      put("<g>");
      if (transition != null) {
        tooltip(transition.description().lines().toList());
      }
      double indent = Measures.indent(row);
      if (row.priority() > 0) {
        rect("badge", new Rect(x, y + 1, indent - 4, 14), 7);
        String number = Integer.toString(row.priority());
        double width = Captions.width(number, 10);
        text("priority", number, x + (indent - 4 - width) / 2, y + 11.6, width);
      }
      for (String line : Captions.wrap(row.text(), Measures.ROW_FONT, most)) {
        text("words", line, x + indent, y + 12.3, Captions.width(line, Measures.ROW_FONT));
        y += Measures.LINE;
      }
      put("</g>");
    }
  }

  private static List<String> about(StateDef state) {
    List<String> lines = new ArrayList<>(state.traits().description().lines().toList());
    if (!state.traits().tags().isEmpty()) {
      lines.add("tags: " + String.join(", ", state.traits().tags()));
    }
    about("enter", state.behaviour().enter(), lines);
    about("tick", state.behaviour().tick(), lines);
    about("frame", state.behaviour().frame(), lines);
    about("exit", state.behaviour().exit(), lines);
    return lines;
  }

  private static void about(String key, List<Action> actions, List<String> lines) {
    if (!actions.isEmpty()) {
      lines.add(key + ": " + Labels.actions(actions));
    }
  }

  private void tooltip(List<String> lines) {
    if (!lines.isEmpty()) {
      put("<title>@</title>", lines.stream().map(Captions::of).collect(Collectors.joining("\n")));
    }
  }

  private void rect(String style, Rect at, double radius) {
    put(
        "<rect class=\"@\" x=\"@\" y=\"@\" width=\"@\" height=\"@\" rx=\"@\"/>",
        style,
        at.x(),
        at.y(),
        at.width(),
        at.height(),
        radius);
  }

  /** Where the width is exact it is forced, so that a viewer's other font cannot spill over. */
  private void text(String style, String text, double x, double y, double width) {
    if (text.isEmpty()) {
      return;
    } else if (text.chars().allMatch(c -> c <= '~' || c == '\u2192')) {
      put("<text class=\"@\" x=\"@\" y=\"@\" textLength=\"@\"", style, x, y, width);
      put(" lengthAdjust=\"spacingAndGlyphs\">@</text>", text);
    } else if (style.equals("name")) {
      put("<text class=\"name\" x=\"@\" y=\"@\"", x + width / 2, y);
      put(" text-anchor=\"middle\">@</text>", text);
    } else {
      put("<text class=\"@\" x=\"@\" y=\"@\">@</text>", style, x, y, text);
    }
  }

  /** Appends markup with each {@code @} replaced by a value, which is always escaped. */
  private void put(String markup, Object... values) {
    int from = 0;
    for (Object value : values) {
      int hole = markup.indexOf('@', from);
      out.append(markup, from, hole);
      from = hole + 1;
      if (value instanceof Double number) {
        out.append(
            BigDecimal.valueOf(Math.round(number * 10), 1).stripTrailingZeros().toPlainString());
      } else {
        value.toString().codePoints().forEach(this::escape);
      }
    }
    out.append(markup, from, markup.length());
  }

  /** Writes only ASCII, which survives whatever encoding a shell redirects it in. */
  private void escape(int c) {
    switch (c) {
      case '<' -> out.append("&lt;");
      case '>' -> out.append("&gt;");
      case '&' -> out.append("&amp;");
      case '"' -> out.append("&quot;");
      default -> out.append(c > '~' ? "&#" + c + ";" : Character.toString(c));
    }
  }
}
