package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** All that a game does for one tick: before it, and at moments inside it. */
public record TickInputs(List<Input> before, Map<Cue, List<Input>> during) {
  public static final TickInputs NONE = new TickInputs(List.of(), Map.of());

  /**
   * Picks the inputs out of a tick's events. A callback's own event comes after what it did.
   *
   * @param names gives the subject of a cue for a state
   */
  public static TickInputs of(
      List<TickEvent> before, List<TickEvent> during, Function<StateDef, String> names) {
    List<Input> first = new ArrayList<>();
    for (TickEvent event : before) {
      if (event instanceof Input input) {
        first.add(input);
      }
    }
    Map<Cue, List<Input>> cued = new LinkedHashMap<>();
    Cue.Counter counter = new Cue.Counter();
    List<Input> ofCallback = new ArrayList<>();
    for (TickEvent event : during) {
      Cue cue = counter.next(event, names);
      if (cue != null) {
        cued.put(cue, ofCallback);
        ofCallback = new ArrayList<>();
      } else if (event instanceof Input input) {
        ofCallback.add(input);
      }
    }
    return new TickInputs(first, cued);
  }

  /** Returns each input in a few words. */
  public List<String> words() {
    List<String> words = new ArrayList<>();
    before.forEach(input -> words.add(words(input)));
    during.forEach(
        (cue, inputs) ->
            inputs.forEach(input -> words.add(words(input) + " after " + cue.subject())));
    return words;
  }

  private static String words(Input input) {
    if (input instanceof TickEvent.AnswerSet setting) {
      return Timeline.setting(setting.question(), setting.answer());
    } else if (input instanceof TickEvent.Assigned assigned) {
      return Timeline.setting(assigned.variable(), assigned.value());
    } else if (input instanceof ParamChange change) {
      return change.value() == null
          ? "reset " + change.name()
          : Timeline.setting(change.name(), change.value());
    } else if (input instanceof TickEvent.Sent send) {
      return "send " + Timeline.brief(send) + (send.ticks() > 1 ? " " + Timeline.due(send) : "");
    }
    return "cancel " + ((TickEvent.Cancelled) input).trigger();
  }

  /** Returns whether the game does nothing. */
  public boolean isEmpty() {
    return before.isEmpty() && during.values().stream().allMatch(List::isEmpty);
  }
}
