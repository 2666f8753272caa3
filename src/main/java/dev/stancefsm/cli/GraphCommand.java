package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.diagram.Dot;
import dev.stancefsm.internal.tools.diagram.Folding;
import dev.stancefsm.internal.tools.diagram.Mermaid;
import dev.stancefsm.internal.tools.diagram.Picture;
import java.util.ArrayList;
import java.util.List;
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

  @Option(names = "--depth", paramLabel = "N", description = "Fold the states at level N, from 1.")
  int depth = Integer.MAX_VALUE;

  @Option(names = "--fold", paramLabel = "STATE", description = "Draw this state as one box.")
  List<String> fold = new ArrayList<>();

  @Option(
      names = "--unfold",
      paramLabel = "STATE",
      description = "Open this state and those around it.")
  List<String> unfold = new ArrayList<>();

  @Option(names = "--unfold-templates", description = "Open the uses of templates too.")
  boolean unfoldTemplates;

  @Override
  int run(Terminal terminal) {
    if (depth < 1) {
      throw misuse("--depth must be 1 or more.");
    }
    Model machine = terminal.machine(machineFile);
    if (machine == null) {
      return Main.FAILED;
    }
    Folding folding = folding(machine);
    terminal
        .out()
        .print(
            switch (format) {
              case MERMAID -> mermaid(Mermaid.of(machine, folding), terminal);
              case DOT -> Dot.of(machine, folding);
              case SVG -> svg(Picture.of(machine, folding, false), terminal);
            });
    return Main.FINE;
  }

  private Folding folding(Model machine) {
    List<StateDef> folded = fold.stream().map(name -> state(machine, name)).toList();
    List<StateDef> opened = unfold.stream().map(name -> state(machine, name)).toList();
    return new Folding(
        state ->
            opened.stream().noneMatch(state::holds)
                && (folded.contains(state)
                    || level(state) >= depth
                    || (!unfoldTemplates && Folding.isTemplateUse(state))));
  }

  private static int level(StateDef state) {
    return state.isRoot() ? 0 : 1 + level(state.parent());
  }

  private StateDef state(Model machine, String reference) {
    StateDef state = machine.index().find(machine.root(), reference);
    if (state != null) {
      return state;
    }
    List<String> paths = machine.index().endingIn(reference).stream().map(StateDef::path).toList();
    throw misuse(
        paths.isEmpty()
            ? "There is no state " + Words.quote(reference) + "."
            : Words.quote(reference) + " could be any of: " + Words.list(paths) + ".");
  }

  private static String mermaid(String text, Terminal terminal) {
    if (text.length() > Mermaid.MAX_CHARACTERS) {
      terminal.warn(
          "This diagram has "
              + text.length()
              + " characters, and Mermaid draws no more than "
              + Mermaid.MAX_CHARACTERS
              + ". Fold it with --depth or --fold, or use --format svg.");
    }
    return text;
  }

  private static String svg(Picture picture, Terminal terminal) {
    if (!picture.note().isEmpty()) {
      terminal.err().println(picture.note());
    }
    return picture.svg();
  }
}
