package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays one definition over the one that it extends. What does not change is shared, not copied. */
final class Overlay {
  private static final String INHERITED = "inherited";

  /** What a value is, which decides how it meets the base's. */
  private enum Shape {
    /** A state or the root, whose keys are the format's. */
    STATE,
    /** States by name. */
    STATES,
    /** Timers by name. */
    TIMERS,
    /** A timer, whose keys are the format's. */
    TIMER,
    /** Values by name. */
    VALUES,
    /** A list that replaces the base's. */
    LIST,
    /** A list of names that joins the base's. */
    JOINED,
    /** Anything else. */
    VALUE;

    boolean hasOwnKeys() {
      return this == STATE || this == TIMER;
    }

    Shape of(String key) {
      if (this != STATE) {
        return this == STATES ? STATE : this == TIMERS ? TIMER : VALUE;
      }
      return switch (key) {
        case "states", "layers" -> STATES;
        case "timers" -> TIMERS;
        case "params", "vars", "conditions" -> VALUES;
        case "enter", "exit", "tick", "frame", "transitions", "formerly" -> LIST;
        case "triggers", "tags" -> JOINED;
        default -> VALUE;
      };
    }
  }

  private final Problems problems;
  private final boolean hasBase;

  private Overlay(Problems problems, boolean hasBase) {
    this.problems = problems;
    this.hasBase = hasBase;
  }

  /** Merges a file with its base, which is null if it extends nothing. */
  static Node.Mapping merge(Node.@Nullable Mapping base, Node.Mapping own, Problems problems) {
    return new Overlay(problems, base != null).mapping(Shape.STATE, base, own);
  }

  private Node value(Shape shape, @Nullable Node base, Node own) {
    if (own instanceof Node.Empty) {
      return base == null ? own : base;
    } else if (shape == Shape.LIST) {
      return list(Node.itemsOf(base), own);
    } else if (shape == Shape.JOINED) {
      return joined(Node.itemsOf(base), own);
    } else if (shape != Shape.VALUE && own instanceof Node.Mapping mapping) {
      return mapping(shape, base instanceof Node.Mapping under ? under : null, mapping);
    }
    return own;
  }

  private Node.Mapping mapping(Shape shape, Node.@Nullable Mapping base, Node.Mapping own) {
    List<Node.Entry> merged = new ArrayList<>();
    Map<String, Integer> unmatched = new HashMap<>();
    if (base != null) {
      for (Node.Entry entry : base.entries()) {
        unmatched.putIfAbsent(name(shape, entry), merged.size());
        merged.add(entry);
      }
    }
    boolean changed = base != null;
    for (Node.Entry entry : own.entries()) {
      String name = name(shape, entry);
      // A key that repeats in another letter case is kept apart, for the next stage to report.
      Integer place = unmatched.remove(name);
      Node under = place == null ? null : merged.get(place).value();
      Node value = value(shape.of(name), under, entry.value());
      changed |= !same(value, entry.value());
      if (place == null) {
        merged.add(new Node.Entry(entry.key(), value));
      } else if (!same(value, under)) {
        merged.set(place, new Node.Entry(entry.key(), value));
      }
    }
    return changed ? new Node.Mapping(List.copyOf(merged), own.position()) : own;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing by value would walk both trees.
  private static boolean same(Node one, @Nullable Node other) {
    return one == other;
  }

  private static String name(Shape shape, Node.Entry entry) {
    return shape.hasOwnKeys() ? entry.keyword() : entry.key().text();
  }

  private Node list(List<Node> base, Node own) {
    List<Node> merged = new ArrayList<>();
    boolean inherits = false;
    for (Node item : Node.itemsOf(own)) {
      if (!isInherited(item)) {
        refuseInheritedDo(item);
        merged.add(item);
      } else if (inherits) {
        problems.add(
            Code.BAD_VALUE, item.span(), "'inherited' is in this list twice", "Remove one.");
      } else {
        requireBase(item);
        inherits = true;
        merged.addAll(base);
      }
    }
    return inherits ? new Node.Sequence(List.copyOf(merged), own.position()) : own;
  }

  private Node joined(List<Node> base, Node own) {
    Set<String> known = new HashSet<>();
    for (Node item : base) {
      if (item instanceof Node.Scalar name) {
        known.add(name.text());
      }
    }
    List<Node> merged = new ArrayList<>(base);
    for (Node item : Node.itemsOf(own)) {
      if (isInherited(item)) {
        requireBase(item);
      } else if (!(item instanceof Node.Scalar name && known.contains(name.text()))) {
        merged.add(item);
      }
    }
    return base.isEmpty() && merged.size() == Node.itemsOf(own).size()
        ? own
        : new Node.Sequence(List.copyOf(merged), own.position());
  }

  private void requireBase(Node item) {
    if (!hasBase) {
      problems.add(
          Code.NOT_ALLOWED,
          item.span(),
          "'inherited' stands for the base file's list, but this file extends nothing",
          "Add 'extends: base.yaml' at the top of the file, or remove this item.");
    }
  }

  /** Transitions have no names, so there is no telling which of the base's is meant. */
  private void refuseInheritedDo(Node transition) {
    List<Node.Entry> entries = transition instanceof Node.Mapping map ? map.entries() : List.of();
    for (Node.Entry entry : entries) {
      for (Node item : Node.itemsOf(entry.is("do") ? entry.value() : null)) {
        if (isInherited(item)) {
          problems.add(
              Code.NOT_ALLOWED,
              item.span(),
              "a transition is replaced whole, so its 'do' has nothing to inherit",
              "Write the actions out here.");
        }
      }
    }
  }

  private static boolean isInherited(Node item) {
    return item instanceof Node.Scalar scalar && scalar.text().equals(INHERITED);
  }
}
