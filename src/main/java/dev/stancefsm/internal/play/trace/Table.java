package dev.stancefsm.internal.play.trace;

import dev.stancefsm.internal.compile.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Lays a timeline's rows out in columns. A cell with several things gives each a line. */
final class Table {
  private static final List<String> HEADINGS =
      List.of("tick", "inputs", "state", "timers", "what happened");
  private static final int INPUTS = 1;
  private static final int STATES = 2;
  private static final int LAST = HEADINGS.size() - 1;

  private final Style style;
  private final int[] widths = new int[LAST];
  private final List<TimelineRow> rows;
  private final List<List<List<String>>> cells = new ArrayList<>();

  private Table(List<TimelineRow> rows, Style style) {
    this.style = style;
    this.rows = rows;
    for (TimelineRow row : rows) {
      List<List<String>> columns = row.cells();
      cells.add(columns);
      for (int column = 0; column < LAST; column++) {
        for (String text : columns.get(column)) {
          widths[column] =
              Math.max(
                  widths[column],
                  Math.max(Words.plain(text).length(), HEADINGS.get(column).length()));
        }
      }
    }
  }

  /** Returns the lines of the table. A column that is empty throughout is left out. */
  static List<String> lines(List<TimelineRow> rows, Style style) {
    return rows.isEmpty() ? List.of() : new Table(rows, style).lines();
  }

  private List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(line(HEADINGS, (column, text) -> style.dim(text)));
    for (int i = 0; i < rows.size(); i++) {
      TimelineRow row = rows.get(i);
      int moves = row.first().moves().size();
      int height = 0;
      for (List<String> cell : cells.get(i)) {
        height = Math.max(height, cell.size());
      }
      for (int depth = 0; depth < height; depth++) {
        List<String> texts = new ArrayList<>();
        for (List<String> cell : cells.get(i)) {
          texts.add(depth < cell.size() ? cell.get(depth) : "");
        }
        boolean transition = depth < moves;
        lines.add(line(texts, (column, text) -> paint(column, text, moves > 0, transition)));
      }
      for (String note : row.notes()) {
        lines.add(Style.pad("", widths[0] + 4) + style.dim("| " + note));
      }
    }
    return lines;
  }

  private String paint(int column, String text, boolean changed, boolean transition) {
    if (column == INPUTS) {
      return style.input(text);
    } else if (column == LAST) {
      return transition ? style.notable(text) : style.dim(text);
    }
    return column == STATES && changed ? style.bold(text) : Words.plain(text);
  }

  private String line(List<String> texts, BiFunction<Integer, String, String> paint) {
    StringBuilder line = new StringBuilder();
    // Spaces are held back until text follows them, so that no line ends in any.
    int owed = 2 + widths[0] - texts.get(0).length();
    for (int column = 0; column <= LAST; column++) {
      String text = texts.get(column);
      if (column == LAST || widths[column] > 0) {
        if (!text.isEmpty()) {
          line.append(Style.pad("", owed)).append(paint.apply(column, text));
          owed = 0;
        }
        owed +=
            2 + (column == 0 || column == LAST ? 0 : widths[column] - Words.plain(text).length());
      }
    }
    return line.toString();
  }
}
