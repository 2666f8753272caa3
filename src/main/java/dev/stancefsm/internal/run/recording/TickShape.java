package dev.stancefsm.internal.run.recording;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What happened in one tick, as the codes of {@link Format}, and the values that go with them.
 * Reused, so that a tick allocates nothing.
 */
final class TickShape {
  private int[] codes = new int[8];
  private int codeCount;
  private int hash;

  /** A value is a text if it has one, and otherwise its bits. */
  private long[] bits = new long[8];

  private @Nullable String[] texts = new String[8];
  private int valueCount;

  void clear() {
    codeCount = 0;
    valueCount = 0;
    hash = 0;
  }

  void code(int kind, int index) {
    if (codeCount == codes.length) {
      codes = Arrays.copyOf(codes, 2 * codeCount);
    }
    int code = (index << Format.KIND_BITS) | kind;
    codes[codeCount++] = code;
    hash = (Integer.rotateLeft(hash, 5) + code + 1) * 0x9E3779B1;
  }

  void value(long valueBits, @Nullable String text) {
    if (valueCount == bits.length) {
      bits = Arrays.copyOf(bits, 2 * valueCount);
      texts = Arrays.copyOf(texts, 2 * valueCount);
    }
    bits[valueCount] = valueBits;
    texts[valueCount++] = text;
  }

  int slot() {
    return (hash >>> 16) % Format.SLOTS;
  }

  boolean hasCodesOf(TickShape other) {
    boolean same = codeCount == other.codeCount;
    for (int i = 0; same && i < codeCount; i++) {
      same = codes[i] == other.codes[i];
    }
    return same;
  }

  /** Takes on another's codes, with blank values, and writes the codes. */
  void become(TickShape other, Bytes out) {
    clear();
    for (int i = 0; i < other.codeCount; i++) {
      code(other.codes[i], 0);
      out.number(other.codes[i]);
    }
    for (int i = 0; i < other.valueCount; i++) {
      value(0, other.texts[i] == null ? null : "");
    }
  }

  /** Takes on the values of another with the same codes, and writes those that differ. */
  void update(TickShape other, Bytes out) {
    int next = 0;
    for (int i = 0; i < valueCount; i++) {
      String text = other.texts[i];
      if (text == null ? bits[i] == other.bits[i] : text.equals(texts[i])) {
        continue;
      }
      out.number(i - next);
      next = i + 1;
      if (text == null) {
        out.number(Long.reverse(bits[i] ^ other.bits[i]));
        bits[i] = other.bits[i];
      } else {
        out.text(text);
        texts[i] = text;
      }
    }
  }
}
