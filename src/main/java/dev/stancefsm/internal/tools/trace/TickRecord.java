package dev.stancefsm.internal.tools.trace;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.recording.ParamChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One tick of a machine, or its start, and how the machine stood afterwards. Immutable, so another
 * thread may read it.
 *
 * @param machine the definition that ran it, which may since have been edited
 * @param triggers those that were waiting when the tick began
 * @param params what the game did to the machine's own params since the last tick
 * @param before what the game did between the last tick and this one
 * @param during what happened in the tick, in order
 * @param varsBefore by index, the vars when the tick began
 * @param timers by index, the ticks left, or {@link #CONSUMED}
 * @param evaluation null if it was not asked for, or if no tick was seen
 * @param failure null if the tick ran to its end
 */
public record TickRecord(
    Model machine,
    long tick,
    List<String> triggers,
    List<ParamChange> params,
    List<TickEvent> before,
    List<TickEvent> during,
    List<Value> varsBefore,
    List<Value> vars,
    List<StateDef> active,
    List<Long> timers,
    @Nullable Evaluation evaluation,
    @Nullable Failure failure) {
  /** Marks a timer in the tick that consumed it. */
  public static final long CONSUMED = -1;

  public List<TickEvent.Move> moves() {
    List<TickEvent.Move> moves = new ArrayList<>();
    for (TickEvent.Took took : TickEvent.only(TickEvent.Took.class, during)) {
      moves.add(Objects.requireNonNull(took.move()));
    }
    return moves;
  }

  public List<StateDef> entered() {
    List<StateDef> states = new ArrayList<>();
    for (TickEvent.Entered entered : TickEvent.only(TickEvent.Entered.class, during)) {
      states.add(entered.state());
    }
    return states;
  }

  /** Names the active childless states, each as briefly as is unambiguous. */
  public List<String> leaves() {
    List<String> names = new ArrayList<>();
    for (StateDef state : active) {
      if (state.isLeaf()) {
        names.add(machine.index().shortName(state));
      }
    }
    return names;
  }

  /** Returns the ticks left on each timer that is running, by name. */
  Map<String, Long> runningTimers() {
    Map<String, Long> running = new LinkedHashMap<>();
    for (TimerDef timer : machine.timers()) {
      if (timers.get(timer.index()) > 0) {
        running.put(timer.name(), timers.get(timer.index()));
      }
    }
    return running;
  }

  /** Returns the new value of each var that the tick changed, by name. */
  Map<String, Value> changedVars() {
    Map<String, Value> changed = new LinkedHashMap<>();
    for (VarDef variable : machine.vars()) {
      Value value = vars.get(variable.index());
      if (!value.equals(varsBefore.get(variable.index()))) {
        changed.put(variable.name(), value);
      }
    }
    return changed;
  }
}
