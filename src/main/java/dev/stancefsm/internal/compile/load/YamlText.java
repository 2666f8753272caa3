package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.io.StringReader;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * The characters as YAML's scanner sees them. SnakeYAML's own reader counts code points and copies
 * its whole window for every 1,024 characters of a long token; this one counts offsets into the
 * source and copies nothing.
 *
 * <p>The scanner decides by {@link #peek} and takes text by {@link #prefix}, so a character can be
 * disguised from its decisions and still reach the tree as written. Tabs and no-break spaces pass
 * for spaces. A leading {@code !} and the commas of a call pass for letters, so that what the
 * designer meant arrives in one piece and {@link YamlTraps} can say how to write it.
 */
final class YamlText extends StreamReader {
  private static final char LETTER = 'x';
  private static final int[] NO_SNIPPET = {};
  private static final List<String> STANDARD_TAGS =
      List.of("!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq", "!!merge");

  /**
   * Stands in for the backslash of an escaped slash, which YAML 1.2 allows and SnakeYAML does not.
   */
  private static final char ESCAPE = '\uFFFF';

  private final String text;
  private final char[] seen;
  private int index;
  private int line;
  private int column;

  /**
   * Disguises the characters of a file.
   *
   * @param joinsCalls whether to disguise the commas of calls. That is guesswork, so it is only for
   *     a file in which a comma is known to cut a call.
   */
  YamlText(Source source, boolean joinsCalls) throws Refusal {
    super(new StringReader(""));
    text = withSlashesHidden(source.text());
    seen = text.toCharArray();
    for (int i = 0; i < seen.length; i++) {
      char c = seen[i];
      if (c == '%' && text.startsWith("%TAG ", i) && source.lineStart(source.lineOf(i)) == i) {
        i = source.lineEnd(source.lineOf(i));
      } else if (c == '!') {
        if (startsStandardTag(i)) {
          i++;
        } else {
          seen[i] = LETTER;
        }
      } else if (c == '?' && !marksKey(i)) {
        seen[i] = LETTER;
      } else if (c == 0x85 || c == 0x2028 || c == 0x2029) {
        throw new Refusal(
            Code.BAD_CHARACTER,
            source.at(i),
            "only some editors show this character (" + Characters.code(c) + ") as a line break",
            "Delete it, or put an ordinary line break in its place.");
      } else if (Characters.isBlank(text, i)) {
        seen[i] = ' ';
      }
    }
    for (int number = 1; joinsCalls && number <= source.lineCount(); number++) {
      disguiseCommasOfCalls(source.lineStart(number), source.lineEnd(number));
    }
  }

  private static String withSlashesHidden(String text) {
    if (!text.contains("\\/")) {
      return text;
    }
    char[] letters = text.toCharArray();
    for (int i = 0; i + 1 < letters.length; i++) {
      if (letters[i] == '\\') {
        letters[i] = letters[i + 1] == '/' ? ESCAPE : '\\';
        i++;
      }
    }
    return new String(letters);
  }

  /** Returns a value as it was written. Only inside double quotes is a backslash an escape. */
  static String valueOf(ScalarEvent event) {
    String value = event.getValue();
    return value.indexOf(ESCAPE) < 0
        ? value
        : value.replace(
            ESCAPE + "/", event.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED ? "/" : "\\/");
  }

  /** SnakeYAML ends a value in brackets at any question mark; YAML 1.2, only at a lone one. */
  private boolean marksKey(int at) {
    return (at == 0 || seen[at - 1] <= ' ' || "{[,".indexOf(seen[at - 1]) >= 0)
        && peekAt(at + 1) <= ' ';
  }

  private boolean startsStandardTag(int at) {
    for (String tag : STANDARD_TAGS) {
      int end = at + tag.length();
      if (text.startsWith(tag, at) && (end == seen.length || seen[end] <= ' ')) {
        return true;
      }
    }
    return false;
  }

  private void disguiseCommasOfCalls(int from, int to) {
    int depth = 0;
    int open = from;
    char quote = 0;
    int opened = from;
    boolean compared = false;
    char last = ':';
    for (int i = from; i < to; i++) {
      char c = seen[i];
      if (quote != 0) {
        if ((c == '\\' && quote == '"') || (c == '\'' && c == quote && peekAt(i + 1) == c)) {
          i++;
        } else if (c == quote) {
          quote = 0;
          if (compared) {
            disguiseCommas(opened, i);
          }
        }
      } else if ((c == '"' || c == '\'') && "[{,:?-(=".indexOf(last) >= 0) {
        quote = c;
        opened = i;
        compared = last == '=';
      } else if (c == ':' || c == ']' || c == '}') {
        depth = 0;
      } else if (c == '(' && depth++ == 0) {
        open = i;
      } else if (c == ')' && depth > 0 && --depth == 0) {
        disguiseCommas(open, i);
      }
      last = c == ' ' ? last : c;
    }
  }

  private void disguiseCommas(int from, int to) {
    for (int i = from; i < to; i++) {
      seen[i] = seen[i] == ',' ? LETTER : seen[i];
    }
  }

  private int peekAt(int offset) {
    return offset < seen.length ? seen[offset] : 0;
  }

  @Override
  public Mark getMark() {
    return new Mark("", index, line, column, NO_SNIPPET, 0);
  }

  @Override
  public void forward() {
    forward(1);
  }

  @Override
  public void forward(int length) {
    for (int i = 0; i < length && index < seen.length; i++) {
      char c = seen[index++];
      if (c == '\n' || (c == '\r' && peek() != '\n')) {
        line++;
        column = 0;
      } else if (!Characters.isZeroWidth(text.charAt(index - 1))) {
        column++;
      }
    }
  }

  @Override
  public int peek() {
    return peekAt(index);
  }

  @Override
  public int peek(int ahead) {
    return peekAt(index + ahead);
  }

  @Override
  public String prefix(int length) {
    return text.substring(index, Math.min(index + length, seen.length));
  }

  @Override
  public String prefixForward(int length) {
    String prefix = prefix(length);
    index += prefix.length();
    column += prefix.length();
    return prefix;
  }

  @Override
  public int getColumn() {
    return column;
  }

  @Override
  public int getIndex() {
    return index;
  }

  @Override
  public int getLine() {
    return line;
  }
}
