package dev.stancefsm.internal.compile.load;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/**
 * How a file was saved, so that edited text can be saved the same way.
 *
 * @param marked whether the file starts with a byte order mark
 */
public record Encoding(Charset charset, boolean marked) {
  /** Works out the encoding of a file. What is neither Unicode nor a mixture is Windows-1252. */
  public static Encoding of(byte[] bytes) {
    if (starts(bytes, 0xEF, 0xBB, 0xBF)) {
      return new Encoding(StandardCharsets.UTF_8, true);
    } else if (starts(bytes, 0xFF, 0xFE, 0, 0)) {
      return new Encoding(Charset.forName("UTF-32LE"), true);
    } else if (starts(bytes, 0, 0, 0xFE, 0xFF)) {
      return new Encoding(Charset.forName("UTF-32BE"), true);
    } else if (starts(bytes, 0xFF, 0xFE)) {
      return new Encoding(StandardCharsets.UTF_16LE, true);
    } else if (starts(bytes, 0xFE, 0xFF)) {
      return new Encoding(StandardCharsets.UTF_16BE, true);
    }
    return new Encoding(unmarked(bytes), false);
  }

  /**
   * Returns the text without its byte order mark, with U+FFFD for each byte that makes no sense.
   */
  public String decode(byte[] bytes) {
    return new String(bytes, markLength(), bytes.length - markLength(), charset);
  }

  /**
   * Returns the bytes of a file that holds this text.
   *
   * @throws CharacterCodingException if this encoding lacks one of the characters
   */
  public byte[] encode(String text) throws CharacterCodingException {
    ByteBuffer buffer =
        charset.newEncoder().encode(CharBuffer.wrap(marked ? "\uFEFF" + text : text));
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  /** Returns the offset in the decoded text of the first byte that makes no sense, or -1. */
  int firstBadByte(byte[] bytes) {
    CharBuffer out = CharBuffer.allocate(bytes.length);
    ByteBuffer in = ByteBuffer.wrap(bytes, markLength(), bytes.length - markLength());
    CoderResult result = charset.newDecoder().decode(in, out, true);
    return result.isError() ? out.position() : -1;
  }

  boolean isUnicode() {
    return charset.name().startsWith("UTF");
  }

  private int markLength() {
    return marked ? "\uFEFF".getBytes(charset).length : 0;
  }

  /** Keys and punctuation are ASCII, so the places of the zero bytes tell width and byte order. */
  private static Charset unmarked(byte[] bytes) {
    int sample = Math.min(bytes.length, 4096);
    int[] zeros = new int[4];
    for (int i = 0; i < sample; i++) {
      zeros[i % 4] += bytes[i] == 0 ? 1 : 0;
    }
    int even = zeros[0] + zeros[2];
    int odd = zeros[1] + zeros[3];
    int most = sample / 5;
    if (zeros[2] > most && zeros[3] > most && zeros[0] <= most) {
      return Charset.forName("UTF-32LE");
    } else if (zeros[0] > most && zeros[1] > most && zeros[3] <= most) {
      return Charset.forName("UTF-32BE");
    } else if (odd > 4 * even + sample / 16) {
      return StandardCharsets.UTF_16LE;
    } else if (even > 4 * odd + sample / 16) {
      return StandardCharsets.UTF_16BE;
    }
    return isLegacy(bytes) ? Charset.forName("windows-1252") : StandardCharsets.UTF_8;
  }

  /** A file with any real UTF-8 in it stays UTF-8, so that its stray bytes are reported. */
  private static boolean isLegacy(byte[] bytes) {
    String text = new String(bytes, StandardCharsets.UTF_8);
    if (text.indexOf('\uFFFD') < 0) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F && text.charAt(i) != '\uFFFD') {
        return false;
      }
    }
    return new Encoding(StandardCharsets.UTF_8, false).firstBadByte(bytes) >= 0;
  }

  private static boolean starts(byte[] bytes, int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (i >= bytes.length || (bytes[i] & 0xFF) != prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
