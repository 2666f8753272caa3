package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.tools.explain.TickTrace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One tick of a machine, and how it stood afterwards. Immutable.
 *
 * @param machine the definition that ran it, which may since have been edited
 * @param timers by index, the ticks left, or {@link #CONSUMED}
 * @param trace null if the machine was put in this state, or found in it, with no tick seen
 * @param failure what game code threw; empty if the tick ran to its end
 */
record Frame(
    long tick,
    Model machine,
    List<StateDef> active,
    List<Long> timers,
    List<Value> vars,
    List<String> triggers,
    List<Move> moves,
    List<StateDef> entered,
    List<Call> calls,
    @Nullable TickTrace trace,
    String failure) {
  /** Marks a timer in the tick that consumed it. */
  static final long CONSUMED = -1;

  /** A call of one of the game's actions. */
  record Call(Signature action, List<Value> arguments) {}

  record Move(TransitionDef transition, StateDef to) {}
}
