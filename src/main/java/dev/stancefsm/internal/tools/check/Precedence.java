package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The transitions that are tried before the one in hand, on the way down from the root. */
final class Precedence {
  /** Up to this many are all weighed together. Of more, only those that read the same inputs. */
  private static final int FEW = 12;

  private static final int MOST = 32;

  /**
   * A transition that was tried.
   *
   * @param passed what must be so for the search to get past it and on to a state inside
   */
  record Tried(int place, TransitionDef transition, Claim holds, Claim passed) {
    Claim seenFrom(StateDef state) {
      return state.id() == transition.source().id() ? holds.not() : passed;
    }
  }

  private final List<Tried> stack = new ArrayList<>();
  private final Map<Unknown, List<Tried>> byUnknown = new HashMap<>();

  /** Stands for whatever is known without asking: no unknown at all, or which state is active. */
  private final Unknown given = Unknown.unsure();

  int size() {
    return stack.size();
  }

  void push(TransitionDef transition, Claim holds, Claim passed) {
    Tried tried = new Tried(stack.size(), transition, holds, passed);
    stack.add(tried);
    for (Unknown unknown : keys(holds)) {
      byUnknown.computeIfAbsent(unknown, unused -> new ArrayList<>()).add(tried);
    }
  }

  void popTo(int size) {
    while (stack.size() > size) {
      for (Unknown unknown : keys(stack.remove(stack.size() - 1).holds())) {
        List<Tried> readers = Objects.requireNonNull(byUnknown.get(unknown));
        readers.remove(readers.size() - 1);
        if (readers.isEmpty()) {
          byUnknown.remove(unknown);
        }
      }
    }
  }

  private Set<Unknown> keys(Claim claim) {
    Set<Unknown> keys = claim.unknowns();
    if (keys.stream().allMatch(unknown -> unknown.kind == Unknown.Kind.CHOICE)) {
      keys.add(given);
    }
    return keys;
  }

  /** Returns those from a place on that could bear on a claim, in the order that they are tried. */
  List<Tried> bearingOn(Claim claim, int from) {
    if (stack.size() - from <= FEW) {
      return stack.subList(from, stack.size());
    }
    TreeMap<Integer, Tried> found = new TreeMap<>();
    Set<Unknown> keys = claim.unknowns();
    keys.add(given);
    for (Unknown key : keys) {
      for (Unknown unknown = key; unknown != null; unknown = unknown.outer) {
        List<Tried> readers = byUnknown.getOrDefault(unknown, List.of());
        // The first and the latest are the likeliest to be at fault.
        for (int i = 0; i < Math.min(readers.size(), FEW) && found.size() < MOST; i++) {
          for (Tried tried : List.of(readers.get(i), readers.get(readers.size() - 1 - i))) {
            if (tried.place() >= from) {
              found.put(tried.place(), tried);
            }
          }
        }
      }
    }
    return new ArrayList<>(found.values());
  }
}
