package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.scenario.ByHand;
import dev.stancefsm.internal.play.scenario.Mismatch;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.play.trace.Timeline;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance run}. */
@Command(
    name = "run",
    description = "Play scenarios against a machine and print the timeline, or step it by hand.")
final class RunCommand extends Subcommand {
  private static final int MAX_ROWS = 20_000;

  @Parameters(paramLabel = "MACHINE", description = "A definition.")
  String machineFile = "";

  @Option(
      names = "--script",
      paramLabel = "FILE",
      description = "Scenarios to play. Without it, you type the inputs.")
  @Nullable String script;

  @Mixin Explain explain = new Explain();

  @Override
  int run(Terminal terminal) {
    if (script == null) {
      Model machine = terminal.machine(machineFile);
      return machine == null ? Main.FAILED : playByHand(machine, terminal);
    }
    Tally tally = new Tally();
    for (Scenario scenario :
        tally.playable(ScenarioFile.read(script, machineFile, Disk.DEFAULT), terminal)) {
      Style style = terminal.style();
      Timeline timeline = explain.timeline(MAX_ROWS);
      List<Mismatch> mismatches = Play.all(scenario, List.of(), timeline);
      tally.count(scenario, mismatches);
      String verdict = scenario.expectsAnything() ? style.good("ok") : style.notable("ran");
      terminal.print(
          (mismatches.isEmpty() ? verdict : style.bad("FAIL"))
              + " "
              + style.bold(scenario.title()));
      if (timeline.dropped() > 0) {
        terminal.print(
            style.dim("  (" + Words.count(timeline.dropped(), "earlier row") + " left out)"));
      }
      terminal.print(timeline.drain(style));
      mismatches.forEach(mismatch -> terminal.print(mismatch.lines(style)));
      terminal.out().println();
    }
    return tally.finish(terminal, false);
  }

  private int playByHand(Model machine, Terminal terminal) {
    ByHand hand =
        new ByHand(machine, () -> explain.timeline(MAX_ROWS), terminal.style(), terminal::print);
    hand.help();
    try {
      while (true) {
        terminal.out().print("> ");
        terminal.flush();
        String line = terminal.in().readLine();
        if (line == null || List.of("quit", "exit").contains(line.trim())) {
          terminal.out().println();
          return Main.FINE;
        }
        hand.obey(line.trim());
      }
    } catch (IOException unreadable) {
      return terminal.fail("cannot read the input: " + unreadable.getMessage());
    }
  }
}
