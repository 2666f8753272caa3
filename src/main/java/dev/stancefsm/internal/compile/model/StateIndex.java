package dev.stancefsm.internal.compile.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the states that a reference can mean. Immutable once made; lookups allocate nothing. */
public final class StateIndex {
  private final StateDef root;

  /** By state id: its children by name. */
  private final List<Map<String, StateDef>> children = new ArrayList<>();

  private final Map<String, List<StateDef>> byName = new LinkedHashMap<>();

  /**
   * One entry for each dotted ending of each path, such as {@code Air.Fall}: its hash in the high
   * half and the state's id in the low, sorted. Keeping the texts would take far more memory.
   */
  private final long[] tails;

  private final List<StateDef> states;

  public StateIndex(List<StateDef> states) {
    this.states = states;
    this.root = states.get(0);
    long[] found = new long[16];
    int count = 0;
    for (StateDef state : states) {
      children.add(state.isLeaf() ? Map.of() : new HashMap<>());
      if (state.isRoot()) {
        continue;
      }
      children.get(state.parent().id()).put(state.name(), state);
      List<StateDef> namesakes = byName.get(state.name());
      if (namesakes == null) {
        namesakes = new ArrayList<>(1);
        byName.put(state.name(), namesakes);
      }
      namesakes.add(state);
      int hash = state.name().hashCode();
      for (StateDef above = state.parent(); !above.isRoot(); above = above.parent()) {
        hash = mix(hash, above.name().hashCode());
        if (count == found.length) {
          found = Arrays.copyOf(found, count * 2);
        }
        found[count++] = ((long) hash << 32) | state.id();
      }
    }
    tails = Arrays.copyOf(found, count);
    Arrays.sort(tails);
  }

  public Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  /** Returns whether just one state has a name. */
  public boolean isUnique(String name) {
    return byName.getOrDefault(name, List.of()).size() == 1;
  }

  public @Nullable StateDef child(StateDef parent, String name) {
    return children.get(parent.id()).get(name);
  }

  /**
   * Returns the one state that a reference means, seen from a state: a sibling, a child, a whole
   * path or the tail of exactly one path. Returns null if there is none, or several.
   */
  public @Nullable StateDef find(StateDef from, String reference) {
    StateDef near = from.isRoot() ? null : child(from.parent(), reference);
    near = near != null ? near : child(from, reference);
    near = near != null ? near : child(root, reference);
    if (near != null) {
      return near;
    }
    if (reference.indexOf('.') < 0) {
      List<StateDef> namesakes = byName.get(reference);
      return namesakes != null && namesakes.size() == 1 ? namesakes.get(0) : null;
    }
    int hash = hashOfTail(reference);
    StateDef tail = null;
    int matches = 0;
    for (int i = -Arrays.binarySearch(tails, (long) hash << 32) - 1;
        i < tails.length && tails[i] >> 32 == hash;
        i++) {
      StateDef state = states.get((int) tails[i]);
      StateDef top = topOfTail(state, reference);
      if (top != null && top.parent().isRoot()) {
        return state;
      } else if (top != null) {
        tail = state;
        matches++;
      }
    }
    return matches == 1 ? tail : null;
  }

  /** Returns every state whose path ends in a reference. */
  public List<StateDef> endingIn(String reference) {
    int dot = reference.lastIndexOf('.');
    List<StateDef> namesakes = byName.getOrDefault(reference.substring(dot + 1), List.of());
    if (dot < 0) {
      return Collections.unmodifiableList(namesakes);
    }
    List<StateDef> matches = new ArrayList<>();
    for (StateDef state : namesakes) {
      if (topOfTail(state, reference) != null) {
        matches.add(state);
      }
    }
    return matches;
  }

  /** Returns the shortest reference that means a state when it is seen from the root. */
  public String shortName(StateDef state) {
    String reference = state.name();
    for (StateDef top = state;
        !top.isRoot() && !top.parent().isRoot() && find(root, reference) != state;
        top = top.parent()) {
      reference = top.parent().name() + "." + reference;
    }
    return reference;
  }

  /** Returns the outermost state that a reference names, if the state's path ends in it. */
  private static @Nullable StateDef topOfTail(StateDef state, String reference) {
    int end = reference.length();
    for (StateDef part = state; !part.isRoot(); part = part.parent()) {
      int start = end - part.name().length();
      if (!reference.startsWith(part.name(), start)
          || (start > 0 && reference.charAt(start - 1) != '.')) {
        return null;
      } else if (start == 0) {
        return part;
      }
      end = start - 1;
    }
    return null;
  }

  private static int hashOfTail(String reference) {
    int hash = 0;
    for (int end = reference.length(); end >= 0; ) {
      int start = reference.lastIndexOf('.', end - 1) + 1;
      int part = 0;
      for (int i = start; i < end; i++) {
        part = 31 * part + reference.charAt(i);
      }
      hash = end == reference.length() ? part : mix(hash, part);
      end = start - 1;
    }
    return hash;
  }

  private static int mix(int inner, int outer) {
    return inner * 0x9E3779B1 + outer;
  }
}
