package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.tools.diagram.Dot;
import dev.stancefsm.internal.tools.diagram.Mermaid;
import dev.stancefsm.internal.tools.diagram.Picture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance graph}. */
@Command(name = "graph", description = "Print a diagram of a machine.")
final class GraphCommand extends Subcommand {
  enum Format {
    MERMAID,
    DOT,
    SVG
  }

  @Parameters(paramLabel = "MACHINE", description = "A definition.")
  String machineFile = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "mermaid (the default), dot or svg.")
  Format format = Format.MERMAID;

  @Override
  int run(Terminal terminal) {
    Model machine = terminal.machine(machineFile);
    if (machine == null) {
      return Main.FAILED;
    }
    terminal
        .out()
        .print(
            switch (format) {
              case MERMAID -> Mermaid.of(machine);
              case DOT -> Dot.of(machine);
              case SVG -> svg(Picture.of(machine), terminal);
            });
    return Main.FINE;
  }

  private static String svg(Picture picture, Terminal terminal) {
    if (!picture.note().isEmpty()) {
      terminal.err().println(picture.note());
    }
    return picture.svg();
  }
}
