package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.tools.diagram.Chart.Arrow;
import dev.stancefsm.internal.tools.diagram.Chart.TextRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a machine in Graphviz's DOT language. */
public final class Dot {
  private final StringBuilder out = new StringBuilder();

  private Dot() {}

  public static String of(Model machine, Folding folding) {
    Chart chart = Chart.withArrows(machine, folding);
    Dot dot = new Dot();
    dot.line(0, "digraph " + quote(List.of(chart.root().title())) + " {");
    dot.line(
        1, "graph [compound=true, newrank=true, fontname=Helvetica, labelloc=t, labeljust=l];");
    dot.line(1, "node [shape=box, style=rounded, fontname=Helvetica];");
    dot.line(1, "edge [fontname=Helvetica, fontsize=11];");
    dot.contents(chart.root(), 1);
    chart.arrows().forEach(dot::arrow);
    dot.line(0, "}");
    return dot.out.toString();
  }

  private void contents(Box group, int depth) {
    line(depth, "label=" + label(group) + ";");
    for (Box box : group.children()) {
      if (box.isGroup()) {
        line(depth, "subgraph cluster_" + box.id() + " {");
        line(depth + 1, box.isLayer() ? "style=\"rounded,dashed\";" : "style=rounded;");
        contents(box, depth + 1);
        line(depth, "}");
      } else {
        line(depth, box.id() + " [label=" + label(box) + look(box) + "];");
      }
    }
  }

  private static String look(Box box) {
    return switch (box.kind()) {
      case START -> ", shape=point, width=0.14";
      case ANY, STUB -> ", shape=ellipse, fontsize=11";
      case SWITCHER -> ", shape=hexagon, style=solid, fontsize=11";
      case RULES -> ", shape=note, style=solid, fontsize=11";
      case STATE ->
          (box.isFinal() ? ", peripheries=2" : "")
              + (box.isInstant() || box.isLayer() ? ", style=\"rounded,dashed\"" : "");
    };
  }

  private void arrow(Arrow arrow) {
    List<String> attributes = new ArrayList<>();
    if (!arrow.rows().isEmpty()) {
      attributes.add("label=" + quote(arrow.rows().stream().map(TextRow::numbered).toList()));
    }
    if (arrow.from().isGroup()) {
      attributes.add("ltail=cluster_" + arrow.from().id());
    }
    if (arrow.to().isGroup()) {
      attributes.add("lhead=cluster_" + arrow.to().id());
    }
    if (arrow.from().kind() == Box.Kind.SWITCHER) {
      attributes.add("style=dashed");
    }
    String list = attributes.isEmpty() ? "" : " [" + String.join(", ", attributes) + "]";
    line(1, tail(arrow.from()) + " -> " + head(arrow.to()) + list + ";");
  }

  /** An edge cannot end at a cluster: it aims at a node inside and is cut at the border. */
  private static String head(Box box) {
    return box.isGroup() ? head(box.children().get(0)) : box.id();
  }

  private static String tail(Box box) {
    return box.isGroup() ? tail(box.children().get(box.children().size() - 1)) : box.id();
  }

  private static String label(Box box) {
    List<String> lines = new ArrayList<>();
    lines.add(box.heading());
    box.rows().forEach(row -> lines.add(row.numbered()));
    return quote(lines);
  }

  /** Graphviz reads backslash codes and HTML entities even in a quoted label. */
  private static String quote(List<String> lines) {
    return lines.stream()
        .map(line -> line.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;"))
        .collect(Collectors.joining("\\n", "\"", "\""));
  }

  private void line(int depth, String text) {
    out.append("  ".repeat(depth)).append(text).append('\n');
  }
}
