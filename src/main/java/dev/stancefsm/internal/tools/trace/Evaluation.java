package dev.stancefsm.internal.tools.trace;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * Why each transition of one tick was or was not taken.
 *
 * @param attempts those that were tried, in that order, and then the rest in file order
 * @param timers the {@code start} of each timer that has one
 */
public record Evaluation(List<Attempt> attempts, List<TimerStart> timers) {
  /** What a timer's {@code start} came to. */
  public record TimerStart(TimerDef timer, ConditionPart start) {}

  /** Returns a line for each transition, but for those of states that were only just entered. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Attempt attempt : attempts) {
      if (attempt.verdict() != Attempt.Verdict.JUST_ENTERED) {
        String heading = ExprText.heading(attempt.transition());
        lines.add(
            Words.plain(
                heading + ": " + attempt.outcome().words() + " (" + attempt.reason() + ")"));
      }
    }
    return lines;
  }
}
