package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Instance;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How far a sequence has come, or how its last attempt went wrong.
 *
 * @param step the one that is awaited, late or missed, from 1
 * @param ticks how many are left for an awaited step, or by how many a late one was so
 * @param tick the tick in which this was found
 */
public record Progress(TimerDef timer, Kind kind, int step, long ticks, long tick) {
  /** How a sequence stands. */
  public enum Kind {
    AWAITED,
    COMPLETE,
    LATE,
    /** The last step came without this one. */
    MISSED
  }

  /**
   * Returns, for each step but the last, the first tick that is too late for an attempt that has
   * made it; or 0.
   */
  static long[] deadlines(Instance machine, TimerDef timer) {
    long[] deadlines = new long[timer.steps().size()];
    for (int i = 0; i < deadlines.length; i++) {
      Cell step = machine.layout().named(Cell.Kind.STEP, timer.name() + " " + (i + 1));
      deadlines[i] = Tracer.deadline(machine, Objects.requireNonNull(step), machine.tickCount());
    }
    return deadlines;
  }

  /**
   * Works out what reading its steps has done to a sequence. A mistake stands until the sequence
   * moves again, since the question of what went wrong comes some ticks later.
   *
   * @param before the {@link #deadlines} before the steps were read
   */
  static Progress of(
      Instance machine,
      TimerDef timer,
      long[] before,
      List<ConditionPart> steps,
      @Nullable Progress earlier) {
    long now = machine.tickCount();
    int last = before.length;
    Value seconds = Constants.of(Objects.requireNonNull(timer.within()), machine::paramValue);
    long within =
        Ticks.length(Objects.requireNonNull(seconds).number(), machine.model().tickRate(), 0);
    // To a player, attempts that overlap the latest are all one try, which is as good as the best.
    int next = made(before, before[0] - within);
    if (steps.get(last).holds() && now < before[last - 1]) {
      return new Progress(timer, Kind.COMPLETE, last + 1, 0, now);
    }
    Progress mistake = null;
    if (next > 0 && steps.get(next).holds() && now >= before[next - 1]) {
      mistake = new Progress(timer, Kind.LATE, next + 1, now - before[next - 1] + 1, now);
    } else if (next > 0 && !steps.get(next).holds() && steps.get(last).holds()) {
      mistake = new Progress(timer, Kind.MISSED, next + 1, 0, now);
    }
    long[] after = deadlines(machine, timer);
    if (earlier != null
        && earlier.isMistake()
        && Arrays.equals(before, after)
        && (mistake == null || (mistake.kind == earlier.kind && mistake.step == earlier.step))) {
      return earlier;
    } else if (mistake != null) {
      return mistake;
    }
    int made = made(after, after[0] > now + 1 ? now + 2 : after[0] - within);
    return new Progress(
        timer, Kind.AWAITED, made + 1, made == 0 ? 0 : after[made - 1] - now - 1, now);
  }

  /** Returns how many steps of a sequence its furthest attempt that is still in time has made. */
  public static int stepsMade(Instance machine, TimerDef timer) {
    long[] deadlines = deadlines(machine, timer);
    int made = deadlines.length;
    while (made > 0 && deadlines[made - 1] <= machine.tickCount() + 1) {
      made--;
    }
    return made;
  }

  /** Counts the steps that attempts have made whose deadlines are no earlier than one. */
  private static int made(long[] deadlines, long deadline) {
    int made = 0;
    while (made < deadlines.length && deadlines[made] >= Math.max(1, deadline)) {
      made++;
    }
    return made;
  }

  private boolean isMistake() {
    return kind == Kind.LATE || kind == Kind.MISSED;
  }

  /** Returns whether it is under way, or was completed or went wrong in this very tick. */
  boolean isNews(long now) {
    return kind == Kind.AWAITED ? ticks > 0 : tick == now;
  }

  /** Returns it in words, as seen from a tick. */
  public String words(long now) {
    List<Expr> steps = timer.steps();
    Expr condition =
        step <= steps.size() ? steps.get(step - 1) : Objects.requireNonNull(timer.start());
    String name =
        "step " + step + " of " + (steps.size() + 1) + " (" + ExprText.of(condition) + ")";
    String when = now <= tick ? "" : ", " + Words.count(now - tick, "tick") + " ago";
    long left = ticks - Math.max(0, now - tick);
    return switch (kind) {
      case COMPLETE -> "all its steps came in time" + when;
      case LATE -> name + " came " + Words.count(ticks, "tick") + " too late" + when;
      case MISSED -> "the last step came without " + name + when;
      case AWAITED ->
          step == 1 || Ticks.isForever(left)
              ? "waiting for " + name
              : left > 0
                  ? "waiting for " + name + ", " + Words.count(left, "tick") + " left"
                  : name + " did not come in time";
    };
  }
}
