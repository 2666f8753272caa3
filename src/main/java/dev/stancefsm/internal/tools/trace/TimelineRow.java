package dev.stancefsm.internal.tools.trace;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One tick of a timeline, or a run of quiet ones.
 *
 * @param inputs what the game set, wrote and sent, in words
 * @param actions the game's actions in each of the ticks, in words
 */
record TimelineRow(TickRecord first, TickRecord last, List<String> inputs, List<String> actions) {
  private static final int WRAP = 60;

  /** Returns this row with the next folded into it, or null if the next shows something new. */
  @Nullable TimelineRow fold(TimelineRow next) {
    boolean same =
        isQuiet()
            && next.isQuiet()
            && first.tick() > 0
            && next.first.tick() == last.tick() + 1
            && last.active().equals(next.last.active())
            && actions.equals(next.actions)
            && last.runningTimers().keySet().equals(next.last.runningTimers().keySet())
            && last.changedVars().keySet().equals(next.last.changedVars().keySet());
    return same ? new TimelineRow(first, next.last, inputs, actions) : null;
  }

  private boolean isQuiet() {
    return inputs.isEmpty() && first.moves().isEmpty();
  }

  /** Returns the lines of each column of the {@link Table}. */
  List<List<String>> cells() {
    String ticks = first.tick() + (last.tick() == first.tick() ? "" : "-" + last.tick());
    return List.of(
        List.of(ticks), inputs, List.of(String.join(", ", last.leaves())), timers(), happened());
  }

  /**
   * Returns the lines to show under the row: why its first tick went as it did, if that is known.
   */
  List<String> notes() {
    return first.evaluation() == null ? List.of() : first.evaluation().lines();
  }

  private List<String> timers() {
    Map<String, Long> atFirst = first.runningTimers();
    List<String> timers = new ArrayList<>();
    last.runningTimers()
        .forEach(
            (name, left) -> {
              long from = atFirst.getOrDefault(name, left);
              String span = (from == left ? "" : from + "..") + left;
              timers.add(name + " " + (Ticks.isForever(left) ? "forever" : span));
            });
    return timers;
  }

  /** Returns a line for each transition, and then the actions and the vars, several to a line. */
  private List<String> happened() {
    StateIndex index = first.machine().index();
    List<String> lines = new ArrayList<>();
    for (TickEvent.Move move : first.moves()) {
      lines.add(
          index.shortName(move.from())
              + " -> "
              + index.shortName(move.to())
              + ExprText.cause(move.transition()));
    }
    int transitions = lines.size();
    List<String> effects = new ArrayList<>(actions);
    last.changedVars().forEach((name, value) -> effects.add(name + " = " + Timeline.brief(value)));
    for (String effect : effects) {
      int end = lines.size() - 1;
      if (end >= transitions && lines.get(end).length() + effect.length() < WRAP) {
        lines.set(end, lines.get(end) + ", " + effect);
      } else {
        lines.add(effect);
      }
    }
    return lines;
  }
}
