package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import java.nio.Buffer;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A reusable copy of one machine's whole state, for rollback. It fits the definition that made it,
 * and any other load of the same text and params. Nothing here allocates, unless it throws. Not
 * thread-safe.
 */
public final class Snapshot {
  /** "STSN", then the version of the bytes. */
  private static final long MAGIC = 0x5354534EL << 32;

  private static final int VERSION = 1;
  private static final int HEADER_WORDS = 3;

  private static final int EMPTY = 0;
  private static final int UNSTARTED = 1;
  private static final int STARTED = 2;

  private final Object identity;
  private final long fingerprint;
  private final String machine;
  private final long[] slots;
  private int holds = EMPTY;

  Snapshot(Executable executable) {
    this.identity = executable.identity();
    this.fingerprint = executable.fingerprint();
    this.machine = executable.model().name();
    this.slots = new long[executable.layout().kept()];
  }

  /** Returns whether no machine has been saved to it yet, and no bytes read. */
  public boolean isEmpty() {
    return holds == EMPTY;
  }

  /** Returns the tick count of the machine that it holds. */
  public long tickCount() {
    requireFull();
    return slots[Layout.TICK];
  }

  /** Returns whether it can be used with the machines of a definition. */
  public boolean fits(Definition<?> definition) {
    return fits(definition.executable());
  }

  /** Returns how many bytes {@link #writeTo} writes, which is the same for all of a definition. */
  public int byteSize() {
    return Long.BYTES * (HEADER_WORDS + wordsFor(machine.length()) + slots.length + 1);
  }

  /**
   * Writes it at a buffer's position, and advances that. The buffer's byte order makes no
   * difference.
   *
   * @throws BufferOverflowException if there is too little room; nothing is written
   */
  public void writeTo(ByteBuffer buffer) {
    requireFull();
    if (buffer.remaining() < byteSize()) {
      throw new BufferOverflowException();
    }
    int start = buffer.position();
    put(buffer, MAGIC | VERSION);
    put(buffer, fingerprint);
    put(buffer, ((long) machine.length() << 32) | holds);
    for (int i = 0; i < machine.length(); i += 4) {
      long word = 0;
      for (int j = i; j < i + 4; j++) {
        word = (word << 16) | (j < machine.length() ? machine.charAt(j) : 0);
      }
      put(buffer, word);
    }
    for (long slot : slots) {
      put(buffer, slot);
    }
    put(buffer, sum(buffer, start, byteSize() / Long.BYTES - 1));
  }

  /**
   * Reads what {@link #writeTo} wrote at a buffer's position, and advances that.
   *
   * @throws SaveException if the bytes are cut short, damaged, newer or another definition's; then
   *     neither the snapshot nor the buffer has changed
   */
  public void readFrom(ByteBuffer buffer) {
    int start = buffer.position();
    int available = buffer.remaining() / Long.BYTES;
    int words = byteSize() / Long.BYTES;
    if (available > 0 && word(buffer, start, 0) != (MAGIC | VERSION)) {
      long first = word(buffer, start, 0);
      throw new SaveException(
          first >>> 32 == MAGIC >>> 32
              ? "the snapshot has format "
                  + (int) first
                  + ", and this Stance reads format "
                  + VERSION
              : "these bytes are not a Stance snapshot");
    } else if (available >= HEADER_WORDS && word(buffer, start, 1) != fingerprint) {
      throw foreign(nameIn(buffer, start, available), machine);
    } else if (available < words) {
      throw new SaveException(
          "the snapshot is cut short: it has "
              + buffer.remaining()
              + " of "
              + byteSize()
              + " bytes");
    } else if (word(buffer, start, words - 1) != sum(buffer, start, words - 1)) {
      throw new SaveException("the snapshot is damaged: its bytes do not match their sum");
    }
    holds = (int) word(buffer, start, 2);
    for (int i = 0; i < slots.length; i++) {
      slots[i] = word(buffer, start, words - 1 - slots.length + i);
    }
    // Android 8 has this method only on Buffer.
    ((Buffer) buffer).position(start + byteSize());
  }

  void take(Instance instance) {
    requireFit(instance.executable());
    instance.copyTo(slots);
    holds = instance.isStarted() ? STARTED : UNSTARTED;
  }

  void give(Instance instance) {
    requireFit(instance.executable());
    requireFull();
    instance.restore(slots, holds == STARTED);
  }

  private boolean fits(Executable executable) {
    return executable.identity() == identity || executable.fingerprint() == fingerprint;
  }

  private void requireFit(Executable executable) {
    if (!fits(executable)) {
      throw foreign(machine, executable.model().name());
    }
  }

  private void requireFull() {
    if (holds == EMPTY) {
      throw new IllegalStateException("the snapshot is empty; save a machine to it first");
    }
  }

  private static SaveException foreign(String theirs, String ours) {
    return new SaveException(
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

  private static long word(ByteBuffer buffer, int start, int index) {
    return bigEndian(buffer, buffer.getLong(start + index * Long.BYTES));
  }

  private static void put(ByteBuffer buffer, long word) {
    buffer.putLong(bigEndian(buffer, word));
  }

  private static long bigEndian(ByteBuffer buffer, long word) {
    return buffer.order().equals(ByteOrder.BIG_ENDIAN) ? word : Long.reverseBytes(word);
  }
}
