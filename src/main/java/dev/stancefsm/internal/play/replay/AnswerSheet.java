package dev.stancefsm.internal.play.replay;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answers of one recorded tick. An answer is known only between the same two game actions as
 * when it was given; there, questions may come in any order and any number of times.
 */
final class AnswerSheet {
  private record Question(int actionsBefore, String name, List<Value> arguments) {}

  private record Given(long sensorsRun, Value answer) {}

  private final Map<Question, List<Given>> given = new HashMap<>();
  private final Map<List<Object>, Integer> asked = new HashMap<>();

  AnswerSheet(List<TickEvent> tick) {
    int actions = 0;
    long sensors = 0;
    for (TickEvent.Called call : TickEvent.only(TickEvent.Called.class, tick)) {
      if (call.isAction()) {
        actions++;
      } else if (call.name().kind() == Signature.Kind.SENSOR) {
        sensors = with(sensors, call.name());
      } else {
        given
            .computeIfAbsent(
                new Question(actions, call.name().name(), call.arguments()),
                unused -> new ArrayList<>())
            .add(new Given(sensors, call.answer()));
      }
    }
  }

  /** Adds to a set of sensors, which is kept as a sum of hashes: each runs at most once a tick. */
  static long with(long sensors, Signature sensor) {
    return sensors + SplitMix.fold(1, sensor.name());
  }

  /**
   * Returns an answer, or null if it was not recorded. Where the game gave several, the sensors
   * that have run decide; and if it changed its answer with no cause, they come in their order.
   */
  @Nullable Value find(int actionsBefore, long sensorsRun, Signature name, List<Value> arguments) {
    Question question = new Question(actionsBefore, name.name(), arguments);
    List<Given> all = given.get(question);
    if (all == null) {
      return null;
    }
    List<Value> fitting = new ArrayList<>();
    boolean steady = true;
    for (Given each : all) {
      steady &= each.answer().equals(all.get(0).answer());
      if (each.sensorsRun() == sensorsRun) {
        fitting.add(each.answer());
      }
    }
    if (steady) {
      return all.get(0).answer();
    }
    int time = asked.merge(List.of(question, sensorsRun), 1, Integer::sum);
    return fitting.isEmpty() ? null : fitting.get(Math.min(time, fitting.size()) - 1);
  }
}
