package dev.stancefsm.cli.edit;

import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.play.scenario.Mismatch;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.tools.debugger.Sandbox;
import dev.stancefsm.internal.tools.debugger.Session;
import dev.stancefsm.internal.tools.prove.Effort;
import dev.stancefsm.internal.tools.prove.Prover;
import dev.stancefsm.internal.tools.prove.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One run of the scenarios and rules of a machine. It is queued on a background thread, and any
 * thread may read its progress.
 */
final class TestRun implements Runnable {
  /**
   * A scenario or a rule.
   *
   * @param verdict "running", "passed", "failed", "holds", "broken", "undecided" or "error"
   */
  record Item(
      boolean isRule,
      String name,
      String file,
      int offset,
      String verdict,
      List<String> notes,
      boolean hasPlay) {}

  /** An item, with the machine that its play is on and what opens that under a name. */
  record Result(
      Item item, @Nullable Model machine, @Nullable BiFunction<String, Session, Sandbox> play) {}

  final int version;

  private final String machine;
  private final List<String> files;
  private final FileOpener opener;
  private final List<Result> results = new CopyOnWriteArrayList<>();
  private volatile boolean cancelled;
  private volatile boolean done;

  TestRun(String machine, List<String> files, FileOpener opener, int version) {
    this.machine = machine;
    this.files = files;
    this.opener = opener;
    this.version = version;
  }

  List<Result> results() {
    return List.copyOf(results);
  }

  boolean isDone() {
    return done;
  }

  void cancel() {
    cancelled = true;
  }

  @Override
  public void run() {
    try {
      List<Rule> rules = new ArrayList<>();
      for (String name : cancelled ? List.<String>of() : files) {
        ScenarioFile file = ScenarioFile.read(name, null, opener);
        for (Finding error : file.findings()) {
          if (error.problem().isError() && PendingEdit.fileOf(error.span().start()).equals(name)) {
            results.add(
                new Result(
                    item(
                        false,
                        error.message(),
                        error.span().start(),
                        "error",
                        List.of(error.remedy()),
                        false),
                    null,
                    null));
          }
        }
        file.scenarios().stream().filter(each -> isOurs(each.executable())).forEach(this::play);
        file.rules().stream().filter(each -> isOurs(each.executable())).forEach(rules::add);
      }
      int first = results.size();
      rules.forEach(
          rule ->
              results.add(
                  new Result(
                      item(
                          true,
                          rule.name(),
                          rule.position(),
                          "running",
                          List.of(rule.text()),
                          false),
                      null,
                      null)));
      Prover prover = new Prover(Effort.times(1, percent -> stopIfCancelled()));
      for (int i = 0; i < rules.size(); i++) {
        stopIfCancelled();
        results.set(first + i, result(prover.prove(rules.get(i))));
      }
    } catch (CancellationException superseded) {
      results.clear();
    } finally {
      done = true;
    }
  }

  private void stopIfCancelled() {
    if (cancelled) {
      throw new CancellationException();
    }
  }

  private boolean isOurs(Executable played) {
    return Folder.idOf(played.model().origin().file()).equals(machine);
  }

  private void play(Scenario scenario) {
    stopIfCancelled();
    List<Mismatch> mismatches = Play.all(scenario, List.of(), new Timeline(1, Probe.Depth.STATES));
    List<String> notes = new ArrayList<>();
    for (Mismatch each : mismatches) {
      notes.add(each.message());
      notes.addAll(
          each.expected().isEmpty()
              ? List.of()
              : List.of(
                  "expected: " + String.join(", ", each.expected()),
                  "but: " + String.join(", ", each.actual())));
    }
    Position at =
        mismatches.isEmpty() ? scenario.steps().get(0).position() : mismatches.get(0).position();
    Item item =
        item(false, scenario.title(), at, mismatches.isEmpty() ? "passed" : "failed", notes, true);
    results.add(
        new Result(
            item,
            scenario.executable().model(),
            (name, session) -> Sandbox.open(name, scenario, session)));
  }

  private static Result result(Verdict verdict) {
    Rule rule = verdict.rule();
    Script play = verdict.play();
    Model model = rule.executable().model();
    List<String> notes = new ArrayList<>(List.of(rule.text()));
    notes.addAll(verdict.notes());
    return new Result(
        item(true, rule.name(), rule.position(), verdict.outcome().id(), notes, play != null),
        model,
        play == null ? null : (name, session) -> Sandbox.open(name, model, play, session));
  }

  private static Item item(
      boolean isRule,
      String name,
      Position at,
      String verdict,
      List<String> notes,
      boolean hasPlay) {
    return new Item(isRule, name, PendingEdit.fileOf(at), at.offset(), verdict, notes, hasPlay);
  }
}
