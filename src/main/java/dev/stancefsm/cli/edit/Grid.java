package dev.stancefsm.cli.edit;

import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.document.SheetEditor;
import dev.stancefsm.internal.document.Splice;
import dev.stancefsm.internal.tools.debugger.Declined;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sheet's text as the page's grid shows and changes it. */
record Grid(Sheet sheet) {
  record Cell(String text, int from, int to) {}

  /**
   * Reads a sheet with the separator that a machine reads it with. If none does, that is whichever
   * gives its first rows the most cells.
   */
  static Grid of(Source text, @Nullable Character known) throws Declined {
    int separator =
        known != null
            ? known
            : Sheet.SEPARATORS
                .chars()
                .boxed()
                .max(
                    Comparator.comparingLong(
                        each ->
                            Sheet.head(text, (char) each.intValue(), 50).stream()
                                .mapToLong(Sheet.Row::width)
                                .sum()))
                .orElseThrow();
    try {
      return new Grid(Sheet.read(text, (char) separator));
    } catch (Refusal broken) {
      throw Declined.of(List.of(broken.finding().problem()));
    }
  }

  List<List<Cell>> rows() {
    return sheet.rows().stream()
        .map(
            row ->
                row.cells().stream()
                    .map(cell -> new Cell(cell.text(), cell.position().offset(), cell.end()))
                    .toList())
        .toList();
  }

  /** Returns the text with one cell changed. The row after the last is a new one. */
  String set(int row, int column, String value) throws Declined {
    String text = sheet.source().text();
    if (row < 0 || row > sheet.rows().size() || column < 0 || column >= Limits.COLUMNS) {
      throw new Declined("There is no such cell.");
    } else if (row < sheet.rows().size()) {
      return Splice.apply(
          text, List.of(SheetEditor.set(sheet, sheet.rows().get(row), column, value)));
    }
    return value.isBlank()
        ? text
        : Splice.apply(text, List.of(SheetEditor.addRow(sheet, column, value)));
  }

  String remove(int index) throws Declined {
    if (index < 0 || index >= sheet.rows().size()) {
      throw new Declined("There is no such row.");
    }
    return Splice.apply(
        sheet.source().text(), List.of(SheetEditor.removeRow(sheet, sheet.rows().get(index))));
  }
}
