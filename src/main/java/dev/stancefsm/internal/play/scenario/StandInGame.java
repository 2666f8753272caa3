package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Answers;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The game of a scenario, of play by hand and of the debugger's page. Its answers are whatever was
 * last set: false, 0, empty or the first choice before that.
 */
public class StandInGame implements Answers {
  private final Map<List<Object>, Value> answers = new HashMap<>();

  /** Sets an answer. One for particular arguments wins over one for none. */
  @Override
  public final void set(TickEvent.AnswerSet setting) {
    answers.put(key(setting.name(), setting.arguments()), setting.answer());
  }

  /** Returns whether an answer was set for just these arguments. */
  boolean hasOwnAnswer(Signature name, List<Value> arguments) {
    return !arguments.isEmpty() && answers.containsKey(key(name, arguments));
  }

  /** Arguments are compared by value, so -0 is 0. */
  private static List<Object> key(Signature name, List<Value> arguments) {
    List<Object> key = new ArrayList<>(List.of(name.name()));
    for (Value argument : arguments) {
      key.add(argument.equals(Value.of(-0.0)) ? Value.of(0) : argument);
    }
    return key;
  }

  @Override
  public Value answer(Signature name, List<Value> arguments) {
    Value own = answers.get(key(name, arguments));
    return own != null ? own : answers.getOrDefault(key(name, List.of()), Value.zero(name.type()));
  }

  @Override
  public String pick(Signature name, List<Value> arguments, List<String> choices) {
    String target = answer(name, arguments).text();
    return target.isEmpty() ? choices.get(0) : target;
  }

  @Override
  public void act(Signature name, List<Value> arguments) {}
}
