package dev.stancefsm.internal.play.replay;

import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.recording.BadRecording;
import dev.stancefsm.internal.run.recording.Entry;
import dev.stancefsm.internal.run.recording.EntryReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Plays a recording with no game, and checks each tick against what was recorded. To see the ticks,
 * attach probes to {@link #machine}. Whatever cannot be played is a {@link BadRecording}.
 */
public final class Player {
  private final EntryReader entries;
  private final RecordedGame game;
  private final Playing playing = new Playing();
  private Executable executable;
  private @Nullable Entry upcoming;
  private @Nullable Outcome outcome;
  private boolean needsState;
  private long ticks;

  /** Reads up to the first definition. The caller closes the stream. */
  public Player(InputStream recording) throws IOException {
    entries = new EntryReader(recording);
    executable = Executable.withoutGame(entries.machine());
    game = new RecordedGame(executable);
  }

  /** Returns the one machine that plays the whole recording, through any change of definition. */
  public Instance machine() {
    return game.machine();
  }

  /** Returns how many ticks have been played, not counting starts and stops. */
  public long ticks() {
    return ticks;
  }

  /** Returns whether the recording has ended without having been finished, as in a crash. */
  public boolean isCutShort() {
    return entries.isCutShort();
  }

  /** Returns the entry that is to be played next, or null at the end. */
  private @Nullable Entry peek() throws IOException {
    if (upcoming == null) {
      upcoming = entries.next();
    }
    return upcoming;
  }

  /** Plays one entry and returns it, or null at the end. A definition waits for its state. */
  public @Nullable Entry step() throws IOException {
    Entry entry = peek();
    upcoming = null;
    if (entry != null) {
      entry.accept(playing);
    }
    return entry;
  }

  /**
   * Plays one entry as {@link #step()} does, with a probe that sees only the ticks in a range. It
   * is told of anything else as of a restore.
   */
  public @Nullable Entry step(Probe probe, long from, long to) throws IOException {
    Instance machine = machine();
    Entry.Run run = peek() instanceof Entry.Tick tick ? tick.run() : null;
    long next = machine.tickCount() + (run == Entry.Run.TICK ? 1 : 0);
    if (run == null || next < from || next > to) {
      probe.replaced(machine);
      return step();
    }
    machine.attach(probe);
    try {
      return step();
    } finally {
      machine.detach(probe);
    }
  }

  /** Returns what the machine did in the last tick. */
  Outcome outcome() {
    return Objects.requireNonNull(outcome);
  }

  private final class Playing implements Entry.Visitor {
    @Override
    public void defined(Entry.Defined entry) {
      executable = Executable.withoutGame(entry.machine());
    }

    @Override
    public void jump(Entry.Jump entry) {
      require(
          game.jump(entry.state(), executable).whole(), "its state does not fit its definition");
      needsState = false;
    }

    @Override
    public void tick(Entry.Tick tick) {
      require(
          !needsState && (tick.run() == Entry.Run.START) != machine().isStarted(),
          "a tick is out of place");
      Outcome played = game.play(tick, executable.model());
      outcome = played;
      needsState = tick.thrown() != null;
      require(played.unanswered() == null, "the machine asks for " + played.unanswered());
      require(played.followed(), "the machine's actions are not the recorded ones");
      require(
          needsState || (Checksums.ofState(machine().core()) & 0xFFFF) == tick.checksum(),
          "the machine's checksum is not the recorded one");
      ticks += tick.run() == Entry.Run.TICK ? 1 : 0;
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadRecording(
          "the replay parts from the recording at tick "
              + machine().tickCount()
              + ": "
              + otherwise);
    }
  }
}
