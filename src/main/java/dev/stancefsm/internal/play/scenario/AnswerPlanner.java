package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Works out the fewest and earliest {@code set}s that give a scenario the answers that a game gave.
 */
final class AnswerPlanner {
  /** A place for a setting is the index of a moment of the tick, or one of these. */
  private static final int NOWHERE = -2;

  private static final int BEFORE = -1;

  /** A question of this tick, by the place of its moment. */
  private record Asked(int moment, Queries.ConstantCall question, boolean hadOwnAnswer) {}

  /** Answers as the scenario's game will, after all that has been set so far. */
  private final StandInGame mirror = new StandInGame();

  private final CallSpelling spelling;
  private final Map<String, List<Asked>> asked = new HashMap<>();
  private int lastAction = BEFORE;

  AnswerPlanner(CallSpelling spelling) {
    this.spelling = spelling;
  }

  void beginTick() {
    asked.clear();
    lastAction = BEFORE;
  }

  /** Notes that the step's last moment is an action. */
  void acted(StepDraft step) {
    lastAction = step.moments.size() - 1;
  }

  /** Makes a step give an answer at its last moment. Constant arguments are worth naming. */
  void answered(StepDraft step, TickEvent.Called call) {
    Signature name = call.name();
    List<Value> arguments = call.arguments();
    Value answer = call.answer();
    int now = step.moments.size() - 1;
    List<Asked> earlier = asked.computeIfAbsent(name.name(), unused -> new ArrayList<>());
    if (!mirror.answer(name, arguments).equals(answer)) {
      String key = spelling.key(name, arguments);
      int plainPlace = place(earlier, other -> !other.hadOwnAnswer());
      int ownPlace = place(earlier, other -> other.question().matches(name, arguments));
      boolean own =
          key != null
              && (call.constant()
                  || mirror.hasOwnAnswer(name, arguments)
                  || (plainPlace == NOWHERE && ownPlace != NOWHERE));
      int place = own ? ownPlace : plainPlace;
      List<Input> inputs =
          place == BEFORE ? step.before : step.moments.get(place == NOWHERE ? now : place).inputs();
      TickEvent.AnswerSet setting =
          new TickEvent.AnswerSet(name, own ? arguments : List.of(), answer);
      inputs.add(setting);
      mirror.set(setting);
    }
    earlier.add(
        new Asked(
            now, new Queries.ConstantCall(name, arguments), mirror.hasOwnAnswer(name, arguments)));
  }

  /** Finds where a setting changes no earlier answer: before the tick, or at its latest action. */
  private int place(List<Asked> earlier, Predicate<Asked> affected) {
    for (int i = earlier.size() - 1; i >= 0; i--) {
      if (affected.test(earlier.get(i))) {
        return lastAction > earlier.get(i).moment() ? lastAction : NOWHERE;
      }
    }
    return BEFORE;
  }
}
