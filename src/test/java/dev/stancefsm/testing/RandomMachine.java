package dev.stancefsm.testing;

import dev.stancefsm.Definition;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes seeded, valid definitions that use the whole format and the names of {@link RandomGame}.
 * States are called S1, S2 and so on, triggers t0 to t2, timers k0 and k1, and vars x and flag.
 */
public final class RandomMachine {
  public static final List<String> TRIGGERS = List.of("t0", "t1", "t2");

  private static final class Shape {
    String name = "";
    Shape parent;
    final List<Shape> children = new ArrayList<>();
    boolean layered;

    boolean isLayer() {
      return parent != null && parent.layered;
    }

    boolean holds(Shape other) {
      return other != null && (other == this || holds(other.parent));
    }
  }

  private final SplittableRandom random;
  private final List<Shape> states = new ArrayList<>();
  private final StringBuilder out = new StringBuilder();
  private int conditions;

  private RandomMachine(long seed) {
    random = new SplittableRandom(seed);
  }

  public static String yaml(long seed) {
    return new RandomMachine(seed).write();
  }

  public static Definition<RandomGame> load(long seed) {
    return Texts.load(yaml(seed), RandomGame.REGISTRY);
  }

  private String write() {
    Shape root = new Shape();
    grow(root, 0);
    out.append("machine: random\ntick_rate: ").append(pick("60", "50", "30")).append('\n');
    out.append("params: {short: 2 ticks, long: short * 2 + 10ms, ice: slippery}\n");
    out.append("vars: {x: 1, flag: no}\ntriggers: [t0, t1, t2]\nconditions:\n");
    for (; conditions < 3; conditions++) {
      line(1, "c" + conditions + ": " + quoted(condition(conditions + 2, false)));
    }
    out.append("timers:\n");
    line(1, "k0: {start: " + quoted(condition(1, true)) + ", lasts: " + quoted(duration()) + "}");
    line(1, "k1: {lasts: " + quoted(duration()) + "}");
    body(root, 0);
    return out.toString();
  }

  private void grow(Shape state, int depth) {
    if (depth == 0 || (depth < 4 && states.size() < 16 && chance(state.isLayer() ? 0.9 : 0.4))) {
      state.layered = chance(0.3);
      for (int i = random.nextInt(depth == 0 ? 2 : 1, 5); i > 0; i--) {
        Shape child = new Shape();
        child.parent = state;
        child.name = "S" + (states.size() + 1);
        states.add(child);
        state.children.add(child);
        grow(child, depth + 1);
      }
    }
  }

  private void body(Shape state, int indent) {
    boolean plainLeaf = state.children.isEmpty() && !state.isLayer();
    boolean instant = plainLeaf && chance(0.3);
    line(indent, "description: state " + state.name);
    maybe(instant ? 1 : 0, indent, "instant: true");
    maybe(plainLeaf ? 0.1 : 0, indent, "final: true");
    maybe(0.2, indent, "tick_on_enter: true");
    maybe(
        state.parent == null ? 1 : 0.3,
        indent,
        "tags: " + (state.parent == null ? "whole" : pick("hot", "[hot, cold]", "cold")));
    maybe(state.children.isEmpty() ? 0 : 0.45, indent, "history: " + pick("shallow", "deep"));
    for (String key : List.of("enter", "exit", "tick")) {
      maybe(0.8, indent, key + ": " + actions(key + " " + state.name));
    }
    maybe(0.2, indent, "frame: " + quoted("show(dt + " + number(1, false) + ")"));
    int transitions =
        random.nextInt(state.children.isEmpty() ? 1 : 0, state.children.isEmpty() ? 4 : 3);
    maybe(transitions == 0 ? 0 : 1, indent, "transitions:");
    for (int i = 0; i < transitions; i++) {
      line(indent + 1, "- {" + transition(state, instant) + "}");
    }
    if (!state.children.isEmpty()) {
      maybe(state.layered ? 0 : 0.3, indent, "initial: " + any(state.children).name);
      line(indent, state.layered ? "layers:" : "states:");
      for (Shape child : state.children) {
        line(indent + 1, child.name + ":");
        body(child, indent + 2);
      }
    }
  }

  private String transition(Shape source, boolean instant) {
    List<Shape> targets = states.stream().filter(target -> canReach(source, target)).toList();
    List<String> keys = new ArrayList<>();
    if (targets.isEmpty() || chance(0.12)) {
      keys.add("do: " + actions("only " + source.name));
    } else {
      if (source.parent != null && !source.isLayer() && chance(0.2)) {
        keys.add("to: previous");
      } else if (chance(0.12)) {
        String first = any(targets).name;
        String second = any(targets).name;
        keys.add(
            "to: ["
                + first
                + ", "
                + second
                + "], via: "
                + quoted("either('" + first + "', '" + second + "')"));
      } else {
        keys.add("to: " + any(targets).name + (chance(0.2) ? ", reenter: true" : ""));
      }
      if (chance(0.4)) {
        keys.add("do: " + actions("do " + source.name));
      }
    }
    boolean waits = chance(0.25);
    if (waits) {
      keys.add("after: " + quoted(duration()));
    }
    // A game's name keeps instant states out of unconditional rings, and outer states from hogging.
    if (instant || !source.children.isEmpty()) {
      keys.add(
          "when: "
              + quoted(
                  instant
                      ? "p0 or " + condition(1, true)
                      : pick("t0", "t1", "p1 and p2") + " and (" + condition(1, true) + ")"));
    } else if (!waits || chance(0.5)) {
      keys.add("when: " + quoted(condition(2, true)));
    }
    return String.join(", ", keys);
  }

  private static boolean canReach(Shape source, Shape target) {
    Shape shared = source;
    while (!shared.holds(target)) {
      shared = shared.parent;
    }
    return !target.isLayer() && (!shared.layered || shared == source || shared == target);
  }

  private String actions(String label) {
    List<String> actions = new ArrayList<>(List.of(quoted("say('" + label + "')")));
    while (chance(0.35)) {
      String action =
          switch (random.nextInt(8)) {
            case 0 -> "x " + pick("=", "+=", "-=") + " clamp(" + number(2, true) + ", -3, 3)";
            case 1 -> "flag = " + condition(1, true);
            case 2 -> "start(" + pick("k0", "k1") + ")";
            case 3 -> "consume(" + pick("k0", "k1, t0", "t1", "t2") + ")";
            case 4 -> "send(" + any(TRIGGERS) + ")";
            case 5 -> "mix(" + condition(1, true) + ", " + number(2, true) + ", " + text() + ")";
            case 6 -> "show(" + number(2, true) + ")";
            default -> "poke";
          };
      actions.add(quoted(action));
    }
    return actions.toString();
  }

  private String condition(int depth, boolean draws) {
    return switch (random.nextInt(depth == 0 ? 8 : 16)) {
      case 0, 1 -> pick("p0", "p1", "p2", "p3");
      case 2 -> any(TRIGGERS);
      case 3 -> pick("k0", "k1", "flag");
      case 4 -> "in(" + any(states).name + ")";
      case 5 -> "tagged('" + pick("hot", "cold", "whole") + "')";
      case 6 -> conditions == 0 ? "true" : "c" + random.nextInt(conditions);
      case 7 -> text() + pick(" == ", " != ") + text();
      case 8 -> "not (" + condition(depth - 1, draws) + ")";
      case 9, 10, 11 ->
          "("
              + condition(depth - 1, draws)
              + pick(" and ", " or ")
              + condition(depth - 1, draws)
              + pick("", " or p3", " and p2")
              + ")";
      case 12 ->
          number(depth - 1, draws)
              + pick(" < ", " <= ", " > ", " >= ", " == ", " != ")
              + number(depth - 1, draws);
      case 13 ->
          pick(
              "state_time >= short",
              "long < state_time",
              "state_time == 3 ticks",
              "state_time > n0 * dt");
      case 14 ->
          draws
              ? "chance(" + pick("0.5", "n1 / 4", "random(0, 1)") + ")"
              : "near(" + number(depth - 1, false) + ")";
      default ->
          pick(
              "near(" + number(depth - 1, draws) + ")",
              "(" + condition(depth - 1, draws) + ") == p1");
    };
  }

  private String number(int depth, boolean draws) {
    return switch (random.nextInt(depth == 0 ? 3 : 8)) {
      case 0 -> pick("0", "1", "2.5", "long", "dt");
      case 1 -> pick("n0", "n1");
      case 2 -> pick("x", "state_time");
      case 3, 4 ->
          "("
              + number(depth - 1, draws)
              + pick(" + ", " - ", " * ", " / ", " % ")
              + number(depth - 1, draws)
              + ")";
      case 5 -> pick("abs", "floor", "ceil", "sqrt", "-") + "(" + number(depth - 1, draws) + ")";
      case 6 ->
          pick("min", "max", "gap")
              + "("
              + number(depth - 1, draws)
              + ", "
              + number(depth - 1, draws)
              + ")";
      default -> draws ? "random(" + number(depth - 1, true) + ", 3)" : "n0";
    };
  }

  private String duration() {
    return pick(
        "short", "long", "0", "5 ticks", "n0 * dt", "random(0, 0.1)", "1 tick / n1", "x * dt");
  }

  private String text() {
    return pick("surface", "ice", "'grass'");
  }

  private static String quoted(String expression) {
    return '"' + expression + '"';
  }

  private void maybe(double probability, int indent, String text) {
    if (chance(probability)) {
      line(indent, text);
    }
  }

  private void line(int indent, String text) {
    out.append("  ".repeat(indent)).append(text).append('\n');
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  private String pick(String... choices) {
    return any(List.of(choices));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
