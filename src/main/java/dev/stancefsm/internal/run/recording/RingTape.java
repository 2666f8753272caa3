package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.StateCopy;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;

/** Keeps the latest ticks in memory, as reels of up to a second that each begin with a state. */
public final class RingTape extends Tape {
  /** Durations are summed as whole numbers, which do not drift. */
  private static final long NANOSECONDS = 1_000_000_000;

  /**
   * A tick that a rollback plays again adds no time to the game. It counts for this part of one all
   * the same, which bounds the memory.
   */
  private static final int REPEATS_TO_A_TICK = 64;

  private static final class Reel {
    /** Each after its length. */
    final Bytes records = new Bytes();

    Executable executable;
    StateCopy state;
    boolean started;
    boolean jumped;
    int ticks;

    /** How many of its first ticks had been played before. */
    long repeats;

    Reel(Executable executable) {
      this.executable = executable;
      this.state = new StateCopy(executable);
    }
  }

  private final Model first;
  private final long wanted;
  private final Deque<Reel> reels = new ArrayDeque<>();
  private final Deque<Reel> spare = new ArrayDeque<>();
  private long held;

  /** The furthest tick since the last jump that was no rollback. */
  private long furthest;

  public RingTape(Model machine, double seconds) {
    this.first = machine;
    this.wanted = Math.max(1, (long) (seconds * NANOSECONDS));
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  boolean wantsKeyframe() {
    return reels.getLast().ticks >= reels.getLast().executable.model().tickRate();
  }

  @Override
  void keyframe(Instance machine, boolean jumped, int newSends) {
    Executable executable = machine.executable();
    Reel reel = spare.isEmpty() ? new Reel(executable) : spare.removeLast();
    reel.state = reel.executable == executable ? reel.state : new StateCopy(executable);
    machine.copyTo(reel.state);
    reel.state.sends.dropLast(newSends);
    reel.executable = executable;
    reel.started = machine.isStarted();
    reel.jumped = jumped;
    reel.ticks = 0;
    long back = furthest - machine.tickCount();
    reel.repeats = back > 0 && back <= executable.model().tickRate() && reel.started ? back : 0;
    furthest = machine.tickCount() + reel.repeats;
    reel.records.clear();
    reels.add(reel);
  }

  @Override
  void add(Bytes record) {
    reels.getLast().records.record(record);
  }

  @Override
  void endTick(boolean thrown) {
    Reel last = reels.getLast();
    held -= length(last);
    last.ticks++;
    furthest += last.ticks > last.repeats && (last.started || last.ticks > 1) ? 1 : 0;
    held += length(last);
    while (held - length(reels.getFirst()) >= wanted) {
      held -= length(reels.getFirst());
      spare.add(reels.removeFirst());
    }
  }

  private static long length(Reel reel) {
    long repeated = Math.min(reel.ticks, reel.repeats);
    return ((reel.ticks - repeated) * NANOSECONDS + repeated * NANOSECONDS / REPEATS_TO_A_TICK)
        / reel.executable.model().tickRate();
  }

  public void writeTo(OutputStream stream) throws IOException {
    RecordWriter out =
        new RecordWriter(reels.isEmpty() ? first : reels.getFirst().executable.model());
    for (Reel reel : reels) {
      if (reel.jumped || reel == reels.getFirst()) {
        out.state(reel.executable, reel.state);
      }
      for (Bytes record : reel.records.records()) {
        out.add(record);
      }
      out.drainTo(stream);
    }
    out.end();
    out.drainTo(stream);
    stream.flush();
  }
}
