package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;

/** A problem after which nothing more can be made of a file. It never leaves this package. */
final class Refusal extends Exception {
  private final Code code;
  private final Position at;
  private final String text;
  private final String remedy;

  Refusal(Code code, Position at, String text, String remedy) {
    super(text, null, false, false);
    this.code = code;
    this.at = at;
    this.text = text;
    this.remedy = remedy;
  }

  Code code() {
    return code;
  }

  Position at() {
    return at;
  }

  void report(Problems problems) {
    problems.add(code, at, text, remedy);
  }
}
