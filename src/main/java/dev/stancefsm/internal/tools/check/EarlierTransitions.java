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

/**
 * The transitions that are tried before the one in hand, on the way down from the root. They are
 * indexed by what they read, so that a state with thousands is not checked in quadratic time.
 */
final class EarlierTransitions {
  /** Up to this many are all weighed together. Of more, only those that read the same inputs. */
  private static final int FEW = 12;

  private static final int MAX = 32;

  /**
   * A transition that was tried.
   *
   * @param passed what must be so for the search to get past it and on to a state inside
   */
  record Tried(int place, TransitionDef transition, Constraint holds, Constraint passed) {
    Constraint seenFrom(StateDef state) {
      return state == transition.source() ? holds.not() : passed;
    }
  }

  private final List<Tried> stack = new ArrayList<>();
  private final Map<Quantity, List<Tried>> byQuantity = new HashMap<>();

  /**
   * The index key of those that read no input, or only which state is active: they can bear on any
   * other.
   */
  private final Quantity given = Quantity.unsure();

  int size() {
    return stack.size();
  }

  void push(TransitionDef transition, Constraint holds, Constraint passed) {
    Tried tried = new Tried(stack.size(), transition, holds, passed);
    stack.add(tried);
    for (Quantity quantity : keys(holds)) {
      byQuantity.computeIfAbsent(quantity, unused -> new ArrayList<>()).add(tried);
    }
  }

  void popTo(int size) {
    while (stack.size() > size) {
      for (Quantity quantity : keys(stack.remove(stack.size() - 1).holds())) {
        List<Tried> readers = Objects.requireNonNull(byQuantity.get(quantity));
        readers.remove(readers.size() - 1);
        if (readers.isEmpty()) {
          byQuantity.remove(quantity);
        }
      }
    }
  }

  private Set<Quantity> keys(Constraint constraint) {
    Set<Quantity> keys = constraint.quantities();
    if (keys.stream().allMatch(quantity -> quantity.kind == Quantity.Kind.CHOICE)) {
      keys.add(given);
    }
    return keys;
  }

  /**
   * Returns those from a place on that could bear on a constraint, in the order that they are
   * tried.
   */
  List<Tried> bearingOn(Constraint constraint, int from) {
    if (stack.size() - from <= FEW) {
      return stack.subList(from, stack.size());
    }
    TreeMap<Integer, Tried> found = new TreeMap<>();
    Set<Quantity> keys = constraint.quantities();
    keys.add(given);
    for (Quantity key : keys) {
      for (Quantity quantity = key; quantity != null; quantity = quantity.outer) {
        List<Tried> readers = byQuantity.getOrDefault(quantity, List.of());
        // The first and the latest are the likeliest to be at fault.
        for (int i = 0; i < Math.min(readers.size(), FEW) && found.size() < MAX; i++) {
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
