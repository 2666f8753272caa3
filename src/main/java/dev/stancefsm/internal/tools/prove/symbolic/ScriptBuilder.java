package dev.stancefsm.internal.tools.prove.symbolic;

import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.scenario.Cue;
import dev.stancefsm.internal.play.scenario.StandInGame;
import dev.stancefsm.internal.play.scenario.TickInputs;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the inputs of a play, leaving out each answer that the game would give anyway. */
final class ScriptBuilder {
  final List<TickInputs> ticks = new ArrayList<>();
  private final StandInGame mirror = new StandInGame();

  /**
   * Adds a tick.
   *
   * @param given its writes and sends; one with a delay is made a tick earlier, ahead of the others
   * @param answers by the number of actions that have run
   */
  void add(
      List<Input> given, Map<Integer, List<TickEvent.AnswerSet>> answers, List<String> actions) {
    List<Input> before = news(answers.getOrDefault(0, List.of()));
    for (Input input : given) {
      if (input instanceof TickEvent.Sent send && send.ticks() > 1) {
        List<Input> earlier = ticks.get(ticks.size() - 1).before();
        earlier.add(
            (int) earlier.stream().filter(each -> !(each instanceof TickEvent.Sent)).count(), send);
      } else {
        before.add(input);
      }
    }
    Map<Cue, List<Input>> during = new LinkedHashMap<>();
    Cue.Counter counter = new Cue.Counter();
    for (int done = 1; done <= actions.size(); done++) {
      during.put(
          counter.next(Cue.Kind.ACTION, actions.get(done - 1)),
          news(answers.getOrDefault(done, List.of())));
    }
    during.values().removeIf(List::isEmpty);
    ticks.add(new TickInputs(before, during));
  }

  private List<Input> news(List<TickEvent.AnswerSet> answers) {
    List<Input> news = new ArrayList<>();
    for (TickEvent.AnswerSet setting : answers) {
      Value old = mirror.answer(setting.name(), setting.arguments());
      if (!old.equals(setting.answer())) {
        mirror.set(setting);
        news.add(setting);
      }
    }
    return news;
  }
}
