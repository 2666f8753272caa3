package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Problem;
import java.util.Collections;

/** Colours for a terminal, or none. Text is made harmless before it is coloured. */
public record Style(boolean colour) {
  public static final Style PLAIN = new Style(false);

  public String bold(String text) {
    return paint("1", text);
  }

  public String dim(String text) {
    return paint("2", text);
  }

  public String bad(String text) {
    return paint("31", text);
  }

  public String good(String text) {
    return paint("32", text);
  }

  public String notable(String text) {
    return paint("33", text);
  }

  public String input(String text) {
    return paint("36", text);
  }

  /** Returns a problem's four lines, with its headline in the colour of its severity. */
  public String problem(Problem problem) {
    String headline = problem.headline();
    return (problem.isError() ? bad(headline) : notable(headline))
        + problem.toString().substring(headline.length());
  }

  /** Returns harmless text, with spaces after it up to a width. */
  public static String pad(String text, int width) {
    String plain = Words.plain(text);
    return plain + String.join("", Collections.nCopies(Math.max(0, width - plain.length()), " "));
  }

  private String paint(String code, String text) {
    String plain = Words.plain(text);
    return colour && !text.isEmpty() ? "\u001b[" + code + "m" + plain + "\u001b[0m" : plain;
  }
}
