package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.scenario.Mismatch;
import dev.stancefsm.internal.tools.scenario.Play;
import dev.stancefsm.internal.tools.scenario.Scenario;
import dev.stancefsm.internal.tools.scenario.ScenarioFile;
import dev.stancefsm.internal.tools.timeline.Style;
import dev.stancefsm.internal.tools.timeline.Table;
import dev.stancefsm.internal.tools.timeline.Timeline;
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
  static final int MOST_ROWS = 20_000;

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
      return machine == null ? Main.FAILED : new ByHand(machine, explain, terminal).play();
    }
    Tally tally = new Tally();
    for (Scenario scenario :
        tally.playable(ScenarioFile.read(script, machineFile, Disk.DEFAULT), terminal)) {
      Style style = terminal.style();
      Timeline timeline = new Timeline(MOST_ROWS);
      List<Mismatch> mismatches = Play.all(scenario, explain.probes(timeline), timeline);
      tally.count(mismatches);
      terminal
          .out()
          .println(
              (mismatches.isEmpty() ? style.good("ok") : style.bad("FAIL"))
                  + " "
                  + style.bold(scenario.name()));
      if (timeline.dropped() > 0) {
        terminal
            .out()
            .println(
                style.dim("  (" + Words.count(timeline.dropped(), "earlier row") + " left out)"));
      }
      terminal.print(Table.lines(timeline.drain(), style));
      mismatches.forEach(mismatch -> terminal.print(mismatch.lines(style)));
      terminal.out().println();
    }
    return tally.finish(terminal, false);
  }
}
