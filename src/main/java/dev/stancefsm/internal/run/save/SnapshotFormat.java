package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.StateCopy;
import java.nio.Buffer;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** What all of a definition's snapshots share: whom they fit, and their bytes. Immutable. */
public final class SnapshotFormat {
  /** "STSN", then the version of the bytes. */
  private static final long MAGIC = 0x5354534EL << 32;

  private static final int VERSION = 3;
  private static final int HEADER_WORDS = 3;

  /** The header's last word has the name's length in its high half, and these in its low half. */
  private static final int PHASE_BITS = 0xFF;

  private static final int OWN_PARAMS = 0x100;
  private static final int SENDS_SHIFT = 16;

  /** A phase is stored as its place here, from 1. */
  private static final List<StateCopy.Phase> PHASES =
      List.of(StateCopy.Phase.CREATED, StateCopy.Phase.STARTED, StateCopy.Phase.STOPPED);

  private final Object identity;
  private final long fingerprint;
  private final long firstFingerprint;

  private final Model model;
  private final Layout layout;
  private final int sendWidth;

  private final String machine;
  private final SnapshotCheck check;

  public SnapshotFormat(Executable executable) {
    this.identity = executable.identity();
    this.fingerprint = executable.fingerprints().exact();
    this.firstFingerprint = executable.fingerprints().ofFormat1();
    this.model = executable.model();
    this.layout = executable.layout();
    this.sendWidth = executable.sendWidth();
    this.machine = executable.model().name();
    this.check = new SnapshotCheck(executable);
  }

  public boolean fits(Executable executable) {
    return executable.identity() == identity || executable.fingerprints().exact() == fingerprint;
  }

  public BadSave misfit(Executable executable) {
    return foreign(machine, executable.model().name());
  }

  public int byteSize(StateCopy copy) {
    return Long.BYTES * words(layout.kept(), copy.hasOwnParams, SendQueue.count(copy.sends));
  }

  /** Counts the header, the name, the slots, the sends and the sum. */
  private int words(int slots, boolean ownParams, int sends) {
    int params = ownParams ? layout.endOfParams() - layout.firstOwn() : 0;
    return HEADER_WORDS + wordsFor(machine.length()) + slots + params + sends * sendWidth + 1;
  }

  public void write(StateCopy copy, ByteBuffer buffer) {
    if (buffer.remaining() < byteSize(copy)) {
      throw new BufferOverflowException();
    }
    int start = buffer.position();
    put(buffer, MAGIC | VERSION);
    put(buffer, fingerprint);
    put(
        buffer,
        ((long) machine.length() << 32)
            | ((long) SendQueue.count(copy.sends) << SENDS_SHIFT)
            | (copy.hasOwnParams ? OWN_PARAMS : 0)
            | (PHASES.indexOf(copy.phase) + 1));
    for (int i = 0; i < machine.length(); i += 4) {
      long word = 0;
      for (int j = i; j < i + 4; j++) {
        word = (word << 16) | (j < machine.length() ? machine.charAt(j) : 0);
      }
      put(buffer, word);
    }
    for (int slot = 0; slot < layout.kept(); slot++) {
      put(buffer, copy.slots[slot]);
    }
    for (int slot = layout.firstOwn(); copy.hasOwnParams && slot < layout.endOfParams(); slot++) {
      put(buffer, copy.slots[slot]);
    }
    for (int send = 0; send < SendQueue.count(copy.sends); send++) {
      put(buffer, SendQueue.trigger(copy.sends, send));
      put(buffer, SendQueue.due(copy.sends, send));
      for (int i = 0; i < sendWidth - SendQueue.HEAD; i++) {
        put(buffer, SendQueue.field(copy.sends, send, i));
      }
    }
    put(buffer, sum(buffer, start, byteSize(copy) / Long.BYTES - 1));
  }

  public void read(ByteBuffer buffer, StateCopy copy) {
    int start = buffer.position();
    int available = buffer.remaining() / Long.BYTES;
    long first = available == 0 ? MAGIC | VERSION : word(buffer, start, 0);
    int version = (int) first;
    int flags = available < HEADER_WORDS ? 0 : (int) word(buffer, start, 2);
    boolean ownParams = (flags & OWN_PARAMS) != 0;
    int slots = version < 3 ? layout.endOfSettled : layout.kept();
    int words = words(slots, ownParams, flags >>> SENDS_SHIFT);
    if (first >>> 32 != MAGIC >>> 32) {
      throw new BadSave("these bytes are not a Stance snapshot");
    } else if (version < 1 || version > VERSION) {
      throw new BadSave(
          "the snapshot has format " + version + ", and this Stance reads up to format " + VERSION);
    } else if (available >= HEADER_WORDS
        && word(buffer, start, 1) != (version == 1 ? firstFingerprint : fingerprint)) {
      throw foreign(nameIn(buffer, start, available), machine);
    } else if (available < words) {
      throw new BadSave(
          "the snapshot is cut short: it has "
              + buffer.remaining()
              + " of "
              + words * Long.BYTES
              + " bytes");
    }
    int phase = (flags & PHASE_BITS) - 1;
    if (word(buffer, start, words - 1) != sum(buffer, start, words - 1)
        || phase < 0
        || phase >= PHASES.size()) {
      throw new BadSave("the snapshot is damaged: its bytes do not match their sum");
    }
    int next = HEADER_WORDS + wordsFor(machine.length());
    if (!check.slotsArePossible(
            buffer, start + next * Long.BYTES, PHASES.get(phase) == StateCopy.Phase.STARTED)
        || !check.sendsArePossible(
            buffer, start + (words(slots, ownParams, 0) - 1) * Long.BYTES, flags >>> SENDS_SHIFT)) {
      throw new BadSave("the snapshot is damaged: it holds a state that no machine can be in");
    }
    for (int slot = 0; slot < slots; slot++) {
      copy.slots[slot] = word(buffer, start, next++);
    }
    for (int slot = layout.firstOwn(); ownParams && slot < layout.endOfParams(); slot++) {
      copy.slots[slot] = word(buffer, start, next++);
    }
    copy.sends = SendQueue.emptied(copy.sends, sendWidth);
    for (; next < words - 1; next += sendWidth) {
      int trigger = (int) word(buffer, start, next);
      copy.sends =
          SendQueue.add(copy.sends, trigger, word(buffer, start, next + 1), copy.slots, 0, 0);
      for (int i = SendQueue.HEAD; i < sendWidth; i++) {
        SendQueue.setField(copy.sends, i - SendQueue.HEAD, word(buffer, start, next + i));
      }
    }
    copy.hasOwnParams = ownParams;
    copy.phase = PHASES.get(phase);
    if (version < 3) {
      OldSnapshots.upgrade(model, layout, copy);
    }
    // Android 8 has this method only on Buffer.
    ((Buffer) buffer).position(start + words * Long.BYTES);
  }

  private static BadSave foreign(String theirs, String ours) {
    return new BadSave(
        theirs.equals(ours)
            ? "the snapshot is of another version of machine "
                + Words.quote(ours)
                + "; only save() and load() carry a state across an edit"
            : "the snapshot is of machine "
                + Words.quote(theirs)
                + ", not of "
                + Words.quote(ours));
  }

  private static String nameIn(ByteBuffer buffer, int start, int available) {
    long length = Math.min(word(buffer, start, 2) >>> 32, 4L * (available - HEADER_WORDS));
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < length; i++) {
      name.append((char) (word(buffer, start, HEADER_WORDS + i / 4) >>> (48 - 16 * (i % 4))));
    }
    return name.toString();
  }

  private static int wordsFor(int characters) {
    return (characters + 3) / 4;
  }

  private static long sum(ByteBuffer buffer, int start, int words) {
    long sum = 0;
    for (int i = 0; i < words; i++) {
      sum = SplitMix.fold(sum, word(buffer, start, i));
    }
    return sum;
  }

  public static long word(ByteBuffer buffer, int start, int index) {
    return bigEndian(buffer, buffer.getLong(start + index * Long.BYTES));
  }

  private static void put(ByteBuffer buffer, long word) {
    buffer.putLong(bigEndian(buffer, word));
  }

  private static long bigEndian(ByteBuffer buffer, long word) {
    return buffer.order().equals(ByteOrder.BIG_ENDIAN) ? word : Long.reverseBytes(word);
  }
}
