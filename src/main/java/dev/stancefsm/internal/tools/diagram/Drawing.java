package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A picture as data, for a page to draw. States go by their paths, so the ids outlast an edit.
 *
 * @param boxes the root first, and each before those inside it
 * @param note why it has no arrows; empty if it has them
 */
public record Drawing(boolean across, String note, List<Shape> boxes, List<Link> arrows) {
  /**
   * A state or a mark.
   *
   * @param state the path of the state that it is, or belongs to
   * @param style its CSS classes
   * @param rule how far below its top the rows start
   */
  public record Shape(
      String id,
      String state,
      String style,
      String title,
      String marks,
      Placement.Rect at,
      double rule,
      List<Row> rows) {}

  /** An arrow, with the transitions that it stands for. */
  public record Link(
      String id,
      boolean isChoice,
      List<String> transitions,
      List<Placement.Point> points,
      Placement.Rect label,
      List<Row> rows) {}

  /** A line of a label, already wrapped. */
  public record Row(@Nullable String transition, int priority, double indent, List<String> lines) {}

  static Drawing of(
      Placement placement, boolean across, String note, Function<TransitionDef, String> ids) {
    Map<String, String> names = placement.chart().lastingIds();
    List<Shape> boxes = new ArrayList<>();
    add(placement.chart().root(), placement, names, ids, boxes);
    List<Link> arrows = new ArrayList<>();
    for (Placement.Route route : placement.routes()) {
      Chart.Arrow arrow = route.arrow();
      arrows.add(
          new Link(
              names.get(arrow.from().id()) + ">" + names.get(arrow.to().id()),
              arrow.from().kind() == Box.Kind.SWITCHER,
              arrow.transitions().stream().map(ids).toList(),
              route.points(),
              route.label(),
              rows(arrow.rows(), Measures.ON_ARROW, ids)));
    }
    return new Drawing(across, note, boxes, arrows);
  }

  private static void add(
      Box box,
      Placement placement,
      Map<String, String> names,
      Function<TransitionDef, String> ids,
      List<Shape> boxes) {
    boxes.add(
        new Shape(
            Objects.requireNonNull(names.get(box.id())),
            box.state().path(),
            Svg.classes(box) + (box.kind() == Box.Kind.RULES ? " rules" : ""),
            box.title(),
            box.marks(),
            placement.of(box),
            Measures.headHeight(box),
            rows(box.rows(), Measures.IN_BOX, ids)));
    box.children().forEach(child -> add(child, placement, names, ids, boxes));
  }

  private static List<Row> rows(
      List<Chart.TextRow> rows, double width, Function<TransitionDef, String> ids) {
    return rows.stream()
        .map(
            row ->
                new Row(
                    row.transition() == null ? null : ids.apply(row.transition()),
                    row.priority(),
                    Measures.indent(row),
                    Captions.wrap(row.text(), Measures.ROW_FONT, width)))
        .toList();
  }

  /**
   * Returns where each box is, by id. A state that alone has a new name keeps its place. One that
   * no arrow touched stood wherever there was room, and goes where its first arrow takes it.
   */
  Map<String, Placement.Rect> placesFor(List<String> now) {
    Map<String, Placement.Rect> places = new HashMap<>();
    for (int i = 0; i < boxes.size(); i++) {
      boolean isRenamed = boxes.size() == now.size() && !now.contains(boxes.get(i).id());
      Shape box = boxes.get(i);
      boolean isLoose =
          !box.style().contains("group")
              && arrows.stream()
                  .noneMatch(
                      link ->
                          link.id().startsWith(box.id() + ">")
                              || link.id().endsWith(">" + box.id()));
      if (!isLoose) {
        places.putIfAbsent(isRenamed ? now.get(i) : box.id(), box.at());
      }
    }
    return places;
  }
}
