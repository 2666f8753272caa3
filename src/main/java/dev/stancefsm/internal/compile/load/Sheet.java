package dev.stancefsm.internal.compile.load;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A CSV file as a grid, in which each cell knows its place. Rows with nothing in them are left out.
 */
public record Sheet(Source source, char separator, List<Row> rows) {
  public static final String SEPARATORS = ",;\t";

  static final String EXPORT =
      "Export it as CSV, and name that file. In Excel that is File > Save As > CSV UTF-8, in"
          + " LibreOffice Save a Copy > Text CSV with Unicode (UTF-8), and in Google Sheets File > Download.";

  /** Rows of titles and comments do not count against the limit, up to this many. */
  private static final int SPARE_ROWS = 10_000;

  /**
   * One row.
   *
   * @param cells up to the last that has text; each spans its text, without quotes or spaces
   * @param width how many cells are written, empty ones too
   * @param end the offset of its line end
   */
  public record Row(List<Node.Scalar> cells, int width, int start, int end) {
    public String text(int column) {
      return column < cells.size() ? cells.get(column).text() : "";
    }

    /** Returns a cell, or an empty one at the row's end. */
    public Node.Scalar cell(int column) {
      return column < cells.size()
          ? cells.get(column)
          : new Node.Scalar("", cells.get(0).position().at(end), end);
    }
  }

  public static boolean hasExtension(String name) {
    return name.toLowerCase(Locale.ROOT).matches("(?s).*\\.(csv|tsv)");
  }

  /** Reads a whole sheet. */
  public static Sheet read(Source source, char separator) throws Refusal {
    List<Row> rows = new ArrayList<>();
    addRows(source, separator, Limits.ROWS + SPARE_ROWS, rows);
    if (rows.size() == Limits.ROWS + SPARE_ROWS) {
      throw tooManyRows(rows.get(Limits.ROWS));
    }
    return new Sheet(source, separator, rows);
  }

  /** Reads the first rows, as far as they make sense with a separator. */
  public static List<Row> head(Source source, char separator, int most) {
    List<Row> rows = new ArrayList<>();
    try {
      addRows(source, separator, most, rows);
      return rows;
    } catch (Refusal otherSeparator) {
      return rows;
    }
  }

  public static Refusal tooManyRows(Row first) {
    return new Refusal(
        Code.LIMIT,
        first.cell(0).position(),
        "this sheet has more than " + Limits.ROWS + " rows",
        "Split it into several.");
  }

  /** Jackson gives each value, but not where it starts, so that is counted from the values. */
  private static void addRows(Source source, char separator, int most, List<Row> rows)
      throws Refusal {
    String text = source.text();
    CsvFactory csv = new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES);
    int at = 0;
    try (CsvParser parser = csv.createParser(new StringReader(text))) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      while (rows.size() < most && parser.nextToken() == JsonToken.START_ARRAY) {
        List<Node.Scalar> cells = new ArrayList<>();
        int start = at;
        int width = 0;
        int filled = 0;
        for (; parser.nextToken() == JsonToken.VALUE_STRING; width++) {
          Node.Scalar cell = cell(source, separator, at, parser.getText());
          filled = cell.text().isEmpty() ? filled : width + 1;
          if (filled > Limits.COLUMNS) {
            throw new Refusal(
                Code.LIMIT,
                cell.span(),
                "this sheet has more than " + Limits.COLUMNS + " columns",
                "Export only those that Stance needs.");
          } else if (width < Limits.COLUMNS) {
            cells.add(cell);
          }
          at = endOfCell(text, separator, at, parser.getText()) + 1;
        }
        if (filled > 0) {
          rows.add(new Row(List.copyOf(cells.subList(0, filled)), width, start, at - 1));
        }
        at += text.startsWith("\r\n", at - 1) ? 1 : 0;
      }
    } catch (IOException broken) {
      throw new Refusal(
          Code.BAD_SYNTAX,
          source.at(skipSpaces(text, separator, at)),
          "the quote that opens this cell does not close at its end",
          "Put a quote at the end of the cell, and write each one inside it twice.");
    }
  }

  private static int skipSpaces(String text, char separator, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) <= ' ' && !isBorder(text.charAt(at), separator)) {
      at++;
    }
    return at;
  }

  private static boolean isBorder(char c, char separator) {
    return c == separator || Characters.isLineEnd(c);
  }

  private static int endOfValue(String text, int start, String value) {
    return text.startsWith("\"", start)
        ? start + 1 + value.replace("\"", "\"\"").length()
        : start + value.length();
  }

  private static int endOfCell(String text, char separator, int from, String value) {
    int at = endOfValue(text, skipSpaces(text, separator, from), value);
    while (at < text.length() && !isBorder(text.charAt(at), separator)) {
      at++;
    }
    return at;
  }

  private static Node.Scalar cell(Source source, char separator, int from, String value) {
    String text = source.text();
    int start = skipSpaces(text, separator, from);
    int end = Math.min(text.length(), endOfValue(text, start, value));
    start += text.startsWith("\"", start) ? 1 : 0;
    while (start < end && Characters.isBlank(text, start)) {
      start++;
    }
    while (end > start && Characters.isBlank(text, end - 1)) {
      end--;
    }
    return new Node.Scalar(Characters.withOrdinarySpaces(value).trim(), source.at(start), end);
  }
}
