package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;

/** One file's errors, held back until it is known that its format is one that we can judge. */
final class Findings {
  private record Finding(Code code, Position at, String message, String remedy) {}

  private final List<Finding> found = new ArrayList<>();

  void add(Code code, Position at, String message, String remedy) {
    if (found.size() <= Problems.MOST) {
      found.add(new Finding(code, at, message, remedy));
    }
  }

  void clear() {
    found.clear();
  }

  int count() {
    return found.size();
  }

  void report(Problems problems) {
    for (Finding finding : found) {
      problems.add(finding.code(), finding.at(), finding.message(), finding.remedy());
    }
  }
}
