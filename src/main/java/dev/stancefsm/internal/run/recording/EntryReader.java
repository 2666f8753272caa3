package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.run.save.BadSave;
import dev.stancefsm.internal.run.save.SaveReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a recording an entry at a time, so that its length does not matter. */
public final class EntryReader {
  private final RecordReader records;
  private final Map<Integer, TickDecoder> shapes = new HashMap<>();
  private int sizeOfShapes;
  private List<Signature> signatures = List.of();
  private Model machine;
  private boolean hasState;
  private boolean over;
  private boolean cutShort;

  public EntryReader(InputStream stream) throws IOException {
    records = new RecordReader(stream);
    Cursor in = records.next();
    if (in == null) {
      throw RecordReader.tooShort();
    } else if (in.one() != Format.DEFINITION) {
      throw in.damaged("it does not begin with a definition");
    }
    DefinitionRecord first = DefinitionRecord.read(in);
    signatures = first.signatures();
    machine = first.machine().under(records.semantics());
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

  /** Returns the definition that was read last. */
  public Model machine() {
    return machine;
  }

  public boolean isCutShort() {
    return cutShort;
  }

  /** Returns the next entry after the first definition, or null if there are no more. */
  public @Nullable Entry next() throws IOException {
    String thrown = null;
    while (!over) {
      Cursor in = records.next();
      if (in == null) {
        over = true;
        cutShort = true;
        break;
      }
      int kind = in.one();
      switch (kind) {
        case Format.DEFINITION -> {
          return define(DefinitionRecord.read(in));
        }
        case Format.STATE -> {
          return state(in);
        }
        case Format.SHAPE -> shape(in);
        case Format.THROWN -> thrown = in.text();
        case Format.END -> {
          over = true;
          records.requireNoMore();
        }
        default -> {
          TickDecoder shape = shapes.get(kind - Format.TICK);
          if (shape == null || !hasState) {
            throw in.damaged("a record is out of place");
          }
          return shape.read(in, thrown);
        }
      }
    }
    return null;
  }

  private Entry define(DefinitionRecord next) {
    signatures = next.signatures();
    machine = next.machine().under(records.semantics());
    hasState = false;
    shapes.clear();
    sizeOfShapes = 0;
    return new Entry.Defined(machine);
  }

  private Entry state(Cursor in) {
    try {
      hasState = true;
      return new Entry.Jump(SaveReader.read(in.text()));
    } catch (BadSave bad) {
      throw in.damaged(String.valueOf(bad.getMessage()));
    }
  }

  private void shape(Cursor in) {
    int slot = in.below(Format.SLOTS);
    TickDecoder old = shapes.remove(slot);
    sizeOfShapes -= old == null ? 0 : old.size();
    TickDecoder shape = new TickDecoder(machine, signatures, in, records.kindBits(), sizeOfShapes);
    sizeOfShapes += shape.size();
    shapes.put(slot, shape);
  }
}
