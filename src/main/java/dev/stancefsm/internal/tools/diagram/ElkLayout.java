package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.tools.diagram.Chart.Arrow;
import dev.stancefsm.internal.tools.diagram.Placement.Point;
import dev.stancefsm.internal.tools.diagram.Placement.Rect;
import dev.stancefsm.internal.tools.diagram.Placement.Route;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CenterEdgeLabelPlacementStrategy;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.NodePlacementStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.options.HierarchyHandling;
import org.eclipse.elk.core.options.SizeConstraint;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkBendPoint;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** Lays a chart out with ELK. The only class that needs that library. */
final class ElkLayout {
  /** Past this, a quick layout beats a tidy one. */
  private static final int MAX_ARROWS_WITH_CARE = 80;

  /** Up to this, an edit is laid out in several ways, to find the one that moves the least. */
  private static final int MAX_ARROWS_WITH_TRIES = 32;

  private static final int TRIES = 4;

  private static final int MIN_PACKED = 4;
  private static final double GAP = 10;

  /** A box's place within a grid, which ELK knows only as a whole. */
  private record Packed(ElkNode grid, Rect place) {}

  private final Map<String, Packed> packed = new HashMap<>();
  private final Map<String, ElkNode> nodes = new HashMap<>();
  private final Map<String, Integer> degrees = new HashMap<>();

  /** The groups whose contents start to the right of their titles. */
  private final Set<String> indented;

  private final boolean large;
  private final boolean across;
  private final int seed;

  /** Where boxes were, by id. If there are any, ELK keeps to their layers and their order. */
  private final Map<String, Rect> earlier;

  private ElkLayout(
      Set<String> indented, boolean large, boolean across, Map<String, Rect> earlier, int seed) {
    this.seed = seed;
    this.earlier = earlier;
    this.across = across;
    this.large = large;
    this.indented = indented;
  }

  /** Gives up early, with a worthless result, if the thread is interrupted. */
  static Placement place(Chart chart, boolean across, Map<String, Rect> byLastingId) {
    Map<String, Rect> earlier = new HashMap<>();
    chart
        .lastingIds()
        .forEach((id, name) -> earlier.compute(id, (key, none) -> byLastingId.get(name)));
    Map<String, Rect> known = Map.copyOf(earlier);
    if (!earlier.isEmpty()) {
      guessNew(chart.root(), chart, earlier, across);
    }
    // Until this service has started, ELK cannot copy the default values of its options.
    LayoutMetaDataService.getInstance();
    int tries = known.isEmpty() || chart.arrows().size() > MAX_ARROWS_WITH_TRIES ? 1 : TRIES;
    return IntStream.rangeClosed(1, tries)
        .mapToObj(seed -> place(chart, across, earlier, seed))
        .min(Comparator.comparingDouble(placement -> movement(known, placement)))
        .orElseThrow();
  }

  /** Sums how far the boxes have moved, beyond what they have all moved together. */
  private static double movement(Map<String, Rect> earlier, Placement placement) {
    List<KVector> moves = new ArrayList<>();
    KVector mean = new KVector();
    earlier.forEach(
        (id, was) -> {
          Rect now = Objects.requireNonNull(placement.boxes().get(id));
          moves.add(new KVector(now.x() - was.x(), now.y() - was.y()));
        });
    moves.forEach(move -> mean.add(move.clone().scale(1.0 / moves.size())));
    return moves.stream().mapToDouble(mean::distance).sum();
  }

  private static Placement place(Chart chart, boolean across, Map<String, Rect> earlier, int seed) {
    // ELK leads arrows into a group through its top, where the title is. They keep to the width of
    // the contents, so a group whose title was crossed is laid out again with those moved aside.
    Set<String> indented = new HashSet<>();
    Placement placement;
    do {
      placement =
          new ElkLayout(
                  indented, chart.arrows().size() > MAX_ARROWS_WITH_CARE, across, earlier, seed)
              .layOut(chart);
    } while (!Thread.currentThread().isInterrupted()
        && indented.addAll(crossedTitles(chart.root(), placement)));
    return placement;
  }

  /**
   * Puts each new box after the one that leads to it, a mark before its target, and any other at
   * the side.
   */
  private static void guessNew(Box parent, Chart chart, Map<String, Rect> places, boolean across) {
    Rect around = places.getOrDefault(parent.id(), new Rect(0, 0, 0, 0));
    double aside = 0;
    for (Box box : parent.children()) {
      aside++;
      Rect guess =
          across
              ? new Rect(around.x() + Measures.PAD, around.bottom() + aside, 1, 1)
              : new Rect(around.right() + aside, around.y() + Measures.HEADER, 1, 1);
      for (Arrow arrow : places.containsKey(box.id()) ? List.<Arrow>of() : chart.arrows()) {
        Rect from = arrow.to().id().equals(box.id()) ? places.get(arrow.from().id()) : null;
        Rect to =
            arrow.from().id().equals(box.id()) && box.kind() != Box.Kind.STATE
                ? places.get(arrow.to().id())
                : null;
        if (from != null) {
          guess =
              across
                  ? guess.at(from.right() + GAP, guess.y())
                  : guess.at(guess.x(), from.bottom() + GAP);
        } else if (to != null) {
          guess = across ? guess.at(to.x() - GAP, to.y()) : guess.at(to.x(), to.y() - GAP);
        }
      }
      places.putIfAbsent(box.id(), guess);
      guessNew(box, chart, places, across);
    }
  }

  private static List<String> crossedTitles(Box box, Placement placement) {
    List<String> crossed = new ArrayList<>();
    if (box.isGroup()) {
      Rect title = placement.title(box);
      if (placement.routes().stream().anyMatch(route -> route.crosses(title))) {
        crossed.add(box.id());
      }
      box.children().forEach(child -> crossed.addAll(crossedTitles(child, placement)));
    }
    return crossed;
  }

  private Placement layOut(Chart chart) {
    List<Arrow> arrows = chart.arrows();
    for (Arrow arrow : arrows) {
      degrees.merge(arrow.from().id(), 1, Integer::sum);
      degrees.merge(arrow.to().id(), 1, Integer::sum);
    }
    ElkNode graph = ElkGraphUtil.createGraph();
    configure(graph);
    graph.setProperty(LayeredOptions.PADDING, new ElkPadding(0));
    add(chart.root(), graph);
    List<ElkEdge> edges = arrows.stream().map(this::connect).toList();

    new LayeredLayoutProvider()
        .layout(
            graph,
            new BasicProgressMonitor() {
              @Override
              public boolean isCanceled() {
                return Thread.currentThread().isInterrupted();
              }
            });

    Map<String, Rect> boxes = new HashMap<>();
    nodes.forEach((id, node) -> boxes.put(id, bounds(node, node.getParent())));
    packed.forEach(
        (id, box) -> {
          KVector corner = origin(box.grid());
          boxes.put(id, box.place().at(corner.x + box.place().x(), corner.y + box.place().y()));
        });
    List<Route> routes = new ArrayList<>();
    for (int i = 0; i < edges.size(); i++) {
      routes.add(route(arrows.get(i), edges.get(i)));
    }
    return new Placement(chart, boxes, routes);
  }

  private void add(Box box, ElkNode parent) {
    ElkNode node = ElkGraphUtil.createNode(parent);
    nodes.put(box.id(), node);
    Rect was = earlier.get(box.id());
    if (was != null) {
      node.setLocation(was.x(), was.y());
      node.setProperty(
          LayeredOptions.POSITION,
          new KVector(was.x() + was.width() / 2, was.y() + was.height() / 2));
    }
    if (box.isGroup()) {
      configure(node);
      double left =
          indented.contains(box.id()) ? Measures.headerWidth(box) - Measures.PAD : Measures.PAD;
      node.setProperty(
          LayeredOptions.PADDING,
          new ElkPadding(Measures.HEADER, Measures.PAD, Measures.PAD, left));
      node.setProperty(
          LayeredOptions.NODE_SIZE_CONSTRAINTS, EnumSet.of(SizeConstraint.MINIMUM_SIZE));
      // ELK reads a nested graph's least size as if the layout ran from left to right.
      double least = Measures.headerWidth(box);
      node.setProperty(
          LayeredOptions.NODE_SIZE_MINIMUM, across ? new KVector(least, 0) : new KVector(0, least));
      List<Box> loose =
          box.children().stream()
              .filter(child -> !child.isGroup() && !degrees.containsKey(child.id()))
              .toList();
      boolean packs =
          loose.size() >= MIN_PACKED
              && box.children().stream().anyMatch(child -> Folding.isRow(child.state()));
      box.children().stream()
          .filter(child -> !packs || !loose.contains(child))
          .forEach(child -> add(child, node));
      if (packs) {
        pack(loose, node);
      }
    } else {
      Rect size = Measures.of(box);
      double forArrows = box.kind() == Box.Kind.STATE ? 18 * degrees.getOrDefault(box.id(), 0) : 0;
      node.setDimensions(
          Math.max(size.width(), across ? 0 : forArrows),
          Math.max(size.height(), across ? forArrows / 2 : 0));
    }
  }

  /**
   * ELK would put all the rows of a table that no arrow touches side by side, so they go in a grid.
   */
  private void pack(List<Box> boxes, ElkNode parent) {
    double width =
        boxes.stream().mapToDouble(box -> Measures.of(box).width()).max().orElse(0) + GAP;
    double height =
        boxes.stream().mapToDouble(box -> Measures.of(box).height()).max().orElse(0) + GAP;
    int columns = (int) Math.max(1, Math.round(Math.sqrt(boxes.size() * height / width)));
    ElkNode grid = ElkGraphUtil.createNode(parent);
    grid.setDimensions(
        columns * width - GAP, Math.ceil((double) boxes.size() / columns) * height - GAP);
    for (int i = 0; i < boxes.size(); i++) {
      int row = i / columns;
      packed.put(
          boxes.get(i).id(),
          new Packed(grid, new Rect(i % columns * width, row * height, width - GAP, height - GAP)));
    }
  }

  private void configure(ElkNode group) {
    group.setProperty(LayeredOptions.HIERARCHY_HANDLING, HierarchyHandling.INCLUDE_CHILDREN);
    group.setProperty(LayeredOptions.DIRECTION, across ? Direction.RIGHT : Direction.DOWN);
    group.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.ORTHOGONAL);
    group.setProperty(
        LayeredOptions.CYCLE_BREAKING_STRATEGY,
        earlier.isEmpty() ? CycleBreakingStrategy.DEPTH_FIRST : CycleBreakingStrategy.INTERACTIVE);
    group.setProperty(LayeredOptions.CROSSING_MINIMIZATION_SEMI_INTERACTIVE, !earlier.isEmpty());
    group.setProperty(
        LayeredOptions.NODE_PLACEMENT_STRATEGY,
        large ? NodePlacementStrategy.BRANDES_KOEPF : NodePlacementStrategy.NETWORK_SIMPLEX);
    group.setProperty(
        LayeredOptions.EDGE_LABELS_CENTER_LABEL_PLACEMENT_STRATEGY,
        CenterEdgeLabelPlacementStrategy.TAIL_LAYER);
    group.setProperty(LayeredOptions.THOROUGHNESS, large ? 1 : earlier.isEmpty() ? 20 : 3);
    group.setProperty(LayeredOptions.RANDOM_SEED, seed);
    group.setProperty(LayeredOptions.SPACING_NODE_NODE, 18.0);
    group.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 16.0);
    group.setProperty(LayeredOptions.SPACING_EDGE_NODE, 10.0);
    group.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, 14.0);
    group.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 9.0);
    group.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, 8.0);
    group.setProperty(LayeredOptions.SPACING_NODE_SELF_LOOP, 18.0);
  }

  private ElkEdge connect(Arrow arrow) {
    ElkEdge edge = ElkGraphUtil.createSimpleEdge(node(arrow.from()), node(arrow.to()));
    if (!arrow.rows().isEmpty()) {
      Rect size = Measures.of(arrow.rows(), Measures.ON_ARROW);
      // ELK passes over a label with no text.
      ElkLabel label = ElkGraphUtil.createLabel("label", edge);
      label.setDimensions(size.width(), size.height());
      boolean loops = arrow.from().id().equals(arrow.to().id());
      label.setProperty(LayeredOptions.EDGE_LABELS_INLINE, !loops);
    }
    return edge;
  }

  private ElkNode node(Box box) {
    return Objects.requireNonNull(nodes.get(box.id()));
  }

  private static Route route(Arrow arrow, ElkEdge edge) {
    ElkNode container = edge.getContainingNode();
    KVector origin = origin(container);
    ElkEdgeSection section = edge.getSections().get(0);
    List<Point> points = new ArrayList<>();
    points.add(new Point(origin.x + section.getStartX(), origin.y + section.getStartY()));
    for (ElkBendPoint bend : section.getBendPoints()) {
      points.add(new Point(origin.x + bend.getX(), origin.y + bend.getY()));
    }
    points.add(new Point(origin.x + section.getEndX(), origin.y + section.getEndY()));
    Rect label =
        arrow.rows().isEmpty() ? new Rect(0, 0, 0, 0) : bounds(edge.getLabels().get(0), container);
    return new Route(arrow, points, label);
  }

  private static Rect bounds(ElkShape shape, ElkNode container) {
    KVector origin = origin(container);
    return new Rect(
        origin.x + shape.getX(), origin.y + shape.getY(), shape.getWidth(), shape.getHeight());
  }

  private static KVector origin(ElkNode container) {
    KVector origin = new KVector();
    for (ElkNode node = container; node != null; node = node.getParent()) {
      origin.add(node.getX(), node.getY());
    }
    return origin;
  }
}
