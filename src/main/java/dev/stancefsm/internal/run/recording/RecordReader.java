package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.model.Semantics;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into records and checks them. It allocates only for bytes that are really there.
 */
final class RecordReader {
  /** Room for the largest definition that loads, at three bytes a character. */
  private static final int LONGEST_RECORD = 64 << 20;

  private static final int LONGEST_VERSION = 9;

  private final InputStream in;
  private final CRC32 crc = new CRC32();
  private final Bytes record = new Bytes();
  private final int format;
  private long offset;

  /** The last bytes that were read, as a ring. */
  private final byte[] tail = new byte[Format.END_MARKS + 2];

  RecordReader(InputStream stream) throws IOException {
    this.in = new BufferedInputStream(stream);
    for (int i = 0; i < Format.MAGIC.length(); i++) {
      requireHeader(headerByte() == Format.MAGIC.charAt(i));
    }
    int version = 0;
    for (int digits = 0, next = headerByte(); next != '\n'; next = headerByte()) {
      if (next == '\r') {
        throw BadRecording.damaged(offset, "its line endings were changed; copy it as binary");
      }
      requireHeader(next >= '0' && next <= '9' && ++digits <= LONGEST_VERSION);
      version = 10 * version + next - '0';
    }
    requireHeader(version > 0);
    if (version > Format.VERSION) {
      throw new BadRecording(
          "the recording has format "
              + version
              + ", from a newer Stance; this one reads up to format "
              + Format.VERSION);
    }
    format = version;
  }

  Semantics semantics() {
    return format < 3 ? Semantics.OLD_RECORDING : Semantics.CURRENT;
  }

  /** Returns how many of a code's bits tell its kind, in this recording's format. */
  int kindBits() {
    return format == 1 ? Format.KIND_BITS_OF_FORMAT_1 : Format.KIND_BITS;
  }

  private int headerByte() throws IOException {
    int next = read();
    if (next < 0) {
      throw offset == 0 ? new BadRecording("this file is empty") : tooShort();
    }
    return next;
  }

  private static void requireHeader(boolean holds) {
    if (!holds) {
      throw new BadRecording("this is not a Stance recording");
    }
  }

  static BadRecording tooShort() {
    return new BadRecording("the recording is cut short before its first tick");
  }

  /** Returns the next record, which is valid until the next call, or null if the bytes run out. */
  @Nullable Cursor next() throws IOException {
    long start = offset;
    long length = 0;
    for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
      next = read();
      if (next < 0) {
        return cutShort(start);
      }
      crc.update(next);
      length |= (next & 0x7FL) << shift;
      if (length > LONGEST_RECORD || shift > Integer.SIZE) {
        throw BadRecording.damaged(start, "a record is too long");
      }
    }
    record.clear();
    for (int next; record.size() < length && (next = read()) >= 0; ) {
      record.one(next);
    }
    int high = read();
    int low = read();
    if (record.size() < length || high < 0 || low < 0) {
      return cutShort(start);
    }
    crc.update(record.data(), 0, record.size());
    if (((high << 8) | low) != (crc.getValue() & 0xFFFF)) {
      throw BadRecording.damaged(start, "a record does not match its sum");
    }
    return new Cursor(record, start);
  }

  /** Returns null for a file that was cut short. If it ends in the end marks, a length is wrong. */
  private @Nullable Cursor cutShort(long start) {
    boolean finished = true;
    for (int i = 0; i < Format.END_MARKS; i++) {
      finished &= tail[(int) ((offset + i) % tail.length)] == (byte) Format.END_MARK;
    }
    if (finished) {
      throw BadRecording.damaged(start, "a record runs past the end");
    }
    return null;
  }

  void requireNoMore() throws IOException {
    if (read() >= 0) {
      throw BadRecording.damaged(offset - 1, "there is more after its end");
    }
  }

  private int read() throws IOException {
    int next = in.read();
    if (next >= 0) {
      tail[(int) (offset++ % tail.length)] = (byte) next;
    }
    return next;
  }
}
