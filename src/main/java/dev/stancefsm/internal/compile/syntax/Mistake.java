package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.problem.Code;

/** Ends the parsing of one expression. It never leaves this package. */
final class Mistake extends RuntimeException {
  final Code code;
  final int at;
  final String problem;
  final String remedy;

  Mistake(int at, String problem, String remedy) {
    this(Code.BAD_EXPRESSION, at, problem, remedy);
  }

  Mistake(Code code, int at, String problem, String remedy) {
    super(problem, null, false, false);
    this.code = code;
    this.at = at;
    this.problem = problem;
    this.remedy = remedy;
  }
}
