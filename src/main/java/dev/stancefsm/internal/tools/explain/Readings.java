package dev.stancefsm.internal.tools.explain;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the values that one condition shows as it is evaluated, and rebuilds its tree. */
final class Readings {
  private record Seen(Expr expr, Value value, long history) {}

  private final Deque<Seen> seen = new ArrayDeque<>();

  void add(Expr expr, Value value, long history) {
    seen.add(new Seen(expr, value, history));
  }

  void clear() {
    seen.clear();
  }

  /** Returns the tree of a condition, or null if its evaluation did not begin or did not end. */
  @Nullable Reading take(Expr condition, long tick) {
    Reading reading =
        seen.isEmpty() || seen.getLast().expr() != condition ? null : read(condition, tick);
    seen.clear();
    return reading;
  }

  /**
   * Values arrive innermost first, and {@code and} and {@code or} stop at the first that decides.
   */
  private Reading read(Expr expr, long tick) {
    List<Reading> parts = new ArrayList<>();
    boolean decided = false;
    for (Expr operand : expr instanceof Expr.Ask ? List.<Expr>of() : expr.operands()) {
      Reading part = decided ? new Reading(operand, null, 0, tick, List.of()) : read(operand, tick);
      decided |=
          expr instanceof Expr.Logic logic
              && part.value() != null
              && part.value().isTrue() != logic.all();
      parts.add(part);
    }
    Seen own = seen.remove();
    return new Reading(expr, own.value(), own.history(), tick, List.copyOf(parts));
  }
}
