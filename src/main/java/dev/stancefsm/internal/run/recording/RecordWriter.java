package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.save.SaveWriter;
import dev.stancefsm.internal.run.save.Saved;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Frames records, and holds them until they are drained into a stream. */
final class RecordWriter {
  private final Bytes framed = new Bytes();
  private final Bytes scratch = new Bytes();
  private final CRC32 crc = new CRC32();
  private Model defined;

  RecordWriter(Model machine) {
    byte[] line = (Format.MAGIC + Format.VERSION + "\n").getBytes(StandardCharsets.US_ASCII);
    framed.append(line, 0, line.length);
    defined = machine;
    add(DefinitionRecord.write(machine, scratch));
  }

  /** Writes a state, after its definition if that is new. */
  void state(Executable executable, StateCopy state) {
    if (executable.model().root() != defined.root()) {
      defined = executable.model();
      add(DefinitionRecord.write(defined, scratch));
    }
    String save = SaveWriter.write(Saved.of(executable, state));
    add(scratch.clear().one(Format.STATE).text(save.replaceAll("\n *", "")));
  }

  void end() {
    scratch.clear().one(Format.END);
    for (int i = 0; i < Format.END_MARKS; i++) {
      scratch.one(Format.END_MARK);
    }
    add(scratch);
  }

  void add(Bytes record) {
    int start = framed.size();
    framed.record(record);
    crc.update(framed.data(), start, framed.size() - start);
    framed.two((int) crc.getValue());
  }

  void drainTo(OutputStream stream) throws IOException {
    stream.write(framed.data(), 0, framed.size());
    framed.clear();
  }
}
