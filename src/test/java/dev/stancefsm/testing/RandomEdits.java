package dev.stancefsm.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A seeded machine for {@link Player}, and edits that change its names and nesting but not what it
 * does. Names repeat below the top level, so some states can be followed only by their paths.
 */
public final class RandomEdits {
  public static final int TRIGGERS = 4;

  /** A transition; to {@code back} if it has no target. */
  private record Arrow(Node target, String guard) {}

  private static final class Node {
    String name;
    Node parent;
    String history = "none";
    String oldPath;
    boolean layered;
    boolean claimsOldPath;

    /** What its actions log. A wrapper has none. */
    String label;

    List<Node> children = new ArrayList<>();
    final List<Arrow> arrows = new ArrayList<>();

    Node(String name, Node parent) {
      this.name = name;
      this.parent = parent;
    }

    String path() {
      return parent.parent == null ? name : parent.path() + "." + name;
    }

    boolean holds(Node other) {
      return other != null && (other == this || holds(other.parent));
    }
  }

  private final SplittableRandom random;
  private final Node root = new Node("", null);
  private final List<Node> states = new ArrayList<>();
  private int names;

  public RandomEdits(long seed) {
    random = new SplittableRandom(seed);
    grow(root, 0);
    for (Node state : states) {
      for (int i = state.children.isEmpty() ? 3 : 1; i > 0 && !state.parent.layered; i--) {
        addArrow(state);
      }
    }
  }

  private void grow(Node state, int depth) {
    state.layered = depth < 2 && random.nextInt(5) == 0;
    state.history = List.of("none", "shallow", "deep").get(random.nextInt(3));
    for (int i = random.nextInt(2, 4); i > 0; i--) {
      Node child =
          new Node(
              (depth == 0 ? "Top" : random.nextBoolean() ? "Same" : "S" + names++ + "_") + i,
              state);
      child.label = child.oldPath = child.path();
      states.add(child);
      state.children.add(child);
      if (depth < 2 && (state.layered || random.nextInt(3) == 0)) {
        grow(child, depth + 1);
      }
    }
  }

  private void addArrow(Node source) {
    Node target = states.get(random.nextInt(states.size()));
    Node shared = source;
    while (!shared.holds(target)) {
      shared = shared.parent;
    }
    String guard =
        random.nextInt(6) == 0 ? "after: \"random(0, 0.2)\"" : "when: t" + random.nextInt(TRIGGERS);
    boolean allowed = !target.parent.layered && !shared.layered && shared != source;
    source.arrows.add(new Arrow(allowed && random.nextInt(4) > 0 ? target : null, guard));
  }

  /** Edits some states, each once at most. */
  public void edit() {
    if (random.nextInt(3) == 0) {
      wrapChildren(root);
    }
    for (Node state : states) {
      boolean staysPut =
          state.children.isEmpty() && state.arrows.stream().allMatch(arrow -> arrow.target != null);
      int kind = random.nextInt(6);
      if (kind == 0) {
        state.name = "Renamed" + names++;
        state.claimsOldPath = true;
      } else if (kind == 1 && !state.children.isEmpty()) {
        wrapChildren(state);
      } else if (kind > 3 && staysPut && !state.claimsOldPath) {
        // Into a new parent, which may take over its name.
        Node wrapper = new Node(kind == 4 ? state.name : "Group" + names++, state.parent);
        state.parent.children.set(state.parent.children.indexOf(state), wrapper);
        wrapper.children.add(state);
        state.parent = wrapper;
        state.name = kind == 4 ? "Inner" + names++ : state.name;
        state.claimsOldPath = true;
      }
    }
  }

  private void wrapChildren(Node state) {
    Node wrapper = new Node("Wrapper" + names++, state);
    wrapper.children = state.children;
    wrapper.layered = state.layered;
    wrapper.history = state.history;
    state.layered = false;
    state.children = new ArrayList<>(List.of(wrapper));
    for (Node child : wrapper.children) {
      child.parent = wrapper;
      child.claimsOldPath |= child.name.startsWith("Same");
    }
  }

  public String yaml() {
    StringBuilder out = new StringBuilder("machine: random\ntriggers: [t0, t1, t2, t3]\n");
    write(root, "", out);
    return out.toString();
  }

  private void write(Node state, String indent, StringBuilder out) {
    List<String> lines = new ArrayList<>(List.of("history: " + state.history));
    if (state.label != null) {
      lines.add("enter: play('" + state.label + "')");
      lines.add("tick: show(state_time)");
    }
    if (state.claimsOldPath) {
      lines.add("formerly: " + state.oldPath);
    }
    lines.add(
        "transitions: "
            + state.arrows.stream()
                .map(
                    arrow ->
                        "{to: "
                            + (arrow.target == null ? "back" : arrow.target.path())
                            + ", "
                            + arrow.guard
                            + "}")
                .toList());
    if (!state.children.isEmpty()) {
      lines.add(state.layered ? "layers:" : "states:");
    }
    lines.forEach(line -> out.append(indent).append(line).append('\n'));
    for (Node child : state.children) {
      out.append(indent).append("  ").append(child.name).append(":\n");
      write(child, indent + "    ", out);
    }
  }
}
