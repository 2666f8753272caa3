package dev.stancefsm.internal.tools.explain;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * One tick's evaluation. Immutable, so another thread may put it into words.
 *
 * @param attempts those that were tried, in that order, and then the rest in file order
 * @param timers the {@code start} of each timer that has one
 */
public record TickTrace(long tick, List<Attempt> attempts, List<TimerReading> timers) {
  /** What a timer's {@code start} came to. */
  public record TimerReading(TimerDef timer, Reading start) {}

  /**
   * Returns a line for each transition, with its reason.
   *
   * @param brief whether to leave out the transitions of states that were only just entered
   */
  public List<String> lines(boolean brief) {
    List<String> lines = new ArrayList<>();
    for (Attempt attempt : attempts) {
      if (!brief || attempt.verdict() != Attempt.Verdict.JUST_ENTERED) {
        lines.add(
            Words.plain(
                ExprText.heading(attempt.transition())
                    + ": "
                    + attempt.outcome()
                    + " ("
                    + attempt.reason()
                    + ")"));
      }
    }
    return lines;
  }
}
