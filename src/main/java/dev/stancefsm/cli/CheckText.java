package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.check.MachineFacts;
import dev.stancefsm.internal.tools.check.Overlaps;
import dev.stancefsm.internal.tools.checkup.CheckRun;
import java.util.List;

/** The result of {@code check}, for people. The problems come last, where the eye ends up. */
final class CheckText {
  private static final int WIDTH = 100;
  private static final int LABEL_WIDTH = 14;

  private CheckText() {}

  static void print(CheckRun run, boolean passed, Terminal terminal) {
    for (MachineFacts machine : run.machines()) {
      facts(machine, terminal);
      if (machine.overlaps() != null) {
        overlaps(machine.overlaps(), terminal);
      }
      terminal.out().println();
    }
    terminal.report(run.problems());
    if (run.isCutShort()) {
      terminal.out().println("No more than " + Problems.MAX + " warnings are listed for a file.");
    }
    if (!run.unfinished().isEmpty()) {
      terminal.print(
          Words.plain(
              "The search for softlocks did not finish in "
                  + Words.list(run.unfinished())
                  + ". A 'can_always_reach' rule goes further."));
    }
    String counts =
        String.join(
            ", ",
            Words.count(run.files(), "file"),
            Words.count(run.errors(), "error"),
            Words.count(run.warnings(), "warning"));
    terminal.out().println(counts + (passed || run.errors() > 0 ? "" : "; --strict allows none"));
  }

  private static void facts(MachineFacts machine, Terminal terminal) {
    String file = terminal.style().bold(Words.plain(machine.file()));
    String rate = Words.count(machine.tickRate(), "tick") + " a second";
    terminal.out().println(file + ": " + Words.count(machine.states(), "state") + ", " + rate);
    for (Signature.Kind kind : Signature.Kind.values()) {
      row(
          kind.id() + "s",
          machine.needs().stream()
              .filter(name -> name.kind() == kind)
              .map(Signature::usage)
              .toList(),
          terminal);
    }
    row("triggers", machine.triggers(), terminal);
    row("fields", machine.fields().stream().map(CheckText::holder).toList(), terminal);
    row("timers", machine.timers().stream().map(CheckText::length).toList(), terminal);
    row(
        "words",
        machine.vars().stream()
            .filter(each -> !each.words().isEmpty())
            .map(CheckText::holder)
            .toList(),
        terminal);
  }

  private static String holder(Expr.VarRef each) {
    return each.name()
        + " is "
        + (each.words().isEmpty() ? each.type().phrase() : String.join(" | ", each.words()));
  }

  private static String length(MachineFacts.Length length) {
    Long ticks = length.ticks();
    return length.timer()
        + " lasts "
        + (ticks != null
            ? Words.count(ticks, "tick")
            : length.endless() ? "for ever" : length.lasts() + " seconds");
  }

  private static void row(String label, List<String> items, Terminal terminal) {
    StringBuilder line =
        new StringBuilder("  " + label + " ".repeat(LABEL_WIDTH - 2 - label.length()));
    for (int i = 0; i < items.size(); i++) {
      String item = Words.plain(items.get(i)) + (i + 1 < items.size() ? "," : "");
      if (i > 0 && line.length() + 1 + item.length() > WIDTH) {
        terminal.out().println(line);
        line = new StringBuilder(" ".repeat(LABEL_WIDTH));
      } else if (i > 0) {
        line.append(' ');
      }
      line.append(item);
    }
    if (!items.isEmpty()) {
      terminal.out().println(line);
    }
  }

  private static void overlaps(List<Overlaps.Overlap> overlaps, Terminal terminal) {
    String count =
        overlaps.size() == Overlaps.MAX ? "the first " + Overlaps.MAX : "" + overlaps.size();
    row("overlaps", List.of(overlaps.isEmpty() ? "none found" : count), terminal);
    for (Overlaps.Overlap overlap : overlaps) {
      Position at = overlap.second().position();
      Position winner = overlap.first().position();
      String where = winner.file().equals(at.file()) ? "line " + winner.line() : winner.toString();
      terminal.print(
          List.of(
              Words.plain("  " + at + ": " + overlap.second().text()),
              Words.plain("      loses to " + overlap.first().text() + " (" + where + ")"),
              Words.plain(
                  overlap.example().isEmpty()
                      ? "      for any input"
                      : "      for example when " + String.join(", ", overlap.example()))));
    }
  }
}
