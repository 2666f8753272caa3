package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.SendQueue;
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

    /** Its sends are left out, and told from those of the reel before. */
    StateCopy state;

    final QueueDelta sends = new QueueDelta();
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

  /** The sends of the reel before the first, those of the last, and room to work out either. */
  private long[] sendsBefore = SendQueue.NONE;

  private long[] lastSends = SendQueue.NONE;
  private long[] room = SendQueue.NONE;
  private final QueueDelta.Index index = new QueueDelta.Index();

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
    reel.state.sends = SendQueue.emptied(room, executable.sendWidth());
    reel.state.takeFrom(machine.core());
    SendQueue.dropLast(reel.state.sends, newSends);
    reel.sends.set(lastSends, reel.state.sends, index);
    room = lastSends;
    lastSends = reel.state.sends;
    reel.state.sends = SendQueue.NONE;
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
      long[] sends = reels.getFirst().sends.apply(sendsBefore, room);
      room = sendsBefore;
      sendsBefore = sends;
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
    long[] sends = sendsBefore;
    for (Reel reel : reels) {
      sends = reel.sends.apply(sends, SendQueue.NONE);
      if (reel.jumped || reel == reels.getFirst()) {
        reel.state.sends = sends;
        out.state(reel.executable, reel.state);
        reel.state.sends = SendQueue.NONE;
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
