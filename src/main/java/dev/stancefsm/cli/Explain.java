package dev.stancefsm.cli;

import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.tools.explain.Tracer;
import dev.stancefsm.internal.tools.timeline.Timeline;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Option;

/** The {@code --explain} option. */
final class Explain {
  @Option(
      names = "--explain",
      description =
          "Under each row, say why each transition was or was not taken in its first tick.")
  boolean wanted;

  /**
   * Makes a timeline show explanations if they are wanted, and returns what to attach before it.
   */
  List<Probe> probes(Timeline timeline) {
    if (!wanted) {
      return List.of();
    }
    Tracer tracer = new Tracer();
    timeline.annotate(() -> Objects.requireNonNull(tracer.last()).lines(true));
    return List.of(tracer);
  }
}
