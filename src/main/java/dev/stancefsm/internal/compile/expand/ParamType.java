package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a param's value in a base tells of its cells. This goes by the spelling, since the checked
 * machine has turned every unit into seconds.
 *
 * @param unit that of a bare number: empty for none, and null if the base does not settle it
 * @param isCount whether the base has a whole number with no unit, which may count frames
 * @param params the written value of each param in sight, by name
 */
record ParamType(
    ValueType type,
    @Nullable String unit,
    boolean isCount,
    Function<String, @Nullable String> params) {
  private static final Pattern WORD =
      Pattern.compile("[\\d.]\\s*(?i:(ms|s|ticks?))\\b|([\\p{L}_][\\p{L}\\w.]*)");
  private static final Pattern TEST = Pattern.compile("(?i)\\b(and|or|not)\\b|[<>!]|==");

  static ParamType of(String written, Function<String, @Nullable String> params) {
    ValueType type = type(written, params, new HashSet<>());
    Set<String> units = new HashSet<>();
    addUnits(written, params, units, new HashSet<>());
    String unit = units.size() > 1 ? null : String.join("", units);
    return new ParamType(type, unit, written.trim().matches("[1-9]\\d*"), params);
  }

  /** Returns whether a definition would read this as text, with no quotes. */
  boolean isTextAsItStands(String text) {
    return Names.isName(text)
        && params.apply(text) == null
        && type(text, params, new HashSet<>()) == ValueType.TEXT;
  }

  private static ValueType type(
      String written, Function<String, @Nullable String> params, Set<String> followed) {
    String text = written.trim();
    String word = text.substring(0, Names.endOfPath(text, 0));
    String param = word.isEmpty() ? null : params.apply(word);
    if (text.toLowerCase(Locale.ROOT).matches("true|false|yes|no|on|off")) {
      return ValueType.BOOLEAN;
    }
    boolean calls = MathFunction.named(word) != null && text.contains("(");
    String result = text.split("\\sif\\s", -1)[0].trim();
    if (param == null
        && !calls
        && !Names.isKeyword(word)
        && !text.matches("(?s)([-+(!\\d]|\\.\\d).*")) {
      return ValueType.TEXT;
    } else if (TEST.matcher(result).find()) {
      return ValueType.BOOLEAN;
    } else if (result.length() < text.length()) {
      return type(result, params, followed);
    }
    return param != null
            && word.equals(text)
            && followed.add(word)
            && followed.size() < Limits.EXPRESSION_LEVELS
        ? type(param, params, followed)
        : ValueType.NUMBER;
  }

  private static void addUnits(
      String written,
      Function<String, @Nullable String> params,
      Set<String> units,
      Set<String> followed) {
    for (Matcher word = WORD.matcher(written); word.find(); ) {
      String param = word.group(2) == null ? null : params.apply(word.group(2));
      if (word.group(1) != null) {
        units.add(CellParser.unit(word.group(1)));
      } else if (param != null
          && followed.add(word.group(2))
          && followed.size() < Limits.EXPRESSION_LEVELS) {
        addUnits(param, params, units, followed);
      }
    }
    // Dividing by a time, or testing one, gives something that may be no time.
    if (!units.isEmpty() && !written.matches("(?s)[^/<>]*(/\\s*[\\d.]+\\s*)?")) {
      units.add("?");
    }
  }
}
