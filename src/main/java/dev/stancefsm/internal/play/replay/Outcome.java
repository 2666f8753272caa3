package dev.stancefsm.internal.play.replay;

import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a machine made of one recorded tick.
 *
 * @param strayed whether its actions were not the recorded ones
 * @param unanswered the question that stopped it, or null
 * @param error what else stopped it, apart from the recorded exception, or null
 * @param stoppedAt where in its definition it stopped, or null if the tick ran to its end
 */
public record Outcome(
    List<String> transitions,
    List<Queries.ConstantCall> actions,
    boolean strayed,
    Queries.@Nullable ConstantCall unanswered,
    @Nullable String error,
    @Nullable Position stoppedAt) {

  public boolean whole() {
    return stoppedAt == null;
  }

  /** Returns whether the machine did what was recorded, as far as the game could tell. */
  public boolean followed() {
    return !strayed && unanswered == null && error == null;
  }
}
