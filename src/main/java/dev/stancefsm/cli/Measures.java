package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.scenario.Scenario;
import dev.stancefsm.internal.play.trace.Style;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How long the steps with a {@code measure} took: a row for each machine and variant, and a column
 * for each label.
 */
final class Measures {
  private final Set<String> labels = new LinkedHashSet<>();
  private final Map<String, Map<String, String>> rows = new LinkedHashMap<>();

  /** Takes the lengths of a scenario's steps that passed. Any other shows a dash. */
  void add(Scenario scenario, List<Long> lengths) {
    Model machine = scenario.executable().model();
    for (int i = 0; i < scenario.steps().size(); i++) {
      String measure = scenario.steps().get(i).measure();
      if (!measure.isEmpty()) {
        Map<String, String> row =
            rows.computeIfAbsent(
                scenario.subject().isEmpty() ? machine.name() : scenario.subject(),
                unused -> new HashMap<>());
        String label = measure;
        for (int again = 2; row.containsKey(label); again++) {
          label = measure + " (" + again + ")";
        }
        labels.add(label);
        row.put(label, i < lengths.size() ? time(lengths.get(i), machine.tickRate()) : "-");
      }
    }
  }

  private static String time(long ticks, int tickRate) {
    return Words.count(ticks, "tick")
        + " ("
        + Words.number(Math.round(ticks * 1000.0 / tickRate) / 1000.0)
        + "s)";
  }

  List<String> lines(Style style) {
    List<List<String>> table = new ArrayList<>();
    table.add(row("", new ArrayList<>(labels)));
    rows.forEach(
        (subject, cells) ->
            table.add(
                row(
                    subject,
                    labels.stream().map(label -> cells.getOrDefault(label, "")).toList())));
    int[] widths = new int[labels.size() + 1];
    table.forEach(
        row -> {
          for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(widths[i], row.get(i).length());
          }
        });
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows.isEmpty() ? List.<List<String>>of() : table) {
      StringBuilder line = new StringBuilder("     ");
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length() + 2));
      }
      lines.add(
          lines.isEmpty()
              ? style.dim(line.toString().stripTrailing())
              : line.toString().stripTrailing());
    }
    return lines;
  }

  private static List<String> row(String first, List<String> cells) {
    List<String> row = new ArrayList<>(List.of(first));
    row.addAll(cells);
    row.replaceAll(Words::plain);
    return row;
  }
}
