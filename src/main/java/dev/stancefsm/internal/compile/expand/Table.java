package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A sheet as a {@code table} or {@code variants} reads it: named rows, under a header. */
public final class Table {
  /**
   * A column that is read.
   *
   * @param name where the header, or {@code columns}, says what it is
   * @param unit that of its header, as {@link CellParser#unit} spells it; or empty
   */
  public record Column(int index, Node.Scalar name, String unit) {}

  public final Sheet sheet;

  /** The path of the state whose children the rows are; null if they are variants. */
  public final @Nullable String owner;

  final Header header;
  final CellParser cells;
  private final Problems problems;
  private final Map<Integer, String> baseUnits = new HashMap<>();
  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final Map<String, Sheet.Row> rows = new LinkedHashMap<>();

  Table(Sheet sheet, Header header, @Nullable String owner, Problems problems) {
    this.sheet = sheet;
    this.header = header;
    this.owner = owner;
    this.problems = problems;
    this.cells = new CellParser(sheet, problems);
  }

  /** Returns the columns that are read, by the full name of what each gives. */
  public Map<String, Column> columns() {
    return Collections.unmodifiableMap(columns);
  }

  public Map<String, Sheet.Row> rows() {
    return Collections.unmodifiableMap(rows);
  }

  public Sheet.Row headerRow() {
    return header.row;
  }

  /**
   * Returns the unit of a number that has none in a column; {@code ?} if its rows differ in that.
   */
  public String bareUnit(Column column) {
    return !column.unit().isEmpty() ? column.unit() : baseUnits.getOrDefault(column.index(), "");
  }

  void noteType(Column column, ParamType type) {
    baseUnits.merge(
        column.index(),
        Objects.requireNonNullElse(type.unit(), "?"),
        (one, other) -> one.equals(other) ? one : "?");
  }

  public boolean hasDecimalCommas() {
    return cells.hasDecimalCommas();
  }

  /** Returns the rows below the header, but for comments and repeats of the header. */
  List<Sheet.Row> body() {
    List<Sheet.Row> body = new ArrayList<>();
    for (Sheet.Row row : sheet.rows()) {
      if (row.start() > header.row.start() && !Header.isComment(row) && !repeatsHeader(row)) {
        body.add(row);
      }
    }
    return body;
  }

  private boolean repeatsHeader(Sheet.Row row) {
    boolean same = row.cells().size() == header.row.cells().size() && row.cells().size() > 1;
    for (int i = 0; same && i < row.cells().size(); i++) {
      same = row.text(i).equals(header.row.text(i));
    }
    return same;
  }

  /** Matches the headers with what they may say, and then names the rows. */
  void read(Map<String, String> known) throws Refusal {
    List<Sheet.Row> body = body();
    if (body.size() > Limits.ROWS) {
      throw Sheet.tooManyRows(body.get(Limits.ROWS));
    }
    int nameColumn = header.nameColumn(body);
    Problems ofHeader = new Problems();
    columns.putAll(header.match(known, nameColumn, ofHeader));
    problems.addAll(ofHeader);
    if (ofHeader.hasErrors()) {
      // Rows that are read under a wrong header would bury it in errors of their own.
      throw new Refusal(ofHeader.findings().get(0));
    } else if (body.isEmpty() && owner != null) {
      throw new Refusal(
          Code.MISSING_VALUE,
          header.row.cell(0).position(),
          "this sheet has headers, but no rows",
          "Add a row for each state.");
    }
    Map<Integer, Integer> widths = new HashMap<>();
    body.forEach(row -> widths.merge(row.width(), 1, Integer::sum));
    for (Sheet.Row row : body) {
      if (!problems.isFull()
          && isAligned(row, nameColumn, Objects.equals(widths.get(row.width()), 1))) {
        add(row, row.cell(nameColumn));
      }
    }
  }

  private void add(Sheet.Row row, Node.Scalar name) {
    if (name.text().isEmpty()) {
      for (Column column : columns.values()) {
        if (!row.text(column.index()).isEmpty()) {
          problems.add(
              Code.MISSING_VALUE,
              name.position(),
              "the row with " + Words.quote(row.text(column.index())) + " has no name",
              "Name it, or start it with # to have it passed over.");
          return;
        }
      }
    } else if (name.text().toLowerCase(Locale.ROOT).matches("(grand |sub)?totals?:?|sum:?")
        && row.equals(sheet.rows().get(sheet.rows().size() - 1))) {
      problems.add(
          Code.BAD_NAME,
          name.span(),
          "the last row, " + Words.quote(name.text()) + ", seems to add up the others",
          "Start it with # to have it passed over. If it is a row like the others, move it up.");
    } else if (cells.isSound(name)) {
      Sheet.Row first = rows.putIfAbsent(name.text(), row);
      if (first != null) {
        problems.add(
            Code.DUPLICATE_NAME,
            name.span(),
            Words.quote(name.text())
                + " has a row already, on line "
                + first.cell(0).position().line(),
            "Rename one of them, or start it with # to have it passed over.");
      }
    }
  }

  /** A separator that is typed in a cell moves all the later ones, each of which may still fit. */
  private boolean isAligned(Sheet.Row row, int nameColumn, boolean isOddOneOut) {
    boolean isWider = row.width() > header.row.width();
    for (int i = 0; i < row.cells().size(); i++) {
      Node.Scalar cell = row.cell(i);
      String pair = cell.text() + "," + row.text(i + 1);
      if (isWider
          && isOddOneOut
          && sheet.separator() == ','
          && pair.matches("[1-9]\\d{0,2},\\d{3}")) {
        problems.add(
            Code.BAD_VALUE,
            cell.span(),
            "this row has more cells than the header, so "
                + Words.quote(pair)
                + " may be meant as one",
            "Write a number with no comma, or remove the row's last separator.");
        return false;
      } else if (!cell.text().isEmpty()
          && header.row.text(i).isEmpty()
          && i != nameColumn
          && !cell.text().startsWith("#")
          && (!header.isListed() || (i >= header.row.width() && isOddOneOut))) {
        problems.add(
            Code.BAD_VALUE,
            cell.span(),
            Words.quote(cell.text()) + " is in a column that has no header",
            "Head a column of remarks with 'notes'. If a cell holds the separator, put it in double quotes.");
        return false;
      }
    }
    return true;
  }
}
