package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;

/**
 * What the checks know of an action, beyond the operands that {@link Walk} finds.
 *
 * @param effects what it can change within a tick, as the bits below
 * @param name the same for two actions only if equal operands make them do the same
 */
record ActionFacts(int effects, String name) {
  /** The game's answers. */
  static final int GAME = 1;

  static final int VARS = 2;

  /** Timers and triggers. */
  static final int SIGNALS = 4;

  static ActionFacts of(Action action) {
    return action.accept(new Table());
  }

  boolean callsGame() {
    return (effects & GAME) != 0;
  }

  private static final class Table implements Action.Visitor<ActionFacts> {
    /** The game may write vars from its actions. */
    @Override
    public ActionFacts call(Action.Call action) {
      return new ActionFacts(GAME | VARS, "call " + action.call().function().name());
    }

    @Override
    public ActionFacts assign(Action.Assign action) {
      return new ActionFacts(VARS, "assign " + action.operator());
    }

    @Override
    public ActionFacts start(Action.Start action) {
      return new ActionFacts(SIGNALS, "start");
    }

    @Override
    public ActionFacts consume(Action.Consume action) {
      return new ActionFacts(SIGNALS, "consume");
    }

    /** The actions inside it follow it in {@link Walk#flatten}, and speak for themselves. */
    @Override
    public ActionFacts conditional(Action.If action) {
      return new ActionFacts(0, "if " + action.then().size() + " " + action.otherwise().size());
    }

    /** A send arrives in the next tick. */
    @Override
    public ActionFacts send(Action.Send action) {
      return new ActionFacts(0, "send");
    }
  }
}
