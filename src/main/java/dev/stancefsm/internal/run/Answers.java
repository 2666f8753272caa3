package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.value.Value;
import java.util.List;

/** A game that is only its answers: a scenario, a recording or the switches of a debugger. */
public interface Answers {
  /** Answers a predicate, number or text value, with a value of its type. */
  Value answer(Signature name, List<Value> arguments);

  /** Answers a switcher. The choices are its transition's targets, as they are written. */
  String pick(Signature name, List<Value> arguments, List<String> choices);

  /** Takes note of an action, or of a sensor's run. */
  void act(Signature name, List<Value> arguments);

  /** Is told what to answer from now on. A recording knows better. */
  default void set(TickEvent.AnswerSet setting) {}
}
