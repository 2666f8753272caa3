package dev.stancefsm.internal.compile.text;

import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;

/**
 * A problem with the whole stretch that it is about. The public {@link Problem} has only the start.
 */
public record Finding(Code code, Span span, String message, String remedy) {
  public Problem problem() {
    return span.start().problem(code, message, remedy);
  }
}
