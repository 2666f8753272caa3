package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A state or a timer that is paused in one tick.
 *
 * @param state the one that is paused, or that declares the timer
 * @param timer null if it is the state that is paused
 * @param frozen whether it is a freeze, which loses no send
 * @param condition what its {@code paused} came to, if that was watched
 */
public record Pause(
    StateDef state, @Nullable TimerDef timer, boolean frozen, @Nullable ConditionPart condition) {
  /** Returns whether this keeps a state from ageing, from deliveries and from the step. */
  public boolean covers(StateDef other) {
    return timer == null && state.holds(other);
  }

  /** Returns the name of the timer or the state. */
  public String name() {
    return timer != null ? "timer " + timer.name() : name(state);
  }

  static String name(StateDef state) {
    return state.isRoot() ? "the machine" : state.path();
  }

  /**
   * Returns what is paused and by what, as in "Fight is paused by hit_stop: running, 3 ticks left".
   */
  public String words() {
    Set<String> reasons = new LinkedHashSet<>();
    if (condition != null) {
      condition.decisive(reasons);
    }
    return name() + " is paused" + (reasons.isEmpty() ? "" : " by " + Attempt.join(reasons));
  }
}
