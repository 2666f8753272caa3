package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;

/** Lines that other tools leave in a file. They say more than the syntax error that they cause. */
final class Leftovers {
  private Leftovers() {}

  /** Returns a refusal of the first such line up to the error's, or else the error itself. */
  static Refusal explain(Refusal error) {
    Source source = error.at().source();
    int last = error.code() == Code.BAD_SYNTAX ? error.at().line() : 0;
    for (int line = 1; line <= last; line++) {
      int start = source.lineStart(line);
      if (source.text().startsWith("<<<<<<< ", start)) {
        return new Refusal(
            Code.BAD_SYNTAX,
            source.at(start),
            "this is left over from a merge conflict",
            "Keep one side of the conflict and delete the marker lines.");
      } else if (source.text().startsWith("```", start)) {
        return new Refusal(
            Code.BAD_SYNTAX,
            source.at(start),
            "this is a Markdown code fence, copied along with the text",
            "Delete each line that starts with ```.");
      }
    }
    return error;
  }
}
