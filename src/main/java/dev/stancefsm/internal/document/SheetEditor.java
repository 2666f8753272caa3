package dev.stancefsm.internal.document;

import dev.stancefsm.internal.compile.expand.CellParser;
import dev.stancefsm.internal.compile.expand.Table;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes one cell or row of a sheet, and leaves every other character as it was. */
public final class SheetEditor {
  private static final Pattern LITERAL = Pattern.compile("(-?\\d*\\.?\\d+) ?([a-zA-Z]*)");

  private SheetEditor() {}

  /** Returns the splice that gives a cell some text. A row that is too short gets separators. */
  public static Splice set(Sheet sheet, Sheet.Row row, int column, String text) {
    String all = sheet.source().text();
    char separator = sheet.separator();
    int known = Math.min(column, row.cells().size() - 1);
    int start = row.cell(known).position().offset();
    int end = row.cell(known).end();
    while (start > row.start() && all.charAt(start - 1) != separator) {
      start--;
    }
    for (int at = known; ; at++) {
      while (end < row.end() && all.charAt(end) != separator) {
        end++;
      }
      if (at == column) {
        break;
      } else if (end == row.end()) {
        return Splice.insert(
            end, String.valueOf(separator).repeat(column - at) + spell(text, separator, false));
      }
      start = ++end;
    }
    String old = all.substring(start, end);
    int margin = old.isBlank() ? 0 : old.length() - old.stripLeading().length();
    return new Splice(
        start + margin,
        start + old.stripTrailing().length(),
        spell(text, separator, old.strip().startsWith("\"")));
  }

  /** Returns the splice that adds a last row, as wide as the one above it, with one cell filled. */
  public static Splice addRow(Sheet sheet, int column, String text) {
    Sheet.Row last = sheet.rows().isEmpty() ? null : sheet.rows().get(sheet.rows().size() - 1);
    String separator = String.valueOf(sheet.separator());
    String row =
        separator.repeat(column)
            + spell(text, sheet.separator(), false)
            + separator.repeat(last == null ? 0 : Math.max(0, last.width() - column - 1));
    String newline = sheet.source().text().contains("\r\n") ? "\r\n" : "\n";
    return last == null
        ? Splice.insert(0, row + newline)
        : Splice.insert(last.end(), newline + row);
  }

  public static Splice removeRow(Sheet sheet, Sheet.Row row) {
    Source source = sheet.source();
    int line = source.lineOf(row.end());
    return Splice.delete(
        row.start(), line < source.lineCount() ? source.lineStart(line + 1) : row.end());
  }

  /** Returns the splices that record a row's old name. */
  public static List<Splice> formerly(Table table, Sheet.Row row, String old, String now) {
    Table.Column column = table.columns().get("formerly");
    if (column != null) {
      List<String> names = new ArrayList<>(List.of(row.text(column.index()).split(" *[,;] *", -1)));
      names.removeAll(List.of("", now));
      names.add(old);
      return List.of(set(table.sheet, row, column.index(), String.join(", ", names)));
    }
    int free = table.sheet.rows().stream().mapToInt(each -> each.cells().size()).max().orElse(0);
    return List.of(
        set(table.sheet, table.headerRow(), free, "formerly"), set(table.sheet, row, free, old));
  }

  /**
   * A spreadsheet would run text that starts like a formula. A space keeps it text, and reads as
   * nothing.
   */
  private static String spell(String text, char separator, boolean wasQuoted) {
    boolean isFormula = text.matches("(?s)[-+=@].*") && !text.matches("[-+][\\d.,]+ ?(%|\\p{L}*)");
    boolean needsQuotes =
        isFormula || text.matches("(?s).*[\"\r\n].*") || text.indexOf(separator) >= 0;
    return needsQuotes || wasQuoted
        ? '"' + (isFormula ? " " : "") + text.replace("\"", "\"\"") + '"'
        : text;
  }

  /**
   * Spells a param's value in the manner of its cell: with no unit if its header has the same, as a
   * percentage if it was one, and with the sheet's decimal sign.
   *
   * @param written the value as a definition spells it
   */
  public static String param(
      Table table, Table.Column column, String old, String written, Value value) {
    Matcher number = LITERAL.matcher(written.trim());
    if (value.type() == ValueType.TEXT) {
      return value.text();
    } else if (value.type() == ValueType.BOOLEAN) {
      return old.matches("TRUE|FALSE")
          ? value.toString().toUpperCase(Locale.ROOT)
          : value.toString();
    } else if (!number.matches()) {
      throw new EditRefused(
          "Nothing was written, since a cell holds one number, and "
              + Words.quote(written)
              + " is a formula.");
    }
    String unit = number.group(2).isEmpty() ? "" : String.valueOf(CellParser.unit(number.group(2)));
    String digits = number.group(1);
    if (unit.isEmpty() && (old.endsWith("%") || column.unit().equals("%"))) {
      digits = new BigDecimal(digits).movePointRight(2).toPlainString();
      unit = "%";
    } else if (unit.isEmpty() && !table.bareUnit(column).isEmpty()) {
      unit = "s";
    }
    // Three decimals could be taken for thousands.
    digits +=
        digits.matches("-?[1-9]\\d{0,2}\\.\\d{3}") && table.sheet.separator() != ',' ? "0" : "";
    boolean isBare = unit.equals(table.bareUnit(column)) && !old.matches(".*[%\\p{L}]");
    return (table.hasDecimalCommas() ? digits.replace('.', ',') : digits)
        + (isBare ? "" : old.endsWith("f") && unit.equals(" ticks") ? "f" : unit);
  }
}
