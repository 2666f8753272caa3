package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The row of a sheet that heads its columns, and what each of its cells stands for. */
final class Header {
  private static final int MAX_TITLE_ROWS = 100;
  private static final Pattern UNIT =
      Pattern.compile("(?s)(.*\\S)\\s*[(\\[]\\s*([^()\\[\\]]*?)\\s*[)\\]]");

  final Sheet.Row row;
  final char separator;

  /** What {@code name} and {@code columns} say, if they are given. */
  private final Node.@Nullable Scalar name;

  private final List<Node.Entry> listed;

  private Header(
      Sheet.Row row, char separator, Node.@Nullable Scalar name, List<Node.Entry> listed) {
    this.row = row;
    this.separator = separator;
    this.name = name;
    this.listed = listed;
  }

  /**
   * Tries each separator on the first rows, and takes the row that matches the most of some names.
   * Without any, it is the first row of several cells, whose slips are then reported.
   */
  static Header find(
      Source source, Collection<String> names, Node.@Nullable Scalar name, List<Node.Entry> listed)
      throws Refusal {
    Set<String> wanted = new HashSet<>();
    listed.forEach(entry -> wanted.add(fold(entry.key().text())));
    (listed.isEmpty() ? names : List.<String>of()).forEach(each -> wanted.add(fold(each)));
    wanted.add(name == null ? "notes" : fold(name.text()));
    Header best = null;
    int most = -1;
    for (char separator : Sheet.SEPARATORS.toCharArray()) {
      for (Sheet.Row row : Sheet.head(source, separator, MAX_TITLE_ROWS)) {
        Set<String> found = new HashSet<>();
        int filled = 0;
        for (Node.Scalar cell : row.cells()) {
          filled += cell.text().matches("[,;\t]*") ? 0 : 1;
          found.add(
              wanted.contains(fold(cell.text()))
                  ? fold(cell.text())
                  : fold(withoutUnit(cell).text()));
        }
        found.retainAll(wanted);
        // A title has one cell, and may happen to be a name.
        int score = row.cells().size() < 2 ? 1 : 4 * found.size() + (filled < 2 ? 1 : 3);
        score -= isComment(row) ? (found.isEmpty() ? score : 2) : 0;
        if (score > most && filled > 0) {
          most = score;
          best = new Header(row, separator, name, listed);
        }
      }
    }
    if (best == null) {
      Sheet unused = Sheet.read(source, ',');
      throw new Refusal(
          Code.MISSING_VALUE,
          source.at(0),
          "this sheet is empty",
          "Give it a row of headers, and below that a row for each name.");
    }
    return best;
  }

  static boolean isComment(Sheet.Row row) {
    for (Node.Scalar cell : row.cells()) {
      if (!cell.text().isEmpty()) {
        return cell.text().startsWith("```")
            || (cell.text().startsWith("#") && !CellParser.isError(cell.text()));
      }
    }
    return true;
  }

  /** Returns whether {@code columns} says which are read. */
  boolean isListed() {
    return !listed.isEmpty();
  }

  private static String fold(String header) {
    StringBuilder folded = new StringBuilder();
    for (char c : header.toLowerCase(Locale.ROOT).toCharArray()) {
      folded.append(c <= ' ' || c == '_' ? "" : String.valueOf(c));
    }
    return folded.toString();
  }

  private static String unitOf(Node.Scalar header) {
    Matcher parts = UNIT.matcher(header.text());
    String unit = parts.matches() ? CellParser.unit(parts.group(2)) : null;
    return unit == null ? "" : unit;
  }

  private static Node.Scalar withoutUnit(Node.Scalar header) {
    Matcher parts = UNIT.matcher(header.text());
    return parts.matches() && !unitOf(header).isEmpty()
        ? new Node.Scalar(
            parts.group(1), header.position(), header.position().offset() + parts.end(1))
        : header;
  }

  /** Returns the column whose header is spelt so, or with a unit after that; or -1. */
  private int indexOf(String header) {
    int found = -1;
    for (int i = row.cells().size() - 1; i >= 0; i--) {
      found = fold(withoutUnit(row.cell(i)).text()).equals(fold(header)) ? i : found;
    }
    for (int i = row.cells().size() - 1; i >= 0; i--) {
      found = fold(row.text(i)).equals(fold(header)) ? i : found;
    }
    return found;
  }

  /** Returns the column of {@code extends}, which decides what the others may be; or -1. */
  int indexOfBases() {
    for (Node.Entry entry : listed) {
      if (entry.value() instanceof Node.Scalar to && fold(to.text()).equals("extends")) {
        return indexOf(entry.key().text());
      }
    }
    return isListed() ? -1 : indexOf("extends");
  }

  int nameColumn(List<Sheet.Row> body) throws Refusal {
    if (name != null && indexOf(name.text()) < 0) {
      throw missing(name);
    } else if (name != null) {
      return indexOf(name.text());
    }
    // A sheet may have a margin of empty columns, or number its rows.
    for (int column = 0; ; column++) {
      int at = column;
      if (!row.text(column).equals("#")
          && (column >= row.cells().size()
              || !row.text(column).isEmpty()
              || body.stream().anyMatch(each -> !each.text(at).isEmpty()))) {
        return column;
      }
    }
  }

  private Refusal missing(Node.Scalar wanted) {
    List<String> headers = new ArrayList<>();
    row.cells().forEach(cell -> headers.add(cell.text()));
    headers.removeIf(String::isEmpty);
    Position place = row.cell(0).position();
    return new Refusal(
        Code.UNKNOWN_NAME,
        wanted.span().written(),
        Words.quote(place.file()) + " has no column " + Words.quote(wanted.text()),
        new Problems()
            .suggest(
                wanted.text(),
                headers,
                "Its headers, on line " + place.line() + ", are: " + Words.list(headers) + "."));
  }

  /**
   * Returns the columns to read, by what each gives.
   *
   * @param known the full name for each spelling; empty for one that could mean several
   */
  Map<String, Table.Column> match(Map<String, String> known, int nameColumn, Problems problems)
      throws Refusal {
    Map<String, String> folded = new HashMap<>();
    known.forEach(
        (spelling, full) ->
            folded.merge(fold(spelling), full, (one, other) -> one.equals(other) ? one : ""));
    List<Table.Column> all = new ArrayList<>();
    for (Node.Entry entry : listed) {
      int index = indexOf(entry.key().text());
      if (index < 0) {
        throw missing(entry.key());
      }
      Node.Scalar to = entry.value() instanceof Node.Scalar given ? given : entry.key();
      for (int i = index; i < row.cells().size(); i++) {
        if (i == index || fold(row.text(i)).equals(fold(row.text(index)))) {
          all.add(
              new Table.Column(
                  i, withoutUnit(to), unitOf(unitOf(to).isEmpty() ? row.cell(i) : to)));
        }
      }
    }
    for (int i = 0; i < row.cells().size() && !isListed(); i++) {
      String header = row.text(i);
      boolean isNote =
          header.startsWith("#") || (fold(header).equals("notes") && !folded.containsKey("notes"));
      if (i != nameColumn && !header.isEmpty() && (!isNote || CellParser.isError(header))) {
        all.add(new Table.Column(i, withoutUnit(row.cell(i)), unitOf(row.cell(i))));
      }
    }
    // A rename adds this column, and saves must follow whatever is listed.
    int formerly = isListed() && known.containsKey("formerly") ? indexOf("formerly") : -1;
    if (formerly >= 0
        && all.stream()
            .noneMatch(
                column -> column.index() == formerly || column.name().text().equals("formerly"))) {
      all.add(new Table.Column(formerly, row.cell(formerly), ""));
    }
    Map<String, Table.Column> columns = new LinkedHashMap<>();
    for (Table.Column column : all) {
      String text = column.name().text();
      String full = known.getOrDefault(text, folded.get(fold(text)));
      Span at = column.name().span().written();
      if (full == null) {
        String first = fold(row.text(nameColumn));
        String others =
            name == null && (folded.containsKey(first) || first.equals("notes"))
                ? "If it names the rows, move it to the front or give it as 'name'."
                : "Start a header with # to have it passed over, or list those to read under 'columns'.";
        problems.add(
            Code.UNKNOWN_NAME,
            at,
            "the column " + Words.quote(text) + " matches nothing",
            problems
                .suggest(
                    text, known.keySet(), "A header is one of: " + Words.list(known.keySet()) + ".")
                .then(others));
      } else if (full.isEmpty()) {
        problems.add(
            Code.BAD_NAME,
            at,
            "the column " + Words.quote(text) + " could mean several names",
            "Spell it exactly, with its state's whole path.");
      } else if (columns.putIfAbsent(full, column) != null) {
        problems.add(
            Code.DUPLICATE_KEY,
            row.cell(column.index()).span(),
            "the column "
                + Words.quote(row.text(column.index()))
                + " gives "
                + Words.quote(full)
                + " a second time",
            "Start one of the headers with # to have it passed over.");
      }
    }
    return columns;
  }
}
