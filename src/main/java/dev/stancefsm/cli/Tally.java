package dev.stancefsm.cli;

import dev.stancefsm.internal.play.scenario.Mismatch;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import java.util.List;

/** Counts scenarios, for the last line of {@code run} and {@code test}. */
final class Tally {
  private int passed;
  private int failed;
  private int unchecked;

  /** Prints a file's problems, and counts as failed the scenarios that they make unplayable. */
  List<Scenario> playable(ScenarioFile file, Terminal terminal) {
    terminal.report(file.problems());
    failed += file.unplayable();
    return file.scenarios();
  }

  void count(Scenario scenario, List<Mismatch> mismatches) {
    if (!mismatches.isEmpty()) {
      failed++;
    } else if (scenario.expectsAnything()) {
      passed++;
    } else {
      unchecked++;
    }
  }

  /** Counts a rule, and returns whether it holds. */
  boolean count(boolean holds) {
    passed += holds ? 1 : 0;
    failed += holds ? 0 : 1;
    return holds;
  }

  boolean nonePassed() {
    return passed == 0;
  }

  /** Prints the last line, and returns the exit status. */
  int finish(Terminal terminal, boolean otherErrors) {
    boolean fine = failed == 0 && !otherErrors;
    String line =
        passed
            + " passed, "
            + failed
            + " failed"
            + (unchecked == 0 ? "" : ", " + unchecked + " with no 'expect'");
    terminal.out().println(fine ? terminal.style().good(line) : terminal.style().bad(line));
    return fine ? Main.FINE : Main.FAILED;
  }
}
