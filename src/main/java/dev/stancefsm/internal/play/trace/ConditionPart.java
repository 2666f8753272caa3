package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one part of a condition came to.
 *
 * @param value null if an earlier part had already decided the matter
 * @param history for a timer, its {@link Tracer#deadline}; for a trigger, the ticks since it was
 *     last true, or -1; for a time, the tick rate
 * @param tick the tick that read it
 * @param progress for a timer that is a sequence, how far that had come
 */
public record ConditionPart(
    Expr expr,
    @Nullable Value value,
    long history,
    long tick,
    @Nullable Progress progress,
    List<ConditionPart> parts) {
  boolean holds() {
    return value != null && value.isTrue();
  }

  public String text() {
    return ExprText.of(expr);
  }

  /** Returns the value in words, such as "ran out 2 ticks ago". */
  public String words() {
    if (value == null) {
      return "not needed";
    } else if (expr instanceof Expr.TimerRef) {
      return timer() + (progress == null || value.isTrue() ? "" : "; " + progress.words(tick));
    } else if (expr instanceof Expr.TriggerRef) {
      return value.isTrue()
          ? "sent for this tick"
          : history < 0
              ? "not sent"
              : history == 0 ? "consumed earlier in this tick" : "last sent " + ago(history);
    } else if (Expr.Compare.countsTicks(expr)) {
      double ticks = Ticks.snap(value.number(), (int) history);
      return (Double.isInfinite(ticks) ? "" : Timeline.brief(value) + "s, ")
          + Timeline.ticks(ticks);
    }
    return value.toString();
  }

  /** "Ran out 1 tick ago" means that the tick before this one was its last. */
  private String timer() {
    if (history > tick) {
      return Ticks.isForever(history - tick)
          ? "running, with no end"
          : "running, " + Words.count(history - tick, "tick") + " left";
    }
    return history == 0
        ? "not started"
        : history < 0
            ? "consumed " + ago(tick + 1 + history)
            : "ran out " + ago(tick - history + 1);
  }

  private static String ago(long ticks) {
    return ticks == 0 ? "earlier in this tick" : Words.count(ticks, "tick") + " ago";
  }

  /** Adds the smallest parts that decided this one, as "text: words". */
  void decisive(Set<String> reasons) {
    if (value == null || expr instanceof Expr.Literal) {
      return;
    }
    boolean drawn = expr instanceof Expr.Chance || expr instanceof Expr.Draw;
    boolean named = expr instanceof Expr.ConditionRef && expr.type() != ValueType.BOOLEAN;
    if (parts.isEmpty() || drawn || named) {
      reasons.add(text() + ": " + words());
      return;
    }
    for (ConditionPart part : parts) {
      if (!(expr instanceof Expr.Logic) || value.equals(part.value)) {
        part.decisive(reasons);
      }
    }
  }
}
