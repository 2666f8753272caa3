package dev.stancefsm.cli;

import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Probe;
import picocli.CommandLine.Option;

/** The {@code --explain} option. */
final class Explain {
  @Option(
      names = "--explain",
      description =
          "Under each row, say why each transition was or was not taken in its first tick.")
  boolean wanted;

  /** Makes a timeline for a scenario, which shows explanations if they are wanted. */
  Timeline timeline(int mostRows) {
    return new Timeline(mostRows, wanted ? Probe.Depth.EVALUATION : Probe.Depth.EVENTS);
  }
}
