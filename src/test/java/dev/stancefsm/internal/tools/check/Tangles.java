package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.value.SplitMix;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Random machines that are hard on the analysis: their conditions draw on few inputs, so that they
 * often cover or contradict each other, and some states can be copied, so that twins are common.
 */
public final class Tangles {
  private static final class Node {
    final String name;
    final @Nullable Node parent;
    final List<Node> children = new ArrayList<>();
    final List<String> keys = new ArrayList<>();
    final List<Edge> edges = new ArrayList<>();
    final List<Node> twins = new ArrayList<>();
    boolean layered;

    /** Whether it declares the timer {@code own} and hides the param {@code limit}. */
    boolean declares;

    Node(String name, @Nullable Node parent) {
      this.name = name;
      this.parent = parent;
    }

    String path() {
      return parent == null || parent.parent == null ? name : parent.path() + "." + name;
    }

    boolean holds(Node other) {
      return other == this || (other.parent != null && holds(other.parent));
    }

    boolean isLayer() {
      return parent != null && parent.layered;
    }
  }

  private record Edge(List<Node> targets, String rest) {}

  private final Random random;
  private final boolean twins;
  private final List<Node> all = new ArrayList<>();
  private final List<String> guards = new ArrayList<>();
  private int names;

  /** How often, in a hundred, deliveries, weights, pauses and members are used. */
  private final int combat;

  /** How often, in a hundred, a state has a time scale. */
  private final int scales;

  /** How often, in a hundred, the features that tell states apart are used. */
  private final int spice;

  private Tangles(long seed, boolean twins) {
    this.random = new Random(SplitMix.fold(0, seed));
    this.twins = twins;
    this.combat = seed % 2 == 0 ? 0 : 30;
    this.scales = seed % 4 < 2 ? 0 : 20;
    this.spice = twins ? 3 + random.nextInt(15) : 20;
  }

  /** Returns a definition for {@link FickleGame}, with each transition on a line of its own. */
  public static String machine(long seed, boolean twins) {
    return new Tangles(seed, twins).machine();
  }

  private String machine() {
    Node root = grow(null, 0);
    all.forEach(this::furnish);
    for (int i = 0; twins && i < 5; i++) {
      twin(pick(all));
    }
    StringBuilder out =
        new StringBuilder(
            """
            tick_rate: 10
            params: {limit: 1, on: true}
            vars: {n: 0, flag: false, mood: [calm, wary, angry]}
            values: {pace: 1 if a else x, age: state_time, look: "'ice' if b else ground"}
            triggers: [go, hit: {force: 0, kind: [blunt, fire]}]
            timers:
              soon: {start: go or not b, lasts: 2 ticks}
              held: {lasts: 3 ticks, paused: flag}
              combo: {start: [a, go], within: 3 ticks, lasts: 2 ticks}
            conditions: {fast: x > limit, late: state_time >= 2 ticks}
            """);
    write(root, "", out);
    return out.toString();
  }

  private Node grow(@Nullable Node parent, int depth) {
    Node node = new Node("S" + names++, parent);
    all.add(node);
    node.declares = parent != null && chance(spice / 2);
    if (depth == 0 || (depth < 4 && all.size() < 14 && chance(node.isLayer() ? 90 : 35))) {
      node.layered = !node.isLayer() && chance(25);
      for (int i = 2 + random.nextInt(depth == 0 && !node.layered ? 3 : 2); i > 0; i--) {
        node.children.add(grow(node, depth + 1));
      }
    }
    return node;
  }

  private void furnish(Node node) {
    boolean leaf = node.children.isEmpty();
    maybe(node, node.declares, "params: {limit: 2}");
    maybe(node, node.declares, "timers: {own: {start: \"" + condition(1) + "\", lasts: 2 ticks}}");
    for (String key : List.of("enter", "exit", "tick")) {
      if (chance(key.equals("tick") ? 50 : 20)) {
        node.keys.add(key + ": " + action());
      }
    }
    maybe(node, !leaf && chance(spice * 2), "history: " + pick(List.of("shallow", "deep")));
    maybe(node, leaf && !node.isLayer() && chance(spice), "instant: true");
    maybe(node, leaf && !node.isLayer() && chance(12), "final: true");
    maybe(node, chance(20), "tick_on_enter: true");
    maybe(node, chance(20), "tags: t");
    maybe(
        node,
        chance(combat / 2),
        "paused: \"" + pick(List.of(condition(0), "held", "combo or flag")) + "\"");
    maybe(
        node, chance(scales), "time_scale: " + pick(List.of("0.5", "x", "3", "0.25 if a else 1")));
    maybe(node, twins && chance(15), "frame: note(state_time)");
    if (!leaf && !node.layered && chance(20)) {
      node.keys.add("initial: " + pick(node.children).name);
    }
    for (int i = leaf ? 1 + random.nextInt(4) : random.nextInt(3); i > 0; i--) {
      node.edges.add(edge(node));
    }
  }

  private static void maybe(Node node, boolean wanted, String key) {
    if (wanted) {
      node.keys.add(key);
    }
  }

  private Edge edge(Node source) {
    // Repeating a condition sets transitions against each other, across nesting too.
    if (chance(4)) {
      return new Edge(List.of(), "after: 2 ticks, do: note(" + names++ + ")");
    }
    guards.add(!guards.isEmpty() && chance(twins ? 10 : 45) ? pick(guards) : condition(2));
    String guard = chance(96) ? "when: \"" + guards.get(guards.size() - 1) + "\"" : "when: true";
    if (chance(15)) {
      guard +=
          ", after: "
              + pick(
                  List.of(
                      "0",
                      "1 tick",
                      "2 ticks",
                      "3 ticks",
                      "\"random(0, 0.3)\"",
                      "x",
                      "2 * dt",
                      "0.2 if flag else 0",
                      "0.3 if in(" + pick(all.subList(1, all.size())).path() + ") else 0"));
    }
    guard += chance(combat) ? ", on: " + pick(List.of("hit", "hit", "go", "[go, hit]")) : "";
    guard += chance(combat) ? ", weight: " + pick(List.of("1", "2", "0", "y")) : "";
    List<Node> targets = new ArrayList<>(all);
    boolean near = chance(twins ? 75 : 40) && source.parent != null && !source.isLayer();
    targets.removeIf(
        target -> !canLead(source, target) || (near && target.parent != source.parent));
    if (targets.isEmpty() || chance(12)) {
      return new Edge(
          List.of(), guard + ", do: " + (chance(50) ? "note(" + names++ + ")" : action()));
    }
    guard += chance(15) ? ", do: " + action() : "";
    if (source.parent != null && !source.isLayer() && chance(spice / 2)) {
      return new Edge(List.of(), guard + ", to: back");
    } else if (chance(spice / 3)) {
      return new Edge(List.of(pick(targets), pick(targets)), guard);
    }
    return new Edge(List.of(pick(targets)), guard + (chance(15) ? ", reenter: true" : ""));
  }

  private static boolean canLead(Node source, Node target) {
    Node shared = source;
    while (!shared.holds(target)) {
      shared = Objects.requireNonNull(shared.parent);
    }
    return target.parent != null
        && !target.isLayer()
        && (!shared.layered || shared == source || shared == target);
  }

  private void twin(Node original) {
    Node parent = original.parent;
    if (parent == null || parent.layered) {
      return;
    }
    Map<Node, Node> copies = new LinkedHashMap<>();
    Node twin = copy(original, original.name + "Twin" + names++, parent, copies);
    parent.children.add(random.nextInt(parent.children.size() + 1), twin);
    copies.forEach(
        (from, to) -> {
          for (Edge edge : from.edges) {
            to.edges.add(
                new Edge(
                    edge.targets.stream().map(each -> copies.getOrDefault(each, each)).toList(),
                    edge.rest));
          }
        });
    if (original.children.isEmpty() && chance(60)) {
      int place = chance(70) ? original.edges.size() : 0;
      original.edges.add(place, new Edge(List.of(twin), "when: a"));
      twin.edges.add(place, new Edge(List.of(original), "when: not a"));
    }
  }

  private Node copy(Node original, String name, Node parent, Map<Node, Node> copies) {
    Node copy = new Node(name, parent);
    copies.put(original, copy);
    original.twins.add(copy);
    copy.twins.add(original);
    copy.layered = original.layered;
    copy.keys.addAll(original.keys);
    // An 'initial' names its child, and layers and the targets of deep transitions match by name.
    boolean renames =
        chance(50) && original.keys.stream().noneMatch(key -> key.startsWith("initial"));
    original.children.forEach(
        child ->
            copy.children.add(
                copy(
                    child,
                    renames && !original.layered ? "S" + names++ : child.name,
                    copy,
                    copies)));
    return copy;
  }

  private void write(Node node, String indent, StringBuilder out) {
    node.keys.forEach(key -> out.append(indent).append(key).append('\n'));
    out.append(indent).append("transitions:\n");
    for (Edge edge : node.edges) {
      List<String> paths =
          edge.targets.stream().map(target -> either(node, target).path()).toList();
      String to = paths.isEmpty() ? "" : ", to: " + paths;
      if (paths.size() > 1) {
        to += ", via: \"pick('" + String.join("', '", paths) + "')\"";
      }
      out.append(indent).append("  - {").append(edge.rest).append(to).append("}\n");
    }
    if (!node.children.isEmpty()) {
      out.append(indent).append(node.layered ? "layers:\n" : "states:\n");
    }
    for (Node child : node.children) {
      out.append(indent).append("  ").append(child.name).append(":\n");
      write(child, indent + "    ", out);
    }
  }

  /** Returns a target or its twin, so that both can be reached. */
  private Node either(Node source, Node target) {
    if (target.twins.isEmpty() || target.twins.contains(source) || chance(55)) {
      return target;
    }
    Node twin = pick(target.twins);
    boolean inside = source.parent == target.parent && target.name.equals(twin.name);
    return canLead(source, twin) && (!inside || chance(10)) ? twin : target;
  }

  private String action() {
    if (chance(15)) {
      return "{when: \""
          + condition(0)
          + "\", do: "
          + action()
          + (chance(50) ? ", else: " + action() : "")
          + "}";
    }
    return pick(
        List.of(
            "note(-1)",
            "note(-2)",
            "note(n)",
            "\"note(random(-9, -8))\"",
            "n = (n + 1) % 3",
            "n = x",
            "flag = not flag",
            "start(held)",
            "mood = 'wary'",
            "mood = 'calm' if a else 'angry'",
            "consume(go)",
            "consume(soon)",
            "send(hit)",
            "send(hit(2))",
            "consume(hit)",
            "consume(held)"));
  }

  private String condition(int depth) {
    if (depth > 0 && chance(35)) {
      return "("
          + condition(depth - 1)
          + pick(List.of(" and ", " or "))
          + condition(depth - 1)
          + ")";
    } else if (depth > 0 && chance(8)) {
      return "(" + condition(0) + " if " + condition(depth - 1) + " else " + condition(0) + ")";
    } else if (chance(5) && all.stream().anyMatch(node -> node.declares)) {
      return pick(all.stream().filter(node -> node.declares).toList()).path() + ".own";
    } else if (chance(combat / 2)) {
      return pick(
          List.of(
              "hit.force > 1",
              "hit.kind == 'fire'",
              "hit.kind == 'blunt'",
              "combo",
              "held.ended",
              "held.left > 1 tick",
              "a.began",
              "b.ended",
              "flag.time >= 2 ticks",
              "late.began",
              "state_time < 1 tick",
              "in(" + pick(all.subList(1, all.size())).path() + ").time > 1 tick"));
    } else if (chance(8)) {
      return "mood" + pick(List.of(" == ", " != ")) + pick(List.of("'calm'", "'wary'", "'angry'"));
    } else if (chance(25)) {
      return "not " + condition(0);
    } else if (chance(spice / 2)) {
      return "in(" + pick(all.subList(1, all.size())).path() + ")";
    } else if (chance(35)) {
      List<String> terms =
          List.of(
              "x",
              "x",
              "x",
              "y",
              "n",
              "n",
              "abs(x)",
              "1 - x",
              "x * y",
              "floor(y)",
              "state_time * 10",
              "random(0, 2)",
              "pace",
              "age * 10",
              "dt * 10",
              "(y if b else 2)",
              "(limit if on else 0)");
      return pick(terms)
          + pick(List.of(" < ", " <= ", " == ", " != ", " >= ", " > "))
          + pick(List.of("0", "1", "2", "limit", "y"));
    }
    return pick(
        List.of(
            "a",
            "a",
            "a",
            "b",
            "b",
            "go",
            "go",
            "hit",
            "soon",
            "held",
            "flag",
            "fast",
            "late",
            "on",
            "tagged('t')",
            "chance(0.5)",
            "ground == 'ice'",
            "ground != 'mud'",
            "a == b",
            "look == 'ice'",
            "state_time < 1 tick",
            "(state_time > 1 tick and state_time < 2 ticks)",
            "state_time == 2 ticks"));
  }

  private boolean chance(int inAHundred) {
    return random.nextInt(100) < inAHundred;
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
