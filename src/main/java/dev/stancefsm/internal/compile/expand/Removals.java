package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the states that are {@code removed}, with the bases' transitions to them. It runs when
 * all else is expanded and those states are still in the tree, so that each reference can be read
 * as its own base meant it.
 */
final class Removals {
  /** Params that name each other are an error of a later stage, so a long chain is given up. */
  private static final int MAX_PARAMS_FOLLOWED = 64;

  private static final class State {
    final @Nullable State parent;
    final String name;
    final Node written;

    /** Several have one name if a variant removes a state and a later one has a new one. */
    final Map<String, List<State>> children = new LinkedHashMap<>();

    final Map<String, Node> params = new HashMap<>();

    /** The word {@code removed} that deletes it. */
    @Nullable Node removal;

    State(@Nullable State parent, String name, Node written) {
      this.parent = parent;
      this.name = name;
      this.written = written;
    }

    List<State> named(String child) {
      return children.getOrDefault(child, List.of());
    }

    List<String> path() {
      List<String> path = new ArrayList<>();
      for (State state = this; state.parent != null; state = state.parent) {
        path.add(0, state.name);
      }
      return path;
    }
  }

  /** A param's value, and the state that declares it. */
  private record Param(State state, String name, Node value) {}

  private final LayingOrder order;
  private final Map<String, Position> removed;
  private final Problems problems;
  private final Map<String, List<State>> byName = new HashMap<>();
  private final Map<String, List<State>> byTail = new HashMap<>();

  /** Fills {@code removed} with the name of each state that goes, and the word that deletes it. */
  Removals(LayingOrder order, Map<String, Position> removed, Problems problems) {
    this.removed = removed;
    this.order = order;
    this.problems = problems;
  }

  Node.Mapping apply(Node.Mapping machine, List<Node.Entry> overrides) {
    State root = new State(null, "", machine);
    index(root);
    for (Node.Entry override : overrides) {
      Param param = param(root, override.key().text());
      if (param != null) {
        param.state().params.put(param.name(), override.value());
      }
    }
    return prune(root, machine);
  }

  private void index(State state) {
    for (Node.Entry param : Node.entriesOf(state.written.under("params"))) {
      state.params.put(param.key().text(), param.value());
    }
    for (String key : List.of("states", "layers")) {
      for (Node.Entry entry : Node.entriesOf(state.written.under(key))) {
        String name = entry.key().text();
        List<State> namesakes = state.named(name);
        if (!Overlay.isRemoved(entry.value())) {
          State child = new State(state, name, entry.value());
          file(child, state.children);
          file(child, byName);
          index(child);
        } else if (!namesakes.isEmpty()) {
          State gone = namesakes.get(namesakes.size() - 1);
          gone.removal = entry.value();
          note(gone, entry.value().position());
        } else {
          Set<String> known = name.contains(".") ? Set.of() : state.children.keySet();
          problems.add(
              Code.UNKNOWN_STATE,
              entry.key().span().written(),
              "no base has a state " + Words.quote(name) + " here to remove",
              problems.suggest(
                  name,
                  known,
                  "Write it under the same parent as in the base, or delete this line."));
        }
      }
    }
  }

  private static void file(State state, Map<String, List<State>> byName) {
    byName.putIfAbsent(state.name, new ArrayList<>());
    byName.get(state.name).add(state);
  }

  private void note(State gone, Position removal) {
    removed.putIfAbsent(gone.name, removal);
    for (List<State> namesakes : gone.children.values()) {
      for (State child : namesakes) {
        note(child, removal);
      }
    }
  }

  private Node.Mapping prune(State state, Node.Mapping written) {
    List<Node.Entry> kept = new ArrayList<>();
    boolean emptied = !state.children.isEmpty();
    for (String name : state.children.keySet()) {
      emptied &= child(state, name, List.of()) == null;
    }
    for (Node.Entry entry : written.entries()) {
      Node value = entry.value();
      if ((entry.is("states") || entry.is("layers")) && !Node.entriesOf(value).isEmpty()) {
        Node.Mapping children = children(state, (Node.Mapping) value);
        // A machine left with no states keeps the key, for the next stage to report.
        boolean dropped = children.entries().isEmpty() && !(emptied && state.parent == null);
        value = dropped ? null : children;
      } else if (entry.is("transitions")) {
        value = transitions(state, value);
      } else if (entry.is("initial") && value instanceof Node.Scalar name) {
        value = emptied || isRemovedInitial(state, name) ? null : value;
      }
      if (value != null) {
        kept.add(new Node.Entry(entry.key(), value));
      }
    }
    return new Node.Mapping(List.copyOf(kept), written.position());
  }

  private Node.Mapping children(State parent, Node.Mapping written) {
    Map<String, Node.Entry> last = new LinkedHashMap<>();
    for (Node.Entry entry : written.entries()) {
      last.remove(entry.key().text());
      last.put(entry.key().text(), entry);
    }
    List<Node.Entry> kept = new ArrayList<>();
    for (Node.Entry entry : last.values()) {
      State child = child(parent, entry.key().text(), List.of());
      if (child != null && !Overlay.isRemoved(entry.value())) {
        kept.add(
            entry.value() instanceof Node.Mapping own
                ? new Node.Entry(entry.key(), prune(child, own))
                : entry);
      }
    }
    return new Node.Mapping(List.copyOf(kept), written.position());
  }

  /** Starting in whichever state is now first would be a guess, so the variant has to choose. */
  private boolean isRemovedInitial(State state, Node.Scalar initial) {
    State meant = child(state, initial.text(), List.of(initial));
    if (meant == null || meant.removal == null || child(state, initial.text(), List.of()) != null) {
      return false;
    }
    problems.add(
        Code.UNKNOWN_STATE,
        meant.removal.span().written(),
        Words.quote(initial.text()) + " is removed, but a base names it as 'initial'",
        "Name another state with 'initial', beside this 'states'.");
    return true;
  }

  private Node transitions(State from, Node written) {
    List<Node> kept = new ArrayList<>();
    boolean changed = false;
    for (Node transition : Node.itemsOf(written)) {
      List<Node> targets = Node.itemsOf(transition.under("to"));
      List<Node> left = new ArrayList<>();
      for (Node target : targets) {
        if (!(target instanceof Node.Scalar reference && isRemoved(from, reference))) {
          left.add(target);
        }
      }
      changed |= left.size() < targets.size();
      if (left.size() == targets.size()) {
        kept.add(transition);
      } else if (!left.isEmpty() && transition instanceof Node.Mapping map) {
        List<Node> values = new ArrayList<>();
        for (Node.Entry entry : map.entries()) {
          values.add(
              entry.is("to") ? new Node.Sequence(left, entry.value().position()) : entry.value());
        }
        kept.add(map.withValues(values));
      }
    }
    return changed ? new Node.Sequence(List.copyOf(kept), written.position()) : written;
  }

  /** Follows a target to a state, through any params that stand for it. */
  private boolean isRemoved(State source, Node.Scalar target) {
    List<Node> words = new ArrayList<>(List.of(target));
    State from = source;
    String reference = target.text();
    Param param = find(from, reference, words).isEmpty() ? param(from, reference) : null;
    while (param != null
        && param.value() instanceof Node.Scalar value
        && words.size() < MAX_PARAMS_FOLLOWED) {
      words.add(value);
      from = param.state();
      reference = value.text().trim();
      boolean quoted =
          reference.length() > 1 && (reference.startsWith("'") || reference.startsWith("\""));
      param = quoted ? null : param(from, reference);
      reference = quoted ? reference.substring(1, reference.length() - 1) : reference;
    }
    for (State meant : find(from, reference, words)) {
      for (State state = meant; state != null; state = state.parent) {
        if (isRemovedAfter(state, words)) {
          return true;
        }
      }
    }
    return false;
  }

  private @Nullable Param param(State from, String reference) {
    int dot = reference.lastIndexOf('.');
    String name = reference.substring(dot + 1);
    List<State> owners =
        dot < 0 ? List.of(from) : find(from, reference.substring(0, dot), List.of());
    for (State state = owners.isEmpty() ? null : owners.get(0);
        state != null;
        state = dot < 0 ? state.parent : null) {
      Node value = state.params.get(name);
      if (value != null) {
        return new Param(state, name, value);
      }
    }
    return null;
  }

  /** Returns a sibling, a child, the state at a whole path, or else all whose paths end so. */
  private List<State> find(State from, String reference, List<Node> words) {
    State found = from.parent == null ? null : child(from.parent, reference, words);
    found = found != null ? found : child(from, reference, words);
    if (found != null) {
      return List.of(found);
    }
    found = from;
    while (found.parent != null) {
      found = found.parent;
    }
    for (String name : reference.split("\\.", -1)) {
      found = found == null ? null : child(found, name, words);
    }
    return found != null ? List.of(found) : endingIn(reference);
  }

  private List<State> endingIn(String reference) {
    if (byTail.containsKey(reference)) {
      return byTail.get(reference);
    }
    String[] names = reference.split("\\.", -1);
    List<State> found = byName.getOrDefault(names[0], List.of());
    for (int i = 1; i < names.length; i++) {
      List<State> inner = new ArrayList<>();
      for (State state : found) {
        inner.addAll(state.named(names[i]));
      }
      found = inner;
    }
    byTail.put(reference, found);
    return found;
  }

  /** Returns the child as some words saw it; with no words, the one that is left in the end. */
  private @Nullable State child(State parent, String name, List<Node> words) {
    for (State child : parent.named(name)) {
      if (child.removal == null || (!words.isEmpty() && isRemovedAfter(child, words))) {
        return child;
      }
    }
    return null;
  }

  private boolean isRemovedAfter(State state, List<Node> words) {
    if (state.removal == null || state.parent == null) {
      return false;
    }
    for (Node word : words) {
      if (!order.isBefore(word.position(), state.removal.position(), state.parent.path())) {
        return false;
      }
    }
    return true;
  }
}
