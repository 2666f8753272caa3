package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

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

  /** Returns the same with their spans. */
  public static List<Finding> findings(Compilation compilation) {
    Model machine = compilation.model();
    if (machine == null) {
      return compilation.findings();
    }
    Problems problems = new Problems();
    problems.addWarnings(compilation.findings());
    run(machine, problems);
    Map<Span, Span> restated = new HashMap<>();
    compilation.restated().forEach(link -> restated.put(link.name(), link.target()));
    new SortedKeys(restated, problems).report(Objects.requireNonNull(compilation.tree()).root());
    if (compilation.game() == null) {
      new InferredNames(machine, problems).report();
      new MistakenNames(machine, restated.keySet(), problems).report();
    }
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

  /** Adds the warnings that need only the model. */
  private static void run(Model machine, Problems problems) {
    problems.within(machine.origin().sources());
    DeadTransitions dead = new DeadTransitions(machine, Quantities.Params.SWITCHES);
    Reach reach = new Reach(machine, transition -> !dead.contains(transition));
    new DeadWarnings(machine, dead, reach, problems).report();
    DeadEnds.report(machine, reach, problems);
    new FlipFlops(machine, dead, problems).report(reach);
    new UnconsumedTimers(machine, dead, problems)
        .report(reach, RestartedTimers.report(machine, problems));

    RepeatedChances.report(machine, ChanceChains.report(machine, problems), problems);
    LateFields.report(machine, problems);
    TwinWarnings.report(machine, problems);
    new UnusedNames(machine, problems).report();
    BareDurations.report(machine, problems);
    new EndlessPauses(machine, problems).report();
  }
}
