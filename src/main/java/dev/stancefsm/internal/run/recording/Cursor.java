package dev.stancefsm.internal.run.recording;

/** Reads what {@link Bytes} wrote, and refuses anything else with a {@link BadRecording}. */
final class Cursor {
  private final byte[] data;
  private final int end;
  private final long offsetInFile;
  private int at;

  Cursor(Bytes bytes, long offsetInFile) {
    this.data = bytes.data();
    this.end = bytes.size();
    this.offsetInFile = offsetInFile;
  }

  boolean hasMore() {
    return at < end;
  }

  /** Reads what {@link Bytes#record} wrote. */
  Bytes record() {
    int length = count();
    at += length;
    return new Bytes().append(data, at - length, length);
  }

  int one() {
    if (at >= end) {
      throw damaged("a record ends too soon");
    }
    return data[at++] & 0xFF;
  }

  int two() {
    return (one() << 8) | one();
  }

  long number() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = one();
      value |= (next & 0x7FL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw damaged("a number is too long");
  }

  /** Reads a number from 0 up to, but not including, a bound. */
  int below(int bound) {
    long value = number();
    if (value < 0 || value >= bound) {
      throw damaged("a number is out of range");
    }
    return (int) value;
  }

  /** Reads how many things follow. Each takes a byte or more, which bounds what is allocated. */
  int count() {
    return below(end - at);
  }

  String text() {
    char[] chars = new char[count()];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = (char) below(Character.MAX_VALUE + 1);
    }
    return new String(chars);
  }

  BadRecording damaged(String why) {
    return BadRecording.damaged(offsetInFile, why);
  }
}
