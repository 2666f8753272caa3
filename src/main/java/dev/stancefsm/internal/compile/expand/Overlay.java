package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays a file, a template or a state over all before it. What does not change is shared. */
final class Overlay {
  static final String INHERITED = "inherited";
  static final String REMOVED = "removed";

  /** What a value is, which decides how it meets the base's. */
  enum Merge {
    /** A state, a template or the root, whose keys are the format's. */
    STATE,
    /** States by name. */
    STATES,
    /** Templates by name. */
    TEMPLATES,
    /** Timers by name. */
    TIMERS,
    /** A timer or the naming of a sheet, whose keys are the format's. */
    TIMER,
    /** Values by name. */
    VALUES,
    /** Actions or transitions, which replace those of the layer's own bases and follow the rest. */
    STEPS,
    /** A list that replaces all before it. */
    LIST,
    /** A list of names that joins the base's. */
    JOINED,
    /** Anything else. */
    VALUE;

    boolean isList() {
      return this == STEPS || this == LIST || this == JOINED;
    }

    Merge of(String key) {
      if (this != STATE) {
        return this == STATES || this == TEMPLATES ? STATE : this == TIMERS ? TIMER : VALUE;
      }
      Shape.Key row = Shape.FILE.key(key);
      return switch (row == null ? Shape.TEXT : row.value()) {
        case STATES -> STATES;
        case TEMPLATES -> TEMPLATES;
        case TIMERS -> TIMERS;
        case TABLE, VARIANTS -> TIMER;
        case PARAMS, VARS, CONDITIONS, VALUES, RENAMED -> VALUES;
        case ACTION, TRANSITION -> STEPS;
        case TRIGGERS, TAG -> JOINED;
        default -> row != null && row.list() ? LIST : VALUE;
      };
    }
  }

  private final Set<Object> ownBases;
  private final Set<Link> restated;
  private final Problems problems;

  /**
   * Makes the overlay for one layer, from the {@linkplain Position#giver givers} that it extends.
   */
  Overlay(Set<Object> ownBases, Set<Link> restated, Problems problems) {
    this.restated = restated;
    this.ownBases = ownBases;
    this.problems = problems;
  }

  /**
   * Merges a layer with all before it, which is null for the first. An {@code inherited} that finds
   * no list stays, for the state's own bases. A {@code removed} is put after the state that it
   * names, and both stay for {@link Removals}.
   */
  Node.Mapping lay(Node.@Nullable Mapping before, Node.Mapping own) {
    return mapping(Merge.STATE, before, own);
  }

  static boolean isInherited(Node item) {
    return item instanceof Node.Scalar scalar && scalar.text().equals(INHERITED);
  }

  static boolean isRemoved(Node state) {
    return state instanceof Node.Scalar scalar && scalar.text().equals(REMOVED);
  }

  private Node value(Merge merge, @Nullable Node base, Node own) {
    if (own instanceof Node.Empty) {
      return base == null ? own : base;
    } else if (merge == Merge.JOINED) {
      return joined(Node.itemsOf(base), own);
    } else if (merge.isList()) {
      return list(merge, base instanceof Node.Empty ? null : base, own);
    } else if (merge == Merge.TIMER
        && own instanceof Node.Scalar file
        && base != null
        && base.under("file") != null) {
      // Another sheet is read as the base's was.
      return value(
          merge,
          base,
          new Node.Mapping(List.of(TableExpander.entry("file", file)), own.position()));
    } else if (merge != Merge.VALUE && own instanceof Node.Mapping mapping) {
      return mapping(merge, base instanceof Node.Mapping under ? under : null, mapping);
    }
    return own;
  }

  private Node.Mapping mapping(Merge merge, Node.@Nullable Mapping base, Node.Mapping own) {
    List<Node.Entry> merged = new ArrayList<>();
    Map<String, Integer> unmatched = new HashMap<>();
    for (Node.Entry entry : Node.entriesOf(base)) {
      if (merge == Merge.STATES && isRemoved(entry.value())) {
        unmatched.remove(name(merge, entry));
      } else {
        unmatched.putIfAbsent(name(merge, entry), merged.size());
      }
      merged.add(entry);
    }
    boolean changed = base != null;
    for (Node.Entry entry : own.entries()) {
      String name = name(merge, entry);
      // A key that repeats in another letter case is kept apart, for the next stage to report.
      Integer place = unmatched.remove(name);
      if (place != null && merge != Merge.STATE && merge != Merge.TIMER) {
        restate(entry.key(), merged.get(place).key());
      }
      if (merge == Merge.STATES && isRemoved(entry.value())) {
        place = null;
      }
      Node under = place == null ? null : merged.get(place).value();
      Node value = value(merge.of(name), under, entry.value());
      changed |= !Node.same(value, entry.value());
      if (place == null) {
        merged.add(new Node.Entry(entry.key(), value));
      } else if (!Node.same(value, under)) {
        merged.set(place, new Node.Entry(entry.key(), value));
      }
    }
    return changed ? new Node.Mapping(List.copyOf(merged), own.position()) : own;
  }

  private static String name(Merge merge, Node.Entry entry) {
    return merge == Merge.STATE || merge == Merge.TIMER ? entry.keyword() : entry.key().text();
  }

  private Node list(Merge merge, @Nullable Node base, Node own) {
    List<Node> merged = new ArrayList<>();
    boolean inherits = false;
    for (Node item : Node.itemsOf(own)) {
      if (!isInherited(item)) {
        refuseInheritedWithin(item);
        merged.add(item);
      } else if (inherits) {
        problems.add(
            Code.BAD_VALUE,
            item.span().written(),
            "'inherited' is in this list twice",
            "Remove one.");
      } else {
        inherits = true;
        merged.addAll(base == null ? List.of(item) : Node.itemsOf(base));
      }
    }
    List<Node> all = new ArrayList<>();
    for (Node item : Node.itemsOf(merge == Merge.STEPS && !inherits ? base : null)) {
      if (!ownBases.contains(item.position().giver())) {
        all.add(item);
      }
    }
    if (all.isEmpty() && !inherits) {
      return own;
    }
    all.addAll(merged);
    return new Node.Sequence(List.copyOf(all), own.position());
  }

  private Node joined(List<Node> base, Node own) {
    if (base.isEmpty()) {
      return own;
    }
    List<Node> merged = oneNameEach(base);
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < merged.size(); i++) {
      places.putIfAbsent(nameOf(merged.get(i)), i);
    }
    places.remove("");
    for (Node item : oneNameEach(Node.itemsOf(own))) {
      Integer place = places.get(nameOf(item));
      if (place != null) {
        restate(item, merged.get(place));
      }
      if (place == null) {
        merged.add(item);
      } else if (item instanceof Node.Mapping trigger) {
        // A trigger's fields merge by name.
        Node under = merged.get(place);
        Node fields = under instanceof Node.Mapping map ? map.entries().get(0).value() : null;
        merged.set(
            place,
            trigger.withValues(
                List.of(value(Merge.VALUES, fields, trigger.entries().get(0).value()))));
      }
    }
    return new Node.Sequence(List.copyOf(merged), own.position());
  }

  private void restate(Node own, Node base) {
    restated.add(new Link(nameSpan(own), nameSpan(base)));
  }

  private static Span nameSpan(Node item) {
    List<Node.Entry> entries = Node.entriesOf(item);
    return (entries.isEmpty() ? item : entries.get(0).key()).span().written();
  }

  /** Splits an item that gives several triggers their fields. */
  private static List<Node> oneNameEach(List<Node> items) {
    List<Node> split = new ArrayList<>();
    for (Node item : items) {
      if (Node.entriesOf(item).size() < 2) {
        split.add(item);
        continue;
      }
      for (Node.Entry entry : Node.entriesOf(item)) {
        split.add(new Node.Mapping(List.of(entry), entry.key().position()));
      }
    }
    return split;
  }

  /** Returns the name of a tag or a trigger, or empty text for an item that has none. */
  private static String nameOf(Node item) {
    List<Node.Entry> entries = Node.entriesOf(item);
    return item instanceof Node.Scalar name
        ? name.text()
        : entries.isEmpty() ? "" : entries.get(0).key().text();
  }

  /** Items have no names, so there is no telling which of the base's is meant. */
  private void refuseInheritedWithin(Node outer) {
    for (Node.Entry entry : Node.entriesOf(outer)) {
      for (Node item : Node.itemsOf(entry.is("do") || entry.is("else") ? entry.value() : null)) {
        refuseInheritedWithin(item);
        if (isInherited(item)) {
          problems.add(
              Code.NOT_ALLOWED,
              item.span().written(),
              "an item of a list is replaced whole, so its "
                  + Words.quote(entry.keyword())
                  + " has nothing to inherit",
              "Write the actions out here.");
        }
      }
    }
  }
}
