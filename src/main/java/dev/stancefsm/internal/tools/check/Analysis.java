package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one way to check a definition: what compiling found, and the warnings that take a whole
 * machine to find.
 */
public final class Analysis {
  private static final Set<Code> NEEDS_STATES =
      Set.of(Code.UNUSED, Code.UNKNOWN_TAG, Code.NEVER_HOLDS);

  private Analysis() {}

  /** Returns a compilation's problems and, if it has no errors, the analysis's warnings too. */
  public static List<Problem> problems(Compilation compilation) {
    return Finding.problems(findings(compilation));
  }

  private static List<Finding> findings(Compilation compilation) {
    Model machine = compilation.model();
    if (machine == null) {
      return compilation.findings();
    }
    Problems problems = new Problems();
    problems.addWarnings(compilation.findings());
    run(machine, compilation.game(), problems);
    SortedKeys.report(Objects.requireNonNull(compilation.tree()).root(), problems);
    return problems.findings();
  }

  /**
   * Does the same for a file by itself, sparing a library what a machine that extends it can mend.
   */
  public static List<Problem> ofFile(Compilation compilation) {
    return Finding.problems(findingsOfFile(compilation));
  }

  /** Returns the same with their spans. */
  public static List<Finding> findingsOfFile(Compilation compilation) {
    if (!compilation.isLibrary()) {
      return findings(compilation);
    }
    List<Finding> found =
        new ArrayList<>(
            findings(compilation.model() == null ? compilation.forChecking() : compilation));
    found.removeIf(problem -> NEEDS_STATES.contains(problem.code()));
    return found;
  }

  /** Adds the warnings for a machine that was checked against a game's names, or against none. */
  private static void run(Model machine, @Nullable Catalog game, Problems problems) {
    problems.within(machine.origin().sources());
    DeadTransitions dead = new DeadTransitions(machine, Quantities.Params.SWITCHES);
    Reach reach = new Reach(machine, transition -> !dead.contains(transition));
    new DeadWarnings(machine, dead, reach, problems).report();
    DeadEnds.report(machine, reach, problems);
    new FlipFlops(machine, dead, problems).report(reach);
    new UnconsumedTimers(machine, dead, problems)
        .report(reach, RestartedTimers.report(machine, problems));
    new PreviousLoops(machine, dead).report(reach, problems);
    ChanceChains.report(machine, problems);
    TwinWarnings.report(machine, problems);
    new UnusedNames(machine, problems).report();
    BareDurations.report(machine, problems);
    if (game == null) {
      new InferredNames(machine, problems).report();
      new MistakenNames(machine, problems).report();
    }
  }
}
