package dev.stancefsm.internal.play.replay;

import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.recording.Entry;

/** Plays the ticks of a {@link Clip} again. To see them, attach probes to {@link #machine}. */
public final class ClipPlayer {
  private final RecordedGame game;

  /** Takes the clip's definition, linked {@linkplain Executable#withoutGame to no game}. */
  public ClipPlayer(Executable executable) {
    game = new RecordedGame(executable);
  }

  /** Returns the machine, which must be given the clip's state before the first tick. */
  public Instance machine() {
    return game.machine();
  }

  /** Plays a tick, and returns whether it went as it did in the game. */
  public boolean play(Entry.Tick tick) {
    return !machine().isBroken()
        && game.play(tick, machine().model()).followed()
        && (tick.thrown() != null
            || (Checksums.ofState(machine().core()) & 0xFFFF) == tick.checksum());
  }
}
