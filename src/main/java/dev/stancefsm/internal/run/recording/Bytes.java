package dev.stancefsm.internal.run.recording;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A growing buffer that is written again and again. */
final class Bytes {
  private byte[] data = new byte[64];
  private int size;

  byte[] data() {
    return data;
  }

  int size() {
    return size;
  }

  Bytes clear() {
    size = 0;
    return this;
  }

  Bytes one(int value) {
    reserve(1);
    data[size++] = (byte) value;
    return this;
  }

  Bytes two(int value) {
    return one(value >> 8).one(value);
  }

  /** Writes seven bits a byte, lowest first; the top bit tells that more follow. */
  Bytes number(long value) {
    reserve(10);
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      data[size++] = (byte) (rest | 0x80);
    }
    data[size++] = (byte) rest;
    return this;
  }

  /** Writes the length and each char as numbers, so that any string comes back as it was. */
  Bytes text(String text) {
    number(text.length());
    for (int i = 0; i < text.length(); i++) {
      number(text.charAt(i));
    }
    return this;
  }

  Bytes append(byte[] more, int from, int length) {
    reserve(length);
    System.arraycopy(more, from, data, size, length);
    size += length;
    return this;
  }

  /** Writes a record after its length. */
  Bytes record(Bytes record) {
    return number(record.size).append(record.data, 0, record.size);
  }

  /** Returns copies of the records that this holds, if it holds nothing else. */
  List<Bytes> records() {
    List<Bytes> each = new ArrayList<>();
    for (Cursor in = new Cursor(this, 0); in.hasMore(); ) {
      each.add(in.record());
    }
    return each;
  }

  private void reserve(int more) {
    if (size + more > data.length) {
      data = Arrays.copyOf(data, Math.max(size + more, 2 * data.length));
    }
  }
}
