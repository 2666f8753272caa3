package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.StateCopy;
import java.io.IOException;
import java.io.OutputStream;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Writes records to a stream as they come. The first failure is logged and kept, and ends it. */
public final class StreamTape extends Tape {
  private static final int FLUSHES_A_SECOND = 4;

  private final OutputStream stream;
  private final RecordWriter records;
  private final String machineName;
  private @Nullable IOException failure;
  private boolean closed;
  private int ticksPerFlush;
  private int unflushed;

  public StreamTape(Model machine, OutputStream stream) {
    this.stream = stream;
    this.records = new RecordWriter(machine);
    this.machineName = machine.name();
    flush();
  }

  @Override
  public boolean isOpen() {
    return failure == null && !closed;
  }

  public @Nullable IOException failure() {
    return failure;
  }

  @Override
  boolean wantsKeyframe() {
    return false;
  }

  @Override
  void keyframe(Instance machine, boolean jumped, int newSends) {
    ticksPerFlush = machine.model().tickRate() / FLUSHES_A_SECOND;
    StateCopy state = StateCopy.of(machine);
    SendQueue.dropLast(state.sends, newSends);
    records.state(machine.executable(), state);
    if (machine.phase() == StateCopy.Phase.STOPPED) {
      flush();
    }
  }

  @Override
  void add(Bytes record) {
    records.add(record);
  }

  @Override
  void endTick(boolean thrown) {
    if (++unflushed >= ticksPerFlush || thrown) {
      flush();
    }
  }

  public void flush() {
    unflushed = 0;
    try {
      if (isOpen()) {
        records.drainTo(stream);
        stream.flush();
      }
    } catch (IOException | RuntimeException thrown) {
      fail(thrown);
    }
  }

  public void close() {
    if (closed) {
      return;
    }
    records.end();
    flush();
    closed = true;
    try {
      stream.close();
    } catch (IOException | RuntimeException thrown) {
      fail(thrown);
    }
  }

  private void fail(Exception thrown) {
    if (failure == null) {
      failure = thrown instanceof IOException io ? io : new IOException(thrown);
      String warning = "The recording of machine " + Words.quote(machineName) + " has stopped";
      try {
        Logger.getLogger("dev.stancefsm.replay").log(Level.WARNING, warning, failure);
      } catch (LinkageError noLogging) {
        // A game that is packaged with its own runtime may well lack java.logging.
        System.err.println(warning + ": " + failure);
      }
    }
  }
}
