package dev.stancefsm.internal.compile.text;

import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/**
 * A problem with the whole stretch that it is about. The public {@link Problem} has only the start.
 */
public record Finding(Code code, Span span, String message, String remedy, List<Fix> fixes) {
  public Finding(Code code, Span span, String message, String remedy) {
    this(code, span, message, remedy, List.of());
  }

  public static List<Problem> problems(List<Finding> findings) {
    List<Problem> problems = new ArrayList<>();
    for (Finding finding : findings) {
      problems.add(finding.problem());
    }
    return List.copyOf(problems);
  }

  public Problem problem() {
    return span.start().problem(code, message, remedy);
  }
}
