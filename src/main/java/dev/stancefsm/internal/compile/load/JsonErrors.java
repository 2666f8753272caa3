package dev.stancefsm.internal.compile.load;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.io.IOException;

/** Rewords the JSON parser's errors for a designer, at the place that needs mending. */
final class JsonErrors {
  private final Source source;
  private final String text;

  private JsonErrors(Source source) {
    this.source = source;
    this.text = source.text();
  }

  /** Rewords an error that came while the bracket at offset {@code open} was the innermost one. */
  static Refusal reword(Source source, IOException error, int open) {
    int at = open;
    String problem = "";
    if (error instanceof JsonProcessingException json && json.getLocation() != null) {
      problem = String.valueOf(json.getOriginalMessage());
      boolean stray =
          problem.startsWith("Unexpected c")
              || problem.startsWith("Illegal")
              || problem.startsWith("Unrecognized character");
      at = source.at((int) json.getLocation().getCharOffset() - (stray ? overshoot() : 0)).offset();
    }
    return new JsonErrors(source).reword(problem, at, open);
  }

  /** Returns how far past a stray character this version of Jackson points: 1 in 2.15, now 0. */
  private static int overshoot() {
    try (JsonParser probe = new JsonFactory().createParser("#")) {
      probe.nextToken();
      return 0;
    } catch (IOException error) {
      return error instanceof JsonProcessingException json
          ? (int) json.getLocation().getCharOffset()
          : 0;
    }
  }

  private Refusal reword(String problem, int at, int open) {
    char c = charAt(at);
    if (problem.startsWith("Unrecognized token") || problem.startsWith("Non-standard token")) {
      return unquoted(startOfWord(at));
    } else if (problem.contains("in a comment")) {
      return refuse(text.lastIndexOf("/*"), "this comment is never closed", "End it with '*/'.");
    } else if (problem.contains("escape") && !problem.startsWith("Illegal unquoted")) {
      return refuse(
          text.lastIndexOf('\\', at),
          "a backslash starts an escape, and this is not one",
          "Write / or \\\\ instead.");
    } else if (problem.startsWith("Illegal unquoted") && c == '\t') {
      return refuse(at, "JSON allows no tab inside quotes", "Write a space or \\t instead.");
    } else if (problem.startsWith("Illegal unquoted")
        || problem.contains("closing quote")
        || problem.contains("end-of-input in field name")
        || problem.contains("in VALUE_STRING")) {
      return refuse(
          text.lastIndexOf('"', at - 1),
          "a quote on this line is never closed",
          "Add the closing quote. Text cannot run over several lines; write \\n for a line break.");
    } else if (problem.contains("end-of-input")) {
      return refuse(open, "the file ends before this is closed", "Add the closing } or ].");
    } else if (problem.contains("close marker")) {
      return refuse(
          at,
          "this bracket does not match the one that is open",
          "Close each { with } and each [ with ], once.");
    } else if (c == '\'' || (c >= 0x2018 && c <= 0x201F)) {
      return refuse(at, "JSON knows only straight double quotes", "Retype this quote as \".");
    } else if (c == '#') {
      return refuse(at, "'#' does not start a comment in JSON", "Start comments with '//'.");
    } else if (isDigit(at) && charAt(at - 1) == ',' && isDigit(at - 2)) {
      return refuse(at - 1, "this comma cuts a number in two", "Write a point, as in 0.5.");
    } else if (problem.contains("expecting comma")) {
      return noComma(at);
    } else if (problem.contains("colon")) {
      return refuse(at, "a colon is missing after the key", "Write \"key\": value.");
    } else if (c == ',' || c == '}' || c == ']') {
      return refuse(
          at,
          "there is a comma too many here, or a value or bracket is missing",
          "Remove the comma, or add what belongs before it. An empty state is {}.");
    } else if (problem.contains("field name")) {
      return refuse(at, "a key in double quotes should start here", "Write \"key\": value.");
    }
    return unquoted(startOfWord(at));
  }

  private Refusal noComma(int at) {
    if (Character.isLetter(charAt(at)) && charAt(at - 1) == '"') {
      return refuse(
          at - 1,
          "this quote ends the text early",
          "Use single quotes inside text, as in \"play('land')\".");
    }
    int end = at;
    while (end > 0 && charAt(end - 1) <= ' ') {
      end--;
    }
    if (isDigit(end - 1) && charAt(at) != '"') {
      return unquoted(startOfWord(end));
    }
    return refuse(end, "a comma is missing here", "Put a comma between each item and the next.");
  }

  private Refusal unquoted(int at) {
    return refuse(
        at,
        "JSON takes only numbers, true, false and null without quotes",
        "Put double quotes around it, as in \"0.5s\". If the file is YAML, name it .yaml.");
  }

  private int startOfWord(int end) {
    int at = end;
    while (Character.isJavaIdentifierPart(charAt(at - 1)) || charAt(at - 1) == '.') {
      at--;
    }
    return at;
  }

  private boolean isDigit(int offset) {
    return Character.isDigit(charAt(offset));
  }

  private char charAt(int offset) {
    return offset >= 0 && offset < text.length() ? text.charAt(offset) : ' ';
  }

  private Refusal refuse(int offset, String message, String remedy) {
    return new Refusal(Code.BAD_SYNTAX, source.at(offset), message, remedy);
  }
}
