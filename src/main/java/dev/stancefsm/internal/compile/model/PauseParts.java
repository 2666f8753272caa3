package dev.stancefsm.internal.compile.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code or} parts of a state's {@code paused}, sorted by the kind of pause that they make.
 *
 * @param ordinary the parts that are not bare timers, under which sends are missed; null if it has
 *     none
 * @param freezing the bare timers, which make a freeze unless the other holds; null if it has none
 */
public record PauseParts(@Nullable Expr ordinary, @Nullable Expr freezing) {
  public static PauseParts of(StateDef state, Semantics semantics) {
    Expr paused = state.behaviour().paused();
    List<Expr> others = new ArrayList<>();
    List<Expr> timers = new ArrayList<>();
    if (paused != null && semantics == Semantics.CURRENT) {
      sort(paused, others, timers);
    }
    if (timers.isEmpty()) {
      return new PauseParts(paused, null);
    }
    return others.isEmpty()
        ? new PauseParts(null, paused)
        : new PauseParts(anyOf(others), anyOf(timers));
  }

  private static void sort(Expr part, List<Expr> others, List<Expr> timers) {
    if (part instanceof Expr.ConditionRef || (part instanceof Expr.Logic logic && !logic.all())) {
      for (Expr operand : part.operands()) {
        sort(operand, others, timers);
      }
    } else {
      (part instanceof Expr.TimerRef ? timers : others).add(part);
    }
  }

  private static Expr anyOf(List<Expr> parts) {
    return parts.size() == 1 ? parts.get(0) : new Expr.Logic(false, List.copyOf(parts));
  }
}
