package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.problem.Code;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Respells a sheet's cells as the literals of a definition, and refuses what could mean two things.
 */
public final class CellParser {
  private static final Pattern NUMBER =
      Pattern.compile(
          "([-+\u2212\u2013]?) ?(\\d{1,40}[.,]?\\d{0,40}|[.,]\\d{1,40})([eE][-+]?\\d{1,3})? ?(%|[A-Za-z]*)");
  private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern ERROR =
      Pattern.compile(
          "#(N/A|N/?V|N/D|####+|DIV/0!|[A-Z\u00c0-\u042f\u00a1\u00bf_]{3,}[!?])|Err:\\d{3}");
  private static final Pattern DATE =
      Pattern.compile(
          "(?i)\\d{1,4}([-/.]) ?\\d{1,2}\\1 ?\\d{1,4}.*|\\d{1,2}[-/. ]+\\p{L}{3,4}\\.?([-/ ]\\d+)?|\\p{L}{3}[-/ ]\\d{1,4}|\\d+\uc6d4 ?\\d+\uc77c");

  private final Sheet sheet;
  private final Problems problems;
  private @Nullable Boolean decimalCommas;

  CellParser(Sheet sheet, Problems problems) {
    this.sheet = sheet;
    this.problems = problems;
  }

  /** Returns a unit as a definition spells it, or {@code %}; null if the word is none. */
  public static @Nullable String unit(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "f", "frame", "frames", "tick", "ticks" -> " ticks";
      case "s", "sec", "secs", "second", "seconds" -> "s";
      case "ms", "millisecond", "milliseconds" -> "ms";
      case "%", "percent" -> "%";
      default -> null;
    };
  }

  /** Returns whether text is what a spreadsheet shows for a formula that failed. */
  static boolean isError(String text) {
    return (text.startsWith("#") || text.startsWith("Err:")) && ERROR.matcher(text).matches();
  }

  /** Returns whether some number in the sheet has a comma that can only be its decimal point. */
  boolean hasDecimalCommas() {
    if (decimalCommas == null) {
      decimalCommas =
          sheet.separator() != ','
              && sheet.rows().stream()
                  .flatMap(row -> row.cells().stream())
                  .map(cell -> NUMBER.matcher(cell.text()))
                  .anyMatch(
                      number ->
                          number.matches()
                              && number.group(2).contains(",")
                              && !THOUSANDS.matcher(number.group(2)).matches());
    }
    return decimalCommas;
  }

  /** Returns false after reporting that a cell holds a spreadsheet's error. */
  boolean isSound(Node.Scalar cell) {
    if (isError(cell.text())) {
      refuse(
          cell,
          "is a spreadsheet's error, and no value",
          "Mend the formula or widen the column, and export the sheet again.");
      return false;
    }
    return true;
  }

  /** Returns a param's cell as a literal, or null after reporting why it is none. */
  Node.@Nullable Scalar literal(Node.Scalar cell, Table.Column column, ParamType type) {
    String text =
        !isSound(cell)
            ? null
            : switch (type.type()) {
              case NUMBER -> number(cell, column, type);
              case BOOLEAN -> flag(cell);
              case TEXT ->
                  type.isTextAsItStands(cell.text())
                      ? cell.text()
                      : Value.of(cell.text()).toString();
            };
    return text == null ? null : new Node.Scalar(text, cell.position(), cell.end());
  }

  private @Nullable String flag(Node.Scalar cell) {
    return switch (cell.text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "on", "1", "wahr", "vrai", "verdadero" -> "true";
      case "false", "no", "n", "off", "0", "falsch", "faux", "falso" -> "false";
      default ->
          refuse(
              cell,
              "is neither true nor false",
              "Write TRUE or FALSE, or leave the cell empty for the base's value.");
    };
  }

  private @Nullable String number(Node.Scalar cell, Table.Column column, ParamType type) {
    StringBuilder narrow = new StringBuilder();
    for (char c : cell.text().toCharArray()) {
      // An East Asian keyboard types wide forms of ASCII.
      narrow.append(c >= '\uFF01' && c <= '\uFF5E' ? (char) (c - 0xFEE0) : c);
    }
    Matcher parts = NUMBER.matcher(narrow);
    String own = !parts.matches() ? null : parts.group(4).isEmpty() ? "" : unit(parts.group(4));
    if (own == null) {
      return refuse(cell, "is not a number", remedy(cell.text()));
    }
    String digits = parts.group(2);
    boolean comma = digits.contains(",");
    if (THOUSANDS.matcher(digits).matches() && comma != hasDecimalCommas()) {
      return refuse(
          cell,
          "could be "
              + digits.replaceAll("[.,]", "")
              + " or "
              + new BigDecimal(digits.replace(',', '.')).stripTrailingZeros().toPlainString(),
          "Write it with nothing between the thousands.");
    } else if (comma && sheet.separator() == ',') {
      return refuse(
          cell,
          "has a comma, in a sheet whose cells commas separate",
          "Write a decimal point, as in " + digits.replace(',', '.') + ".");
    }
    String unit = !own.isEmpty() ? own : !column.unit().isEmpty() ? column.unit() : type.unit();
    BigDecimal value =
        new BigDecimal(digits.replace(',', '.') + (parts.group(3) == null ? "" : parts.group(3)));
    String name = Words.quote(column.name().text());
    if (unit == null) {
      return refuse(
          cell,
          "needs a unit, since the base does not give " + name + " just one",
          "Put it in the header, as in 'startup (frames)', or in the cell: 12f, 100 ms.");
    } else if (unit.equals("%") && !"".equals(type.unit())) {
      return refuse(
          cell,
          "is a percentage, but " + name + " is a duration",
          "Write a length of time, such as 12f or 100 ms.");
    } else if (unit.equals(" ticks") && type.isCount()) {
      return refuse(
          cell,
          "is in frames, but the base gives " + name + " no unit, so that is a count or seconds",
          "If it is a duration, give the base's value a unit, as in '4 ticks'. If it is a count, drop the unit from the sheet.");
    }
    String sign = parts.group(1).isEmpty() || parts.group(1).equals("+") ? "" : "-";
    return sign
        + (unit.equals("%")
            ? value.movePointLeft(2).toString()
            : (value.scale() < 0 ? value.toString() : value.toPlainString()) + unit);
  }

  private static String remedy(String text) {
    if (DATE.matcher(text).matches()) {
      return "A spreadsheet seems to have turned it into a date. Format the column as numbers, and type it again.";
    } else if (text.matches("[\\d.]+ ?([-~\u2013]|to|\\.\\.) ?[\\d.]+.*")) {
      return "A cell holds one number. For a range, give each end a param and a column.";
    }
    return "Write one such as 8, +8, 0.5, 25%, 12f or 100 ms, with no formula and nothing between the thousands. An empty cell keeps the base's value.";
  }

  private @Nullable String refuse(Node.Scalar cell, String problem, String remedy) {
    problems.add(Code.BAD_VALUE, cell.span(), Words.quote(cell.text()) + " " + problem, remedy);
    return null;
  }
}
