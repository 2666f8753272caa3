package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One tick of a machine, or its start, and how the machine stood afterwards. Immutable, so another
 * thread may read it.
 *
 * @param machine the definition that ran it, which may since have been edited
 * @param triggers those that were waiting when the tick began
 * @param params what the game did to the machine's own params since the last tick
 * @param before what the game did between the last tick and this one
 * @param during what happened in the tick, in order
 * @param vars by index
 * @param timers by index, the ticks left, rounded up, or {@link #CONSUMED}
 * @param pauses the timers and the states that were paused, if events were watched
 * @param scales the own time scale of each active state, where that is not 1
 * @param postponed the triggers whose sends were put back, to wait for the end of a freeze
 * @param waiting the first of the sends that are left in the queue, in the order of sending
 * @param allWaiting how many there are in all
 * @param evaluation null if it was not asked for, or if no tick was seen
 * @param failure null if the tick ran to its end
 */
public record TickRecord(
    Model machine,
    long tick,
    List<String> triggers,
    List<ParamChange> params,
    List<TickEvent> before,
    List<TickEvent> during,
    List<Value> vars,
    List<StateDef> active,
    List<Long> timers,
    List<Pause> pauses,
    Map<StateDef, Double> scales,
    List<String> postponed,
    List<TickEvent.Sent> waiting,
    int allWaiting,
    @Nullable Evaluation evaluation,
    @Nullable Failure failure) {
  /** Marks a timer in the tick that consumed it. */
  public static final long CONSUMED = -1;

  public List<TickEvent.Move> moves() {
    List<TickEvent.Move> moves = new ArrayList<>();
    for (TickEvent.Took took : TickEvent.only(TickEvent.Took.class, during)) {
      moves.add(Objects.requireNonNull(took.move()));
    }
    return moves;
  }

  public List<StateDef> entered() {
    List<StateDef> states = new ArrayList<>();
    for (TickEvent.Entered entered : TickEvent.only(TickEvent.Entered.class, during)) {
      states.add(entered.state());
    }
    return states;
  }

  /** Names the active childless states, each as briefly as is unambiguous. */
  public List<String> leaves() {
    List<String> names = new ArrayList<>();
    for (StateDef state : active) {
      if (state.isLeaf()) {
        names.add(machine.index().shortName(state));
      }
    }
    return names;
  }

  /** Returns the sends that were delivered, in order. */
  public List<TickEvent.Sent> deliveries() {
    List<TickEvent.Sent> sends = new ArrayList<>();
    TickEvent.only(TickEvent.Delivered.class, during).forEach(each -> sends.add(each.send()));
    return sends;
  }

  /** Returns whether a state is held by a pause of this tick that no transition has ended since. */
  public boolean isPaused(StateDef state) {
    return pauses.stream()
        .anyMatch(pause -> pause.covers(state) && !entered().contains(pause.state()));
  }

  /**
   * Returns a line for each pause that holds something up, each sequence with news and each waiting
   * send.
   */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    Set<TimerDef> underWay = new HashSet<>();
    for (Evaluation.TimerStart timer :
        evaluation == null ? List.<Evaluation.TimerStart>of() : evaluation.timers()) {
      if (timer.progress() != null && timer.progress().isNews(tick)) {
        underWay.add(timer.timer());
        notes.add("sequence " + timer.timer().name() + ": " + timer.progress().words(tick));
      }
    }
    for (Pause pause : pauses) {
      if (pause.timer() == null
          || timers.get(pause.timer().index()) > 0
          || underWay.contains(pause.timer())) {
        notes.add(pause.words());
      }
    }
    scales.forEach(
        (state, scale) ->
            notes.add(
                Pause.name(state) + " has a time scale of " + Timeline.brief(Value.of(scale))));
    postponed.forEach(trigger -> notes.add("waiting: " + trigger + ", until the freeze is over"));
    for (TickEvent.Sent send : waiting) {
      if (send.ticks() > 1 || !postponed.contains(send.trigger())) {
        notes.add("waiting: " + Timeline.brief(send) + ", " + Timeline.due(send));
      }
    }
    if (allWaiting > waiting.size()) {
      notes.add("waiting: " + Words.count(allWaiting - waiting.size(), "more send"));
    }
    notes.replaceAll(Words::plain);
    return notes;
  }

  /** Returns a line for each transition, and then the notes; nothing if there is no evaluation. */
  public List<String> explanation() {
    List<String> lines = new ArrayList<>();
    if (evaluation != null) {
      lines.addAll(evaluation.lines());
      lines.addAll(notes());
    }
    return lines;
  }

  /** Returns the ticks left on each timer that is running, by name. */
  Map<String, Long> runningTimers() {
    Map<String, Long> running = new LinkedHashMap<>();
    for (TimerDef timer : machine.timers()) {
      if (timers.get(timer.index()) > 0) {
        running.put(timer.name(), timers.get(timer.index()));
      }
    }
    return running;
  }
}
