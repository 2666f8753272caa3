package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** What the page has given a machine since its last restart, from which it can be played again. */
final class PlayedInputs {
  /** All the answers, as they were from after a tick on. */
  private final NavigableMap<Long, Map<String, Value>> answers = new TreeMap<>();

  /** By the tick that they came after. */
  private final NavigableMap<Long, List<Input>> sends = new TreeMap<>();

  void restart(Map<String, Value> values) {
    sends.clear();
    answers.clear();
    answers.put(0L, values);
  }

  void answered(long tick, Map<String, Value> values) {
    answers.put(tick, values);
  }

  void sent(long tick, Input send) {
    sends.computeIfAbsent(tick, unused -> new ArrayList<>()).add(send);
  }

  /**
   * Returns the answers with which a tick ran. Those from before the first are also the start's.
   */
  Map<String, Value> answersIn(long tick) {
    return Objects.requireNonNull(answers.floorEntry(Math.max(0, tick - 1))).getValue();
  }

  /** Forgets what was given after a tick had run. */
  void rewindTo(long tick) {
    answers.tailMap(Math.max(1, tick), true).clear();
    sends.tailMap(tick, true).clear();
  }

  /** Gives a machine the sends that came after the tick that it has just run. */
  void resend(Instance machine) {
    sends.getOrDefault(machine.tickCount(), List.of()).forEach(send -> send.giveTo(machine));
  }

  /** Plays a new machine from its start up to a tick. */
  void play(Instance machine, Switches game, long ticks) {
    game.restore(answersIn(0));
    machine.start();
    while (machine.tickCount() < ticks) {
      Map<String, Value> changed = answers.get(machine.tickCount());
      if (changed != null) {
        game.restore(changed);
      }
      resend(machine);
      machine.tick();
    }
  }
}
