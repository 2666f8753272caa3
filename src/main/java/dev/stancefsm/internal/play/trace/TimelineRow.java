package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One tick of a timeline, or a run of quiet ones.
 *
 * @param inputs what the game set, wrote and sent, in words
 * @param effects the game's actions and the changes of vars in the last tick, as they came
 */
record TimelineRow(TickRecord first, TickRecord last, List<String> inputs, List<Effect> effects) {
  private static final int WRAP = 60;

  /** An action, or a var with its new value. Ticks that differ only in such values share a row. */
  record Effect(String subject, String value) {}

  /** Returns this row with the next folded into it, or null if the next shows something new. */
  @Nullable TimelineRow fold(TimelineRow next) {
    boolean same =
        isQuiet()
            && next.isQuiet()
            && first.tick() > 0
            && next.first.tick() == last.tick() + 1
            && last.active().equals(next.last.active())
            && subjects().equals(next.subjects())
            && states().equals(next.states())
            && pausedTimers().equals(next.pausedTimers())
            && last.runningTimers().keySet().equals(next.last.runningTimers().keySet());
    return same ? new TimelineRow(first, next.last, inputs, next.effects) : null;
  }

  private List<String> subjects() {
    List<String> subjects = new ArrayList<>();
    effects.forEach(effect -> subjects.add(effect.subject()));
    return subjects;
  }

  private String states() {
    List<String> names = new ArrayList<>();
    for (StateDef state : last.active()) {
      if (state.isLeaf()) {
        names.add(
            last.machine().index().shortName(state) + (last.isPaused(state) ? " (paused)" : ""));
      }
    }
    return String.join(", ", names);
  }

  private Set<String> pausedTimers() {
    Set<String> names = new HashSet<>();
    for (Pause pause : last.pauses()) {
      if (pause.timer() != null && last.timers().get(pause.timer().index()) > 0) {
        names.add(pause.timer().name());
      }
    }
    return names;
  }

  private boolean isQuiet() {
    return inputs.isEmpty() && first.moves().isEmpty();
  }

  /** Returns the lines of each column of the {@link Table}. */
  List<List<String>> cells() {
    String ticks = first.tick() + (last.tick() == first.tick() ? "" : "-" + last.tick());
    return List.of(List.of(ticks), inputs, List.of(states()), timers(), happened());
  }

  /**
   * Returns the lines to show under the row: why its first tick went as it did, if that is known.
   */
  List<String> notes() {
    return first.explanation();
  }

  private List<String> timers() {
    Map<String, Long> atFirst = first.runningTimers();
    List<String> timers = new ArrayList<>();
    last.runningTimers()
        .forEach(
            (name, left) -> {
              long from = atFirst.getOrDefault(name, left);
              String span = (from == left ? "" : from + "..") + left;
              timers.add(
                  name
                      + " "
                      + (Ticks.isForever(left) ? "forever" : span)
                      + (pausedTimers().contains(name) ? " (paused)" : ""));
            });
    return timers;
  }

  /** Returns a line for each transition, and then the actions and the vars, several to a line. */
  private List<String> happened() {
    StateIndex index = first.machine().index();
    List<String> lines = new ArrayList<>();
    boolean several = first.deliveries().size() > 1;
    String send = "";
    for (TickEvent event : first.during()) {
      if (several && event instanceof TickEvent.Delivered delivered) {
        send = " [" + Timeline.brief(delivered.send()) + "]";
      } else if (event instanceof TickEvent.Took took && took.move() != null) {
        TickEvent.Move move = took.move();
        lines.add(
            index.shortName(move.from())
                + " -> "
                + index.shortName(move.to())
                + ExprText.cause(move.transition())
                + (move.transition().on().isEmpty() ? "" : send));
      }
    }
    int transitions = lines.size();
    for (Effect each : effects) {
      String effect = each.subject() + each.value();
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
