package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.StateCopy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A machine's state, and the records of the few ticks that followed it. One thread may add to it
 * while others read.
 */
public final class Clip {
  /** Generous room for the headers of the objects that a clip is made of. */
  private static final int HEADERS = 256;

  private final Model machine;
  private final StateCopy state;
  private final int fixedBytes;

  /** Each after its length. */
  private final Bytes records = new Bytes();

  /** Begins with the state of a machine that is between ticks. */
  public Clip(Instance from) {
    machine = from.model();
    state = StateCopy.of(from);
    int words = state.slots.length + SendQueue.count(state.sends) * from.executable().sendWidth();
    fixedBytes = HEADERS + Long.BYTES * words;
  }

  public Model machine() {
    return machine;
  }

  /** Returns the state before the first tick, not to be changed. */
  public StateCopy state() {
    return state;
  }

  /** Returns the memory that it takes, apart from its definition. Only for the thread that adds. */
  public int bytes() {
    return fixedBytes + records.data().length;
  }

  int recordedBytes() {
    return records.size();
  }

  synchronized void add(Bytes record) {
    records.record(record);
  }

  private synchronized List<Bytes> copies() {
    return records.records();
  }

  public List<Entry.Tick> ticks() {
    List<Entry.Tick> ticks = new ArrayList<>();
    Map<Integer, TickDecoder> shapes = new HashMap<>();

    String thrown = null;
    for (Bytes record : copies()) {
      Cursor in = new Cursor(record, 0);
      int kind = in.one();
      if (kind == Format.SHAPE) {
        shapes.put(
            in.below(Format.SLOTS),
            new TickDecoder(machine, machine.gameNames(), in, Format.KIND_BITS, 0));
      } else if (kind == Format.THROWN) {
        thrown = in.text();
      } else {
        ticks.add(Objects.requireNonNull(shapes.get(kind - Format.TICK)).read(in, thrown));
      }
    }
    return ticks;
  }
}
