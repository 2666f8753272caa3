package dev.stancefsm.internal.play.replay;

import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.trace.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first tick in which an edited machine did not do what was recorded.
 *
 * @param jumps how often the recorded machine's state had been replaced by then
 * @param editedStates its active childless states, or null if it could not finish the tick
 * @param vars those that differ, if the states do not
 */
public record Difference(
    long tick,
    int jumps,
    Outcome recorded,
    List<String> recordedStates,
    Outcome edited,
    @Nullable List<String> editedStates,
    List<Var> vars) {
  /** A var with its value, on each side. */
  record Var(String recorded, String edited) {}

  /** Returns a headline, then the recorded tick beside the edited one. */
  public List<String> lines(Style style) {
    String when =
        "tick " + tick + (jumps == 0 ? "" : " (after " + Words.count(jumps, "restore") + ")");
    List<String> lines = new ArrayList<>(List.of(style.bad(when + ": " + headline())));
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("", "recorded", "edited"));
    add(rows, "transitions", recorded.transitions(), edited.transitions());
    add(rows, "actions", texts(recorded.actions()), texts(edited.actions()));
    add(
        rows,
        "states",
        recorded.whole() ? recordedStates : List.of("(the game threw)"),
        editedStates != null ? editedStates : List.of(stop()));
    add(
        rows,
        "vars",
        vars.stream().map(Var::recorded).collect(Collectors.toList()),
        vars.stream().map(Var::edited).collect(Collectors.toList()));
    int width = rows.stream().mapToInt(row -> row.get(1).length()).max().orElse(0) + 3;
    for (List<String> row : rows) {
      boolean heading = row == rows.get(0);
      String label = Style.pad(row.get(0), "transitions".length() + 2);
      String left = Style.pad(row.get(1), row.get(2).isEmpty() ? 0 : width);
      if (heading || row.get(1).equals(row.get(2)) || (editedStates == null && !edited.strayed())) {
        String text = "    " + label + left + row.get(2);
        lines.add(heading ? style.dim(text) : text);
      } else {
        lines.add("  > " + label + style.good(left) + style.bad(row.get(2)));
      }
    }
    return lines;
  }

  private String headline() {
    if (edited.strayed()) {
      return "the edited machine's actions differ";
    } else if (edited.unanswered() != null) {
      return "the edited machine needs an answer that was never recorded: " + edited.unanswered();
    }
    return edited.error() != null
        ? "the edited machine fails: " + edited.error()
        : "the edited machine's " + (vars.isEmpty() ? "states" : "vars") + " differ";
  }

  private String stop() {
    return edited.unanswered() == null
        ? "(stopped)"
        : "(stopped at " + edited.stoppedAt() + ", asking for " + edited.unanswered() + ")";
  }

  private static void add(
      List<List<String>> rows, String label, List<String> left, List<String> right) {
    for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
      rows.add(List.of(i == 0 ? label : "", cell(left, i), cell(right, i)));
    }
  }

  private static String cell(List<String> column, int row) {
    return row < column.size() ? Words.plain(column.get(row)) : row == 0 ? "(none)" : "";
  }

  private static List<String> texts(List<Queries.ConstantCall> calls) {
    List<String> texts = new ArrayList<>();
    calls.forEach(call -> texts.add(call.toString()));
    return texts;
  }
}
