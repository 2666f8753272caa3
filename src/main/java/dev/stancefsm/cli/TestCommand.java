package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.scenario.Coverage;
import dev.stancefsm.internal.play.scenario.Mismatch;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.tools.check.Folders;
import dev.stancefsm.internal.tools.prove.Prover;
import dev.stancefsm.internal.tools.prove.Report;
import dev.stancefsm.internal.tools.prove.Verdict;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance test}. */
@Command(
    name = "test",
    description = "Run the scenarios and prove the rules in files, or in those under folders.")
final class TestCommand extends Subcommand {
  private static final int ROWS_BEFORE_A_FAILURE = 8;

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "Scenario files, or folders that hold *.test.yaml or *.test.json files.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--coverage",
      description = "List the states and transitions that no scenario reached.")
  boolean showCoverage;

  @Mixin EffortOption effort = new EffortOption();
  @Mixin Watch watch = new Watch();

  @Override
  int run(Terminal terminal) {
    return watch.run(paths, terminal, opener -> test(opener, terminal));
  }

  private int test(FileOpener opener, Terminal terminal) {
    Problems ofPaths = new Problems();
    List<String> files =
        Folders.expand(paths, Disk::isScenarios, "*.test.yaml or *.test.json files", ofPaths);
    terminal.report(ofPaths.list());
    Tally tally = new Tally();
    Coverage coverage = new Coverage();
    Prover prover = new Prover(effort.effort(terminal));
    for (String name : files) {
      ScenarioFile file = ScenarioFile.read(name, null, opener);
      boolean fine = file.unplayable() == 0;
      Measures measures = new Measures();
      SharedFailures shared = new SharedFailures();
      for (Scenario scenario : tally.playable(file, terminal)) {
        List<Mismatch> mismatches = play(scenario, coverage, measures, shared, terminal);
        tally.count(scenario, mismatches);
        fine &= mismatches.isEmpty();
        if (!scenario.expectsAnything()
            && scenario.steps().stream().allMatch(step -> step.measure().isEmpty())) {
          String note = Words.quote(scenario.title()) + " has no 'expect', so it checks nothing";
          terminal.print(terminal.style().notable(Words.plain(name) + ": " + note));
        }
      }
      for (Rule rule : file.rules()) {
        fine &= tally.count(prove(rule, prover, shared, terminal));
      }
      terminal.print(shared.lines(terminal.style()));
      String verdict =
          !fine
              ? terminal.style().bad("FAIL")
              : !file.rules().isEmpty()
                      || file.scenarios().stream().anyMatch(Scenario::expectsAnything)
                  ? terminal.style().good("ok  ")
                  : terminal.style().notable("ran ");
      long count = file.scenarios().size() + (long) file.unplayable();
      List<String> held = new ArrayList<>();
      if (count > 0) {
        held.add(Words.count(count, "scenario"));
      }
      if (!file.rules().isEmpty()) {
        held.add(Words.count(file.rules().size(), "rule"));
      }
      terminal.print(verdict + " " + Words.plain(name) + " (" + String.join(", ", held) + ")");
      terminal.print(measures.lines(terminal.style()));
    }
    if (showCoverage) {
      terminal.out().println();
      terminal.print(coverage.lines(terminal.style()));
      terminal.out().println();
    }
    return tally.finish(terminal, ofPaths.hasErrors() || tally.nonePassed());
  }

  /** Shows all of a verdict that fails, and of one that holds only if it never had to. */
  private boolean prove(Rule rule, Prover prover, SharedFailures shared, Terminal terminal) {
    effort.begin(rule.name());
    Verdict verdict = prover.prove(rule);
    boolean isTold = !verdict.holds() || (verdict.play() == null && !verdict.notes().isEmpty());
    if (isTold && shared.isNew(List.of(rule.position(), verdict.outcome()), rule.name())) {
      terminal.out().println();
      terminal.print(Report.lines(verdict, terminal.style()));
      terminal.print(Report.assumptions(rule, terminal.style()));
      terminal.out().println();
    }
    return verdict.holds();
  }

  private List<Mismatch> play(
      Scenario scenario,
      Coverage coverage,
      Measures measures,
      SharedFailures shared,
      Terminal terminal) {

    List<Probe> probes =
        showCoverage ? List.of(coverage.of(scenario.executable().model())) : List.of();
    List<Long> lengths = new ArrayList<>();
    List<Mismatch> mismatches =
        Play.all(
            scenario,
            probes,
            new Timeline(1, Probe.Depth.STATES),
            (step, ticks) -> lengths.add(ticks));
    measures.add(scenario, lengths.subList(0, lengths.size() - (mismatches.isEmpty() ? 0 : 1)));
    if (!mismatches.isEmpty()
        && shared.isNew(mismatches.get(0).lines(terminal.style()), scenario.title())) {
      // Seeing each assignment takes the interpreter, so the verdict came from a run without that.
      Timeline timeline = new Timeline(ROWS_BEFORE_A_FAILURE, Probe.Depth.EVENTS);
      Play.all(scenario, List.of(), timeline);
      Style style = terminal.style();
      terminal.out().println("\n" + style.bad("FAIL") + " " + style.bold(scenario.title()));
      mismatches.forEach(mismatch -> terminal.print(mismatch.lines(style)));
      terminal.out().println();
      terminal.print(timeline.drain(style));
      terminal.out().println();
    }
    return mismatches;
  }
}
