package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;

/** Rewords the YAML parser's errors for a designer, at the place that needs mending. */
final class YamlErrors {
  private static final String QUOTE = "Put quotes around the whole value.";
  private static final String ALIGN =
      "Line it up with the lines that it belongs beside, and check the line above for its colon.";

  private final Source source;

  /** Where the parser gave up. */
  private final int at;

  /** Where the thing that it was reading began. */
  private final int from;

  private YamlErrors(Source source, int at, int from) {
    this.source = source;
    this.at = at;
    this.from = from;
  }

  /**
   * Rewords an error.
   *
   * @param reached how far the scanner had read
   * @param last the last thing that was read whole
   */
  static Refusal reword(Source source, Exception error, int reached, @Nullable Event last) {
    if (error instanceof MarkedYAMLException marked) {
      int at = offset(marked.getProblemMark(), reached);
      if (last instanceof ScalarEvent text
          && (text.getScalarStyle() == ScalarStyle.SINGLE_QUOTED
              || text.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED)
          && text.getStartMark().getLine() < text.getEndMark().getLine()
          && source.lineOf(at) == text.getEndMark().getLine() + 1) {
        // The quote that seemed to close it was meant to open another.
        return new YamlErrors(source, at, text.getStartMark().getIndex()).unclosedQuote();
      }
      return new YamlErrors(source, at, offset(marked.getContextMark(), at))
          .reword(String.valueOf(marked.getContext()), String.valueOf(marked.getProblem()));
    }
    return new YamlErrors(source, reached, reached).badEscape();
  }

  static Refusal keyIsNoName(Position at) {
    return new Refusal(
        Code.BAD_SYNTAX,
        at,
        "a list or map stands where a key belongs",
        "Write 'name: value', and remove any doubled brackets.");
  }

  private static int offset(@Nullable Mark mark, int otherwise) {
    return mark == null ? otherwise : mark.getIndex();
  }

  private Refusal reword(String context, String problem) {
    int line = source.lineOf(at);
    if (problem.contains("escape")) {
      return badEscape();
    } else if (context.contains("quoted scalar")) {
      return unclosedQuote();
    } else if (context.contains("block scalar") && source.lineOf(from) == line) {
      return reserved(from);
    } else if (context.contains("anchor") || context.contains("alias")) {
      return reserved(from);
    } else if (problem.contains("cannot start any token") || context.contains("directive")) {
      return reserved(context.contains("directive") ? from : at);
    } else if (context.contains("simple key")) {
      return noColon(from);
    } else if (context.contains("flow")) {
      return inBrackets(context);
    } else if (problem.contains("mapping values are not allowed")) {
      return strayColon(line);
    } else if (problem.contains("sequence entries are not allowed")) {
      return refuse(
          at,
          "a list cannot start on the line of its key",
          "Move the '- ' item to the next line. For a negative number, drop the space.");
    } else if (problem.contains("document start") && source.text().lastIndexOf("\n...", at) >= 0) {
      return new Refusal(
          Code.EXTRA_DOCUMENT,
          source.at(at),
          "this comes after '...', which ends the document, and a file holds only one",
          "Remove the '...' line above.");
    } else if (!startsLine(at)) {
      return afterValue();
    } else if (context.contains("block collection") && columnOf(from) == columnOf(at)) {
      return refuse(
          at,
          "this line is level with the dashes of a list, but has none",
          "Start it with '- ' for a new item, or indent it to belong to the item above.");
    } else if (charAt(at) == '-' && context.contains("block mapping")) {
      return refuse(
          at,
          "this list item stands among keys",
          "Line it up with the other dashes of its list, or remove the '- '.");
    } else if (charAt(at) == ']' || charAt(at) == '}') {
      return afterValue();
    }
    return refuse(at, "this line's indentation matches none of the lines above", ALIGN);
  }

  private Refusal unclosedQuote() {
    return refuse(from, "this quote is never closed", "Add the closing quote.");
  }

  private Refusal badEscape() {
    return refuse(
        source.text().lastIndexOf('\\', at),
        "inside double quotes a backslash starts an escape, and this is not one",
        "Write / or \\\\ instead, or use single quotes.");
  }

  private Refusal reserved(int offset) {
    char c = charAt(offset);
    return refuse(
        offset,
        "in YAML a value cannot start with " + Words.quote(String.valueOf(c)),
        "|&>*%".indexOf(c) >= 0
            ? "Put what it applies to in front of it. If it is text, quote the whole value."
            : QUOTE);
  }

  /** Explains a line that should have been {@code key: value}. */
  private Refusal noColon(int start) {
    String written =
        source.text().substring(start, Math.max(start, source.lineEnd(source.lineOf(start))));
    int colon = written.indexOf(':');
    if (written.startsWith("//")) {
      return refuse(start, "'//' does not start a comment in YAML", "Start comments with '#'.");
    } else if (written.indexOf('\uFF1A') >= 0) {
      return refuse(
          start + written.indexOf('\uFF1A'),
          "this is a full-width colon, which YAML takes for a letter",
          "Retype it as ':' and a space.");
    } else if (written.startsWith("-")) {
      return refuse(start, "a list item needs a space after its dash", "Write '- ' with a space.");
    } else if (isFalseDash(start)) {
      return refuse(start, "this is not the dash of a list item", "Retype it as '-' and a space.");
    } else if (colon > 1000) {
      return refuse(start, "this key is too long for YAML", "Keep it under 1,000 characters.");
    } else if (colon >= 0 && !written.startsWith(" ", colon + 1) && colon + 1 < written.length()) {
      return refuse(start + colon, "a key's colon needs a space after it", "Write 'key: value'.");
    }
    return refuse(
        start,
        "this line has no colon after its key",
        "Write 'key: value', or 'Name:' for a state. If it continues the line above, indent it.");
  }

  /** The parser notices a key without its colon only at the next line's colon. */
  private Refusal strayColon(int line) {
    int start = firstOn(line);
    String before = source.text().substring(start, Math.max(start, at));
    if (before.contains(": ")) {
      return refuse(
          at,
          "this is a second colon on the line, so YAML takes the value for a key",
          "Put each key on a line of its own. If the colon is text, quote the whole value.");
    }
    int above = line - 1;
    while (above > 0
        && (firstOn(above) == source.lineEnd(above) || charAt(firstOn(above)) == '#')) {
      above--;
    }
    if (above > 0 && (!source.line(above).contains(": ") || isFalseDash(firstOn(above)))) {
      int key = firstOn(above);
      return noColon(source.text().startsWith("- ", key) ? key + 2 : key);
    }
    return refuse(
        start,
        "this key is indented under a line that already has a value",
        "Line it up with the key above, or remove that key's value.");
  }

  private boolean isFalseDash(int offset) {
    char c = charAt(offset);
    return c == '-' ? charAt(offset + 1) != ' ' : "\u2013\u2014\u2022".indexOf(c) >= 0;
  }

  private Refusal inBrackets(String context) {
    char open = charAt(from);
    boolean closesOther = charAt(at) == ']' || charAt(at) == '}';
    if (context.contains("node")) {
      return at >= source.text().length()
          ? refuse(lastCharacter(), "the file ends inside brackets", "Add the closing ] or }.")
          : refuse(
              at,
              "a value is missing here, or starts with a sign that brackets do not allow",
              "Remove any doubled comma or '- ', and check that the brackets above are closed.");
    } else if (closesOther
        || at >= source.text().length()
        || source.lineOf(at) > source.lineOf(from)) {
      return refuse(
          from,
          "this '"
              + open
              + "' is not closed, or a comma is missing before line "
              + source.lineOf(at),
          "Put commas between its items and end it with '" + (open == '[' ? ']' : '}') + "'.");
    } else if (charAt(at) == '?') {
      return refuse(at, "inside brackets, YAML ends a value at a lone '?'", QUOTE);
    }
    return refuse(
        at,
        "a comma or the closing bracket should come before this",
        "Add the comma. If this is part of the value, quote the whole value.");
  }

  private Refusal afterValue() {
    char c = charAt(at);
    if (c == ']' || c == '}') {
      return refuse(
          at, "this '" + c + "' closes nothing", "Remove it, or add its opening bracket.");
    } else if (c == ',') {
      return refuse(
          at, "a comma belongs only inside [...] or {...}", "Remove it, or add brackets.");
    } else if (at >= source.text().length()) {
      return refuse(lastCharacter(), "the file ends too early", "Finish this line, or remove it.");
    }
    return refuse(
        at,
        "the value ended at the quote or bracket before this",
        "Put quotes of the other kind around the whole value, as in \"'sword' == weapon\".");
  }

  private int lastCharacter() {
    int last = source.text().length() - 1;
    while (last > 0 && charAt(last) <= ' ') {
      last--;
    }
    return last;
  }

  private int firstOn(int line) {
    int offset = source.lineStart(line);
    int end = source.lineEnd(line);
    while (offset < end && Characters.isBlank(source.text(), offset)) {
      offset++;
    }
    return offset;
  }

  private boolean startsLine(int offset) {
    return offset < source.text().length() && firstOn(source.lineOf(offset)) >= offset;
  }

  private int columnOf(int offset) {
    return source.at(offset).column();
  }

  private char charAt(int offset) {
    return offset < source.text().length() ? source.text().charAt(offset) : ' ';
  }

  private Refusal refuse(int offset, String message, String remedy) {
    return new Refusal(Code.BAD_SYNTAX, source.at(offset), message, remedy);
  }
}
