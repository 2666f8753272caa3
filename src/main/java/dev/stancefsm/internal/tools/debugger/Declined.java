package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.problem.Problem;
import java.util.List;

/** Why something that the page asked for was not done, in words for its user. */
public final class Declined extends Exception {
  private static final long serialVersionUID = 1;

  public Declined(String message) {
    super(message, null, false, false);
  }

  /** Tells of the first error. */
  public static Declined of(List<Problem> problems) {
    Problem first = problems.stream().filter(Problem::isError).findFirst().orElseThrow();
    String message = first.message();
    return new Declined(
        Character.toUpperCase(message.charAt(0)) + message.substring(1) + ". " + first.remedy());
  }
}
