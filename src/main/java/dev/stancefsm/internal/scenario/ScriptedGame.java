package dev.stancefsm.internal.scenario;

import dev.stancefsm.internal.model.Signature;
import dev.stancefsm.internal.resolve.Queries;
import dev.stancefsm.internal.runtime.Answers;
import dev.stancefsm.internal.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * A game whose answers are whatever was last set: false, 0, empty or the first choice before that.
 */
public final class ScriptedGame implements Answers {
  private final Map<String, List<Scenario.Setting>> withArguments = new HashMap<>();
  private final Map<String, Value> plain = new HashMap<>();
  private final BiConsumer<Signature, List<Value>> actions;

  public ScriptedGame(BiConsumer<Signature, List<Value>> actions) {
    this.actions = actions;
  }

  /** Sets an answer. One for particular arguments wins over one for the plain name. */
  public void set(Scenario.Setting setting) {
    Queries.ConstantCall question = setting.question();
    if (question.arguments().isEmpty()) {
      plain.put(question.function().name(), setting.answer());
    } else {
      List<Scenario.Setting> settings =
          withArguments.computeIfAbsent(question.function().name(), unused -> new ArrayList<>());
      settings.removeIf(old -> old.question().matches(question.function(), question.arguments()));
      settings.add(setting);
    }
  }

  @Override
  public Value answer(Signature name, List<Value> arguments) {
    for (Scenario.Setting setting : withArguments.getOrDefault(name.name(), List.of())) {
      if (setting.question().matches(name, arguments)) {
        return setting.answer();
      }
    }
    return plain.getOrDefault(name.name(), Value.zero(name.type()));
  }

  @Override
  public String pick(Signature name, List<Value> arguments, List<String> choices) {
    String target = answer(name, arguments).text();
    return target.isEmpty() ? choices.get(0) : target;
  }

  @Override
  public void act(Signature name, List<Value> arguments) {
    actions.accept(name, arguments);
  }
}
