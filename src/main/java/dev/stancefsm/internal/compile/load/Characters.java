package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Locale;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Turns bytes into text, and knows the characters that look like something they are not. */
public final class Characters {
  /** What some Windows tools put at the very end of a file. */
  private static final char END_OF_FILE = 0x1A;

  private Characters() {}

  /** Reads UTF-8, or UTF-16 with its mark. The text ends in a NUL at a byte that is neither. */
  public static String text(byte[] bytes) {
    CharBuffer decoded = CharBuffer.allocate(bytes.length + 1);
    if (charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError()) {
      decoded.put('\0');
    }
    String text = new String(decoded.array(), 0, decoded.position());
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** The reader is only asked, since it does not say where a bad byte is. */
  private static Charset charset(byte[] bytes) {
    try (UnicodeReader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
      int unused = reader.read(new char[0], 0, 0);
      return Charset.forName(reader.getEncoding());
    } catch (IOException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  static Source decode(String name, byte[] bytes) throws Refusal {
    Source source = new Source(name, text(bytes));
    String text = source.text();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == 0) {
        throw new Refusal(
            Code.BAD_CHARACTER,
            new Source(name, text.substring(0, i)).at(i),
            "the text here is not in UTF-8",
            Sheet.hasExtension(name) ? Sheet.EXPORT : "Save the file as UTF-8.");
      } else if (c < ' ' && c != '\n' && c != '\r' && !isBlank(text, i)) {
        throw new Refusal(
            Code.BAD_CHARACTER,
            source.at(i),
            "there is an invisible control character (" + code(c) + ") here",
            "Delete it. If this is not a text file, save it as plain text in UTF-8.");
      }
    }
    return source;
  }

  /** Returns whether a character shows as a gap or as nothing, short of ending the line. */
  static boolean isBlank(String text, int index) {
    char c = text.charAt(index);
    if (c > ' ') {
      return c >= 0xA0 && (isZeroWidth(c) || Character.getType(c) == Character.SPACE_SEPARATOR);
    }
    return c == ' ' || c == '\t' || c == '\f' || (c == END_OF_FILE && index == text.length() - 1);
  }

  /** Turns special spaces into ordinary ones, and drops those that have no width. */
  static String withOrdinarySpaces(String value) {
    int first = 0;
    while (first < value.length() && (value.charAt(first) == ' ' || !isBlank(value, first))) {
      first++;
    }
    if (first == value.length()) {
      return value;
    }
    StringBuilder out = new StringBuilder(value.length());
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (!isZeroWidth(c)) {
        out.append(c != '\t' && isBlank(value, i) ? ' ' : c);
      }
    }
    return out.toString();
  }

  static boolean isZeroWidth(char c) {
    return c == 0x200B || c == 0x2060 || c == 0xFEFF;
  }

  static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }

  static String code(char c) {
    return "U+" + Integer.toHexString(0x10000 + c).substring(1).toUpperCase(Locale.ROOT);
  }
}
