package dev.stancefsm;

import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Problem;
import java.util.List;

/** A definition cannot be used. The message shows every problem with its source line and remedy. */
public final class DefinitionException extends RuntimeException {
  private final transient List<Problem> problems;

  DefinitionException(List<Problem> problems) {
    super(describe(problems));
    this.problems = List.copyOf(problems);
  }

  /** Returns the problems, at least one of which is an error, by file and place. */
  public List<Problem> problems() {
    return problems;
  }

  private static String describe(List<Problem> problems) {
    StringBuilder text = new StringBuilder(Words.count(problems.size(), "problem"));
    for (Problem problem : problems) {
      text.append('\n').append(problem);
    }
    return text.toString();
  }
}
