package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.util.Locale;

/** Turns bytes into text, and knows the characters that look like something they are not. */
final class Characters {
  /** What some Windows tools put at the very end of a file. */
  private static final char END_OF_FILE = 0x1A;

  /** Western text never has this many accented letters in a row; other alphabets always do. */
  private static final int FOREIGN_RUN = 4;

  private static final String SAVE = "Retype it, and save the file as UTF-8.";

  private Characters() {}

  static Source decode(String name, byte[] bytes) throws Refusal {
    Encoding encoding = Encoding.of(bytes);
    Source source = new Source(name, encoding.decode(bytes));
    String text = source.text();
    int bad = text.indexOf('\uFFFD') < 0 ? -1 : encoding.firstBadByte(bytes);
    for (int i = 0; i < (bad < 0 ? text.length() : bad); i++) {
      char c = text.charAt(i);
      if (c < ' ' && c != '\n' && c != '\r' && !isBlank(text, i)) {
        throw new Refusal(
            Code.BAD_CHARACTER,
            source.at(i),
            "there is an invisible control character (" + code(c) + ") here",
            "Delete it. If this is not a text file, save it as plain text in UTF-8.");
      }
    }
    if (bad >= 0) {
      throw new Refusal(
          Code.BAD_CHARACTER,
          source.at(bad),
          "this character is not valid " + encoding.charset().name() + " like the rest of the file",
          SAVE);
    }
    if (!encoding.isUnicode()) {
      refuseOtherAlphabets(source);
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

  /** Windows-1252 is a guess, and a wrong one for Cyrillic or Japanese. Comments do not matter. */
  private static void refuseOtherAlphabets(Source source) throws Refusal {
    String text = source.text();
    boolean comment = false;
    int run = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      comment = !isLineEnd(c) && (comment || c == '#' || text.startsWith("//", i));
      run = c > 0xA0 && !comment ? run + 1 : 0;
      if (run == FOREIGN_RUN) {
        throw new Refusal(
            Code.BAD_CHARACTER,
            source.at(i + 1 - run),
            "this text is in an encoding other than Unicode or Windows-1252",
            "Save the file as UTF-8.");
      }
    }
  }
}
