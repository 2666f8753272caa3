package dev.stancefsm.internal.tools.bindings;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.scenario.Mismatch;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.tools.check.Folders;
import dev.stancefsm.internal.tools.checkup.CheckRun;
import dev.stancefsm.internal.tools.prove.Effort;
import dev.stancefsm.internal.tools.prove.Prover;
import dev.stancefsm.internal.tools.prove.Report;
import dev.stancefsm.internal.tools.prove.Verdict;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/** {@code stance check --bindings} and {@code stance test} in one, for a game's own tests. */
public final class Verification {
  private Verification() {}

  /** Returns the warnings, or throws an {@link AssertionError} that lists all that is wrong. */
  public static List<Problem> run(List<String> paths, Catalog game) {
    CheckRun run = CheckRun.against(game, paths);
    List<String> report = new ArrayList<>();
    run.problems().forEach(problem -> report.add(problem.toString()));
    int failed = 0;
    int unproved = 0;
    Prover prover = new Prover(Effort.DEFAULT);
    // The check has reported what is wrong with paths and files, and a definition has no scenarios.
    for (String file : Folders.expand(paths, Disk::hasExtension, "", new Problems())) {
      ScenarioFile tests = ScenarioFile.read(file, null, Disk.DEFAULT);
      for (Rule rule : tests.rules()) {
        Verdict verdict = prover.prove(rule);
        if (!verdict.holds()) {
          unproved++;
          report.addAll(Report.lines(verdict, Style.PLAIN));
          report.addAll(Report.assumptions(rule, Style.PLAIN));
        }
      }
      for (Scenario scenario : tests.scenarios()) {
        List<Mismatch> mismatches =
            Play.all(scenario, List.of(), new Timeline(1, Probe.Depth.STATES));
        if (!mismatches.isEmpty()) {
          failed++;
          report.add("FAIL " + Words.plain(scenario.name()));
          mismatches.forEach(mismatch -> report.addAll(mismatch.lines(Style.PLAIN)));
        }
      }
    }
    if (run.errors() > 0 || failed + unproved > 0) {
      report.add(
          0,
          Words.count(run.errors(), "error")
              + ", "
              + Words.count(failed, "failed scenario")
              + (unproved == 0 ? "" : ", " + Words.count(unproved, "unproved rule")));
      throw new AssertionError(String.join("\n", report));
    }
    return run.problems();
  }
}
