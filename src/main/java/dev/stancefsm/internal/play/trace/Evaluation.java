package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why each transition of one tick was or was not taken.
 *
 * @param attempts those that were tried, in that order, and then the rest in file order. One with
 *     {@code on} is there for each of its deliveries.
 * @param timers the {@code start} of each timer that has one
 */
public record Evaluation(List<Attempt> attempts, List<TimerStart> timers) {
  /**
   * What a timer's {@code start} came to.
   *
   * @param steps each of its conditions: one, unless it is a sequence
   * @param progress null unless it is a sequence
   */
  public record TimerStart(TimerDef timer, List<ConditionPart> steps, @Nullable Progress progress) {
    /** Returns its last condition. */
    public ConditionPart start() {
      return steps.get(steps.size() - 1);
    }

    /** Says whether it starts, and how far a sequence has come. */
    public String words() {
      boolean starts =
          progress == null ? start().holds() : progress.kind() == Progress.Kind.COMPLETE;
      return (starts ? "starts afresh" : "does not start")
          + (progress == null ? "" : ": " + progress.words(start().tick()));
    }
  }

  /**
   * Returns a line for each transition, but for those of states that are paused or only just
   * entered. A send that a pause kept from one has its line.
   */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Attempt attempt : attempts) {
      if (attempt.verdict() != Attempt.Verdict.JUST_ENTERED
          && (attempt.verdict() != Attempt.Verdict.PAUSED || attempt.delivery() != null)) {
        String heading = ExprText.heading(attempt.transition());
        lines.add(
            Words.plain(
                heading + ": " + attempt.outcome().words() + " (" + attempt.reason() + ")"));
      }
    }
    return lines;
  }
}
