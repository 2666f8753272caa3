package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.value.Value;

/** Watches one machine, on the thread that runs it. It sees the real run and changes no result. */
public interface Probe {
  /** How much a probe sees. Each level adds to the one before, and costs more. */
  enum Depth {
    /** Ticks, inputs, entries, exits and transitions. */
    STATES,
    /** Each call into the game, except from frames. */
    CALLS,
    /** Each {@link Event}. */
    EVENTS,
    /** The value of each part of each {@code when}, {@code paused} and timer's {@code start}. */
    EVALUATION
  }

  default Depth depth() {
    return Depth.STATES;
  }

  /** Returns whether it is told after the others, and so knows what a listener did by then. */
  default boolean isToldLast() {
    return false;
  }

  /** A tick, or the start, is about to run. The tick count has not advanced yet. */
  default void beginning(Instance machine, boolean starting) {}

  /** The tick or the start has run to its end, and the machine is between ticks again. */
  default void finished(Instance machine) {}

  /** Every probe has heard that the tick has finished, so the machine may now be changed. */
  default void betweenTicks(Instance machine) {}

  /** The exits of a stop are about to run. {@link #replaced} follows them. */
  default void stopping(Instance machine) {}

  /** Game code threw during the tick, the start or the stop, which will not finish. */
  default void failed(Instance machine, Failure failure) {}

  /**
   * The machine's state, and perhaps its definition, has been put back, migrated, reset, seeded or
   * stopped. States may have been entered or exited just before, outside any tick.
   */
  default void replaced(Instance machine) {}

  /** The game sent a trigger that is one bit, between ticks or from inside one of its actions. */
  default void sent(Instance machine, int trigger) {}

  /**
   * The game made a send that is delivered or delayed. The array begins with all of the trigger's
   * fields, and is valid only during this call.
   */
  default void queued(Instance machine, int trigger, long ticks, long[] fields) {}

  /** The game dropped a trigger's waiting sends. */
  default void cancelled(Instance machine, int trigger) {}

  /** A trigger's sends have been put back, to wait for the end of a freeze. */
  default void postponed(Instance machine, int trigger) {}

  /** A send is about to be delivered, and its fields are set. */
  default void delivering(Instance machine, int trigger) {}

  /** The game wrote a var, between ticks or from inside one of its actions. */
  default void assigned(Instance machine, int variable) {}

  /** The game set a param of this machine, or let go of one, between ticks. */
  default void retuned(Instance machine, Cell param) {}

  /** A state, perhaps the root, has become active. Its {@code enter} actions come next. */
  default void entered(Instance machine, StateDef state) {}

  /** A state's {@code exit} actions have run. */
  default void exited(Instance machine, StateDef state) {}

  /**
   * A transition's {@code do} has run, and its exits come next.
   *
   * @param from the innermost state that is left; of a state with layers, that state
   */
  default void taking(Instance machine, TransitionDef transition, StateDef from, StateDef to) {}

  /**
   * A call into the game has returned. An answer is in {@code number} (a boolean as 0 or 1) or in
   * {@code text}. The arguments, and their site, are valid only during this call.
   */
  default void called(
      Instance machine, Signature name, Arguments arguments, double number, String text) {}

  /** Unless the event says otherwise, the subject is the id or the index of what it is about. */
  default void traced(Instance machine, Event event, int subject) {}

  /** Each part follows the parts inside it. The arguments of a game's value are not shown. */
  default void evaluated(Instance machine, Expr part, Value value) {}
}
