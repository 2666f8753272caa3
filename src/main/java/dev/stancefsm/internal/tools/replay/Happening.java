package dev.stancefsm.internal.tools.replay;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.tools.scenario.Cue;
import java.util.List;

/** One thing that passed between a machine and its game. */
public sealed interface Happening {
  /** A call into the game. The answer of an action or a sensor is empty text. */
  record Call(Signature name, List<Value> arguments, Value answer) implements Happening {}

  /** The game sent a trigger. */
  record Send(String trigger) implements Happening {}

  /** The game wrote a var. */
  record Assign(String variable, Value value) implements Happening {}

  /** Listeners were told of a state: of its entry or exit, or of a transition to it. */
  record Told(Cue.Kind kind, StateDef state) implements Happening {}
}
