package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import java.util.List;

/** All that a play depends on: the inputs of the start and of each tick, and the seed. */
public record Script(List<TickInputs> ticks, long seed) {
  /** Plays it on a new machine, as far as that goes, and returns the machine. */
  public Instance play(Executable executable, Timeline timeline) {
    Play play = new Play(executable, seed, timeline);
    int played = 0;
    while (played < ticks.size() && play.next(ticks.get(played))) {
      played++;
    }
    return play.machine();
  }

  public int lastTick() {
    return ticks.size() - 1;
  }
}
