package dev.stancefsm.internal.tools.timeline;

import dev.stancefsm.internal.compile.value.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One tick of a timeline, or a run of quiet ones.
 *
 * @param timersFrom the ticks left on each running timer after the first tick
 * @param timersTo likewise after the last
 * @param vars the latest value of each var that changed
 * @param notes lines to show under the row, such as an explanation of the first tick
 */
public record Row(
    long from,
    long to,
    List<String> inputs,
    List<String> states,
    Map<String, Long> timersFrom,
    Map<String, Long> timersTo,
    List<String> transitions,
    List<String> actions,
    Map<String, Value> vars,
    List<String> notes) {

  /** Returns this row with the next folded into it, or null if the next shows something new. */
  @Nullable Row fold(Row next) {
    boolean same =
        isQuiet()
            && next.isQuiet()
            && from > 0
            && next.from == to + 1
            && states.equals(next.states)
            && actions.equals(next.actions)
            && timersTo.keySet().equals(next.timersTo.keySet())
            && vars.keySet().equals(next.vars.keySet());
    return same
        ? new Row(
            from,
            next.to,
            inputs,
            states,
            timersFrom,
            next.timersTo,
            transitions,
            actions,
            next.vars,
            notes)
        : null;
  }

  private boolean isQuiet() {
    return inputs.isEmpty() && transitions.isEmpty();
  }
}
