package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks the {@code format} key. A newer file gets that one error, as its rules are unknown here.
 */
public final class FormatVersion {
  private static final int CURRENT = 1;

  private FormatVersion() {}

  /** Refuses a tree that names a newer format. */
  public static void refuseNewer(Node root) throws Refusal {
    if (root instanceof Node.Mapping mapping) {
      for (Node.Entry entry : mapping.entries()) {
        if (entry.is("format") && entry.value() instanceof Node.Scalar version) {
          refuseNewer(version.text(), version.position());
        }
      }
    }
  }

  /** Refuses a file that made no tree, if it has a line that names a newer format. */
  static void refuseNewer(Source source, boolean json) throws Refusal {
    String key = json ? "\"format\"" : "^[\"']?format[\"']?";
    Matcher match =
        Pattern.compile(
                key + " {0,9}: {0,9}[\"']?([0-9][0-9.]{0,30})",
                Pattern.MULTILINE | Pattern.CASE_INSENSITIVE)
            .matcher(source.text());
    if (match.find()) {
      refuseNewer(match.group(1), source.at(match.start(1)));
    }
  }

  /** Reports a {@code format} that is not a version at all. */
  public static void check(Node.Mapping root, Problems problems) {
    for (Node.Entry entry : root.entries()) {
      if (entry.is("format")
          && !(entry.value() instanceof Node.Scalar version && number(version.text()) == CURRENT)) {
        problems.add(
            Code.BAD_VALUE,
            entry.key().span(),
            "'format' is the version of the file format, a whole number from 1",
            "Write 'format: " + CURRENT + "', or leave it out.");
      }
    }
  }

  private static void refuseNewer(String version, Position at) throws Refusal {
    if (number(version) > CURRENT) {
      throw new Refusal(
          Code.NEWER_FORMAT,
          at,
          "this file is in format "
              + Words.list(List.of(version))
              + ", but this version of Stance reads format "
              + CURRENT,
          "Use a newer version of Stance.");
    }
  }

  private static double number(String text) {
    for (int i = 0; i < text.length(); i++) {
      if ("0123456789. ".indexOf(text.charAt(i)) < 0) {
        return Double.NaN;
      }
    }
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
