package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.value.Ticks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that stops or scales one clock. Things with equal paces can share a clock.
 *
 * @param pauses the states whose pause stops it, outermost first
 * @param scales the states whose {@code time_scale} applies to it, outermost first
 * @param timer a timer whose own pause stops it
 */
public record Pace(List<StateDef> pauses, List<StateDef> scales, @Nullable TimerDef timer) {
  /** The pace of the tick count. */
  public static final Pace STEADY = new Pace(List.of(), List.of(), null);

  public boolean isSteady() {
    return pauses.isEmpty() && scales.isEmpty() && timer == null;
  }

  /** Returns what its clock gains in a tick at full speed. */
  public long unit() {
    return isScaled() ? Ticks.UNIT : 1;
  }

  public boolean isScaled() {
    return !scales.isEmpty();
  }
}
