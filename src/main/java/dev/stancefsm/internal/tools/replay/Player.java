package dev.stancefsm.internal.tools.replay;

import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Plays a recording with no game, and checks each tick against what was recorded. To see the ticks,
 * attach probes to {@link #machine}. Whatever cannot be played is a {@link BadRecording}.
 */
public final class Player {
  private final Entries entries;
  private final RecordedGame game;
  private Executable executable;
  private @Nullable Entry upcoming;
  private @Nullable Outcome outcome;
  private boolean needsState;
  private long ticks;

  /** Reads up to the first definition. The caller closes the stream. */
  public Player(InputStream recording) throws IOException {
    entries = new Entries(recording);
    executable = Executable.withoutGame(entries.machine());
    game = new RecordedGame(executable);
  }

  /** Reads the start of a file, and returns whether it claims to be a recording. */
  public static boolean isRecording(InputStream file) throws IOException {
    for (int i = 0; i < Format.MAGIC.length(); i++) {
      if (file.read() != Format.MAGIC.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the one machine that plays the whole recording, through any change of definition. */
  public Instance machine() {
    return game.machine();
  }

  /** Returns how many ticks have been played, not counting starts. */
  public long ticks() {
    return ticks;
  }

  /** Returns whether the recording has ended without having been finished, as in a crash. */
  public boolean isCutShort() {
    return entries.isCutShort();
  }

  /** Returns the entry that {@link #step} will play, or null at the end. */
  public @Nullable Entry peek() throws IOException {
    if (upcoming == null) {
      upcoming = entries.next();
    }
    return upcoming;
  }

  /** Plays one entry and returns it, or null at the end. A definition waits for its state. */
  public @Nullable Entry step() throws IOException {
    Entry entry = peek();
    upcoming = null;
    if (entry instanceof Entry.Defined defined) {
      executable = Executable.withoutGame(defined.machine());
    } else if (entry instanceof Entry.Jump jump) {
      require(game.jump(jump.state(), executable).whole(), "its state does not fit its definition");
      needsState = false;
    } else if (entry instanceof Entry.Tick tick) {
      play(tick);
    }
    return entry;
  }

  /** Plays on to the end of the next tick or start and returns it, or null at the end. */
  public Entry.@Nullable Tick nextTick() throws IOException {
    for (Entry entry = step(); entry != null; entry = step()) {
      if (entry instanceof Entry.Tick tick) {
        return tick;
      }
    }
    return null;
  }

  /** Returns what the machine did in the last tick. */
  Outcome outcome() {
    return Objects.requireNonNull(outcome);
  }

  private void play(Entry.Tick tick) {
    require(!needsState && tick.starting() != machine().isStarted(), "a tick is out of place");
    Outcome played = game.play(tick, executable.model());
    outcome = played;
    needsState = tick.thrown() != null;
    require(played.unanswered() == null, "the machine asks for " + played.unanswered());
    require(played.followed(), "the machine's actions are not the recorded ones");
    require(
        needsState || (Checksums.ofState(machine()) & 0xFFFF) == tick.checksum(),
        "the machine's checksum is not the recorded one");
    ticks += tick.starting() ? 0 : 1;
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
