package dev.stancefsm.testing;

import static dev.stancefsm.testing.RandomMachineText.quoted;

import dev.stancefsm.Definition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes seeded, valid definitions that use the whole format and the names of {@link RandomGame}.
 * States are called S1, S2 and so on, triggers t0 to t2 and hit, timers k0 to k2, and vars x, flag
 * and mood. A state that extends the template {@code owner} hides some of those with its own.
 */
public final class RandomMachine {
  public static final List<String> TRIGGERS = List.of("t0", "t1", "t2");

  private static final List<String> LISTS = List.of("enter", "exit", "tick", "transitions");

  private static final class Shape {
    String name = "";
    Shape parent;
    final List<Shape> children = new ArrayList<>();
    boolean layered;
    boolean owner;

    boolean isLayer() {
      return parent != null && parent.layered;
    }

    boolean holds(Shape other) {
      return other != null && (other == this || holds(other.parent));
    }
  }

  /** The lines that declare its names, apart from params, and its actions and transitions. */
  private record Template(String name, List<String> names, Map<String, List<String>> lists) {}

  private final RandomMachineText random;
  private final boolean writtenOut;
  private final boolean scaled;
  private final List<Shape> states = new ArrayList<>();
  private final StringBuilder out = new StringBuilder();
  private Template owner;
  private Template leaver;

  private RandomMachine(long seed, boolean writtenOut) {
    this.random = new RandomMachineText(seed);
    this.writtenOut = writtenOut;
    this.scaled = random.chance(0.5);
  }

  public static String yaml(long seed) {
    return new RandomMachine(seed, false).write();
  }

  /** Returns the same machine with no templates: each state says what it would have inherited. */
  public static String writtenOut(long seed) {
    return new RandomMachine(seed, true).write();
  }

  public static Definition<RandomGame> load(long seed) {
    return Texts.load(yaml(seed), RandomGame.REGISTRY);
  }

  private String write() {
    Shape root = new Shape();
    grow(root, 0);
    line(0, "machine: random");
    line(0, "tick_rate: " + random.pick("60", "50", "30"));
    line(0, "params: {short: 2 ticks, long: short * 2 + 10ms, gain: 2, ice: slippery}");
    random.declarations(true).forEach(text -> line(0, text));
    owner = template("owner", random.declarations(false), "do: " + random.actions("only owner"));
    leaver = template("leaver", List.of(), "to: then, after: " + quoted(random.duration()));
    if (!writtenOut) {
      line(0, "templates:");
      declare(owner, "gain: short * 30");
      declare(leaver, "then: nowhere");
    }
    body(root, 0);
    return out.toString();
  }

  private void grow(Shape state, int depth) {
    if (depth == 0
        || (depth < 4 && states.size() < 16 && random.chance(state.isLayer() ? 0.9 : 0.4))) {
      state.layered = random.chance(0.3);

      for (int i = random.between(depth == 0 ? 2 : 1, 4); i > 0; i--) {
        Shape child = new Shape();
        child.parent = state;
        child.name = "S" + (states.size() + 1);
        child.owner = random.chance(0.2);
        random.addState(child.name, child.owner);
        states.add(child);
        state.children.add(child);
        grow(child, depth + 1);
      }
    }
  }

  private Template template(String name, List<String> names, String transition) {
    Map<String, List<String>> lists = actionLists(name);
    String when = quoted("p1 and (" + random.condition(1, true) + ")");
    lists.put("transitions", List.of("{" + transition + ", when: " + when + "}"));
    return new Template(name, names, lists);
  }

  private void declare(Template template, String param) {
    line(1, template.name + ":");
    line(2, "params: {" + param + "}");
    template.names.forEach(text -> line(2, text));
    LISTS.forEach(key -> list(2, key, template.lists.get(key)));
  }

  private Map<String, List<String>> actionLists(String label) {
    Map<String, List<String>> lists = new HashMap<>();
    for (String key : List.of("enter", "exit", "tick")) {
      lists.put(key, random.chance(0.8) ? random.actions(key + " " + label) : List.of());
    }
    return lists;
  }

  private void body(Shape state, int indent) {
    boolean leaf = state.children.isEmpty();
    boolean plainLeaf = leaf && !state.isLayer();
    boolean instant = plainLeaf && random.chance(0.3);
    line(indent, "description: state " + state.name);
    maybe(instant ? 1 : 0, indent, "instant: true");
    maybe(plainLeaf ? 0.1 : 0, indent, "final: true");
    maybe(0.2, indent, "tick_on_enter: true");
    maybe(
        state.parent == null ? 1 : 0.3,
        indent,
        "tags: " + (state.parent == null ? "whole" : random.pick("hot", "[hot, cold]", "cold")));
    maybe(leaf ? 0 : 0.45, indent, "history: " + random.pick("shallow", "deep"));
    maybe(0.12, indent, "paused: " + random.pauseOrFreeze());
    maybe(scaled ? 0.25 : 0, indent, "time_scale: " + random.scale());
    maybe(0.2, indent, "frame: " + quoted("show(dt + " + random.number(1, false) + ")"));
    List<Shape> targets = states.stream().filter(target -> canReach(state, target)).toList();
    List<Template> bases = bases(state, targets, indent);
    Map<String, List<String>> lists = actionLists(state.name);
    lists.put("transitions", transitions(state, targets, instant));
    LISTS.forEach(key -> list(indent, key, over(bases, key, lists.get(key))));
    if (!leaf) {
      maybe(state.layered ? 0 : 0.3, indent, "initial: " + random.any(state.children).name);
      line(indent, state.layered ? "layers:" : "states:");
      for (Shape child : state.children) {
        line(indent + 1, child.name + ":");
        body(child, indent + 2);
      }
    }
  }

  /** Chooses a state's templates, and writes its {@code extends} or else their names. */
  private List<Template> bases(Shape state, List<Shape> targets, int indent) {
    List<Template> bases = new ArrayList<>();
    List<String> params = new ArrayList<>();
    if (state.owner) {
      bases.add(owner);
      if (random.chance(0.5)) {
        params.add("gain: " + random.pick("0", "3", "long * 10"));
      } else if (writtenOut) {
        params.add("gain: short * 30");
      }
    }
    if (state.children.isEmpty() && !targets.isEmpty() && random.chance(0.25)) {
      bases.add(random.between(0, bases.size()), leaver);
      params.add("then: " + random.any(targets).name);
    }
    if (!params.isEmpty()) {
      line(indent, "params: {" + String.join(", ", params) + "}");
    }
    if (writtenOut) {
      bases.forEach(base -> base.names.forEach(text -> line(indent, text)));
    } else if (!bases.isEmpty()) {
      line(indent, "extends: " + bases.stream().map(Template::name).toList());
    }
    return bases;
  }

  /** Lets a state's list replace its templates' or take them in. */
  private List<String> over(List<Template> bases, String key, List<String> own) {
    List<String> inherited = bases.stream().flatMap(base -> base.lists.get(key).stream()).toList();
    if (own.isEmpty()) {
      return writtenOut ? inherited : own;
    }
    List<String> items = new ArrayList<>(own);
    if (!bases.isEmpty() && random.chance(0.8)) {
      items.addAll(random.between(0, own.size()), writtenOut ? inherited : List.of("inherited"));
    }
    return items;
  }

  private List<String> transitions(Shape source, List<Shape> targets, boolean instant) {
    List<String> transitions = new ArrayList<>();
    boolean weighs = random.chance(0.25);
    for (int i = random.between(0, 3) + (source.children.isEmpty() ? 1 : 0); i > 0; i--) {
      List<String> keys = effect(source, targets);
      if (weighs && random.chance(0.8)) {
        keys.add("weight: " + quoted(random.pick("1", "3", random.number(1, true))));
      }
      boolean delivered = random.chance(0.25);
      if (delivered) {
        keys.add("on: " + random.pick("hit", "hit", "t0", "[t1, hit]"));
      }
      boolean waits = random.chance(0.25);
      if (waits) {
        keys.add("after: " + quoted(random.duration()));
      }
      // A game's name keeps instant states out of endless rings, and outer states from hogging.
      if (instant) {
        keys.add("when: " + quoted("p0 or " + random.condition(1, true)));
      } else if (!source.children.isEmpty() && !(waits && keys.get(0).startsWith("do"))) {
        String rare = delivered ? "p1" : random.pick("t0", "t1", "p1 and p2");
        keys.add("when: " + quoted(rare + " and (" + random.condition(1, true) + ")"));
      } else if (!(waits || delivered) || random.chance(0.5)) {
        keys.add("when: " + quoted(random.condition(2, true)));
      }
      transitions.add("{" + String.join(", ", keys) + "}");
    }
    if (random.chance(0.15)) {
      String wait = "{after: " + quoted(random.duration());
      transitions.add(0, wait + ", do: " + random.actions("once " + source.name) + "}");
    }
    return transitions;
  }

  /** Returns the keys that say what a transition does. */
  private List<String> effect(Shape source, List<Shape> targets) {
    List<String> keys = new ArrayList<>();
    if (targets.isEmpty() || random.chance(0.12)) {
      keys.add("do: " + random.actions("only " + source.name));
      return keys;
    }
    String first = random.any(targets).name;
    if (source.parent != null && !source.isLayer() && random.chance(0.25)) {
      keys.add("to: " + random.pick("back", "back", "previous"));
    } else if (random.chance(0.12)) {
      String second = random.any(targets).name;
      keys.add("to: " + List.of(first, second));
      keys.add("via: " + quoted("either('" + first + "', '" + second + "')"));
    } else {
      keys.add("to: " + first + (random.chance(0.2) ? ", reenter: true" : ""));
    }
    if (random.chance(0.4)) {
      keys.add("do: " + random.actions("do " + source.name));
    }
    return keys;
  }

  private static boolean canReach(Shape source, Shape target) {
    Shape shared = source;
    while (!shared.holds(target)) {
      shared = shared.parent;
    }
    return !target.isLayer() && (!shared.layered || shared == source || shared == target);
  }

  private void list(int indent, String key, List<String> items) {
    if (!items.isEmpty()) {
      line(indent, key + ":");
      items.forEach(item -> line(indent + 1, "- " + item));
    }
  }

  private void maybe(double probability, int indent, String text) {
    if (random.chance(probability)) {
      line(indent, text);
    }
  }

  private void line(int indent, String text) {
    out.append("  ".repeat(indent)).append(text).append('\n');
  }
}
