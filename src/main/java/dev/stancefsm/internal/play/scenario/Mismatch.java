package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/**
 * A check that did not hold.
 *
 * @param expected lines to show beside the actual ones
 * @param differsAt the first line that differs
 */
public record Mismatch(
    Position position, String message, List<String> expected, List<String> actual, int differsAt) {
  /** Returns the place, the source line, and the expected beside the actual. */
  public List<String> lines(Style style) {
    Problem shown = position.problem(Code.BAD_VALUE, "", "");
    List<String> lines = new ArrayList<>(List.of(style.bad(position + ": error: " + message)));
    lines.addAll(List.of(shown.toString().split("\n", -1)).subList(1, 3));
    if (expected.isEmpty()) {
      return lines;
    }
    int width = "expected".length();
    for (String line : expected) {
      width = Math.max(width, Words.plain(line).length());
    }
    lines.add("    " + style.dim(Style.pad("expected", width + 3) + "actual"));
    for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
      String left = Style.pad(i < expected.size() ? expected.get(i) : "", width + 3);
      String right = i < actual.size() ? actual.get(i) : "";
      lines.add(
          i == differsAt
              ? "  > " + style.good(left) + style.bad(right)
              : "    " + left + Words.plain(right));
    }
    return lines;
  }
}
