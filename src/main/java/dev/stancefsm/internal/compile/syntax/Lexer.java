package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.text.Decimal;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.problem.Code;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Cuts an expression into tokens, one at a time. */
final class Lexer {
  enum Kind {
    LITERAL,
    NAME,
    SYMBOL,
    END
  }

  /** Ends the parsing of one expression. It never leaves this package. */
  static final class Mistake extends RuntimeException {
    final Code code;
    final int at;
    final String problem;
    final String remedy;

    Mistake(int at, String problem, String remedy) {
      this(Code.BAD_EXPRESSION, at, problem, remedy);
    }

    Mistake(Code code, int at, String problem, String remedy) {
      super(problem, null, false, false);
      this.code = code;
      this.at = at;
      this.problem = problem;
      this.remedy = remedy;
    }
  }

  static final String UNNAMED =
      "Arguments are given in their order, with no names. Only a send can name its fields: hit(damage = 30).";

  private static final List<String> OF_A_STATE = List.of("in", "entered", "exited");

  private static final String SINGLE_QUOTES = "\u2018\u2019\u201a";
  private static final String DOUBLE_QUOTES = "\u201c\u201d\u201e";
  private static final int LONGEST_NUMBER = 400;

  /** Pairs of a spelling and the symbol that it stands for. A longer spelling is tried first. */
  private static final String[] SYMBOLS =
      "&& and || or == == != != <= <= >= >= += += -= -= ! not \u2260 != \u2264 <= \u2265 >= \u2212 - \u2013 -"
          .split(" ", -1);

  private final String text;
  private final int tickRate;

  /** The index just past the current token. */
  int next;

  /**
   * Closing quotes that the rest of the text lacks. Searching for them again would be quadratic.
   */
  private String absentQuotes = "";

  /** The current token: its kind, where it starts, and its name, symbol or spelling. */
  Kind kind = Kind.END;

  int at;
  String word = "";

  /** The value of the current token, if it is a literal. */
  Value value = Value.FALSE;

  /** The index just past the token before the current one. */
  int passed;

  private String previous = "";

  Lexer(String text, int tickRate) {
    this.text = text;
    this.tickRate = tickRate;
  }

  boolean is(String symbol) {
    return kind == Kind.SYMBOL && word.equals(symbol);
  }

  /** Returns whether the current token is a name that a single {@code =} follows. */
  boolean isLabel() {
    int after = skipSpaces(next);
    return kind == Kind.NAME && charAt(after) == '=' && charAt(after + 1) != '=';
  }

  void advance() {
    boolean state = is("(") && OF_A_STATE.contains(previous);
    previous = word;
    passed = next;
    at = skipSpaces(next);
    char c = charAt(at);
    if (at == text.length()) {
      token(Kind.END, "", at);
    } else if (isDigit(c) && (Names.endOfReference(text, at) > at || (state && isOddState()))) {
      name();
    } else if (isDigit(c) || (c == '.' && isDigit(charAt(at + 1)))) {
      number();
    } else if (Names.isStart(text.codePointAt(at))) {
      name();
    } else if (c == '\'' || SINGLE_QUOTES.indexOf(c) >= 0) {
      quoted('\'', SINGLE_QUOTES);
    } else if (c == '"' || DOUBLE_QUOTES.indexOf(c) >= 0) {
      quoted('"', DOUBLE_QUOTES);
    } else {
      symbol(c);
    }
  }

  /** Returns whether all that is in the brackets is a word such as 5LP, which is no number. */
  private boolean isOddState() {
    int end = Names.endOfWord(text, at);
    return charAt(skipSpaces(end)) == ')' && !Names.isNumber(text.substring(at, end));
  }

  private void name() {
    int end = Names.endOfWord(text, at);
    String name = text.substring(at, end);
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.equals("true") || lower.equals("false")) {
      value = Value.of(lower.equals("true"));
      token(Kind.LITERAL, lower, end);
    } else if (Names.isKeyword(lower)) {
      token(Kind.SYMBOL, lower, end);
    } else {
      token(Kind.NAME, name, end);
    }
  }

  private void symbol(char c) {
    for (int i = 0; i < SYMBOLS.length; i += 2) {
      if (text.startsWith(SYMBOLS[i], at)) {
        token(Kind.SYMBOL, SYMBOLS[i + 1], at + SYMBOLS[i].length());
        return;
      }
    }
    boolean member =
        c == '.' && at > 0 && text.charAt(at - 1) == ')' && Names.isStart(charAt(at + 1));
    if ("()+-*/%<>=,".indexOf(c) < 0 && !member) {
      String remedy =
          switch (c) {
            case '&' -> "Write 'and'.";
            case '|' -> "Write 'or'.";
            case '?' ->
                "For 'test ? a : b', write 'a if test else b'. Text goes in quotes: 'like this'.";
            case ':' -> UNNAMED + " Text goes in quotes: 'like this'.";
            case ';' ->
                "Leave it out. Several actions go in a list, each on a line that starts with '-'.";
            default -> "Remove it, or put text in quotes: 'like this'.";
          };
      String character = text.substring(at, at + Character.charCount(text.codePointAt(at)));
      throw new Mistake(at, Words.quote(character) + " has no meaning in an expression", remedy);
    }
    token(Kind.SYMBOL, String.valueOf(c), at + 1);
  }

  /** Text ends at a quote of the style that opened it, or failing that of the other style. */
  private void quoted(char straight, String curly) {
    boolean openedStraight = text.charAt(at) == straight;
    String style = openedStraight ? String.valueOf(straight) : curly;
    int close = absentQuotes.contains(style) ? -1 : firstOf(style);
    if (close < 0 && !absentQuotes.contains(style)) {
      absentQuotes += style;
    }
    close = close >= 0 ? close : firstOf(straight + curly);
    if (close < 0) {
      throw new Mistake(
          at, "this text has no closing quote", "Add the " + straight + " that ends it.");
    }
    value = Value.of(text.substring(at + 1, close));
    token(Kind.LITERAL, value.toString(), close + 1);
  }

  private int firstOf(String characters) {
    for (int i = at + 1; i < text.length(); i++) {
      if (characters.indexOf(text.charAt(i)) >= 0) {
        return i;
      }
    }
    return -1;
  }

  private void number() {
    int end = skipDigits(at);
    end = charAt(end) == '.' ? skipDigits(end + 1) : end;
    if (charAt(end) == 'e' || charAt(end) == 'E') {
      int exponent = charAt(end + 1) == '+' || charAt(end + 1) == '-' ? end + 2 : end + 1;
      end = isDigit(charAt(exponent)) ? skipDigits(exponent) : end;
    }
    if (end - at > LONGEST_NUMBER) {
      throw new Mistake(
          Code.LIMIT, at, "this number has more than " + LONGEST_NUMBER + " digits", "Round it.");
    }
    String digits = text.substring(at, end);
    int unitStart = skipSpaces(end);
    int unitEnd = Names.endOfPath(text, unitStart);
    String unit = text.substring(unitStart, unitEnd).toLowerCase(Locale.ROOT);
    if (unit.isEmpty() || Names.isKeyword(unit) || unit.equals("if") || unit.equals("else")) {
      value = Value.of(Decimal.read(digits));
      token(Kind.LITERAL, digits, end);
      return;
    }
    int perSecond =
        switch (unit) {
          case "s" -> 1;
          case "ms" -> 1000;
          case "tick", "ticks" -> tickRate;
          default ->
              throw new Mistake(
                  unitStart,
                  Words.quote(text.substring(unitStart, unitEnd)) + " cannot follow a number",
                  "The units are s, ms, tick and ticks. To multiply, write *. Text goes in quotes.");
        };
    value = Value.of(divide(digits, perSecond));
    token(Kind.LITERAL, digits + (unit.startsWith("t") ? " " : "") + unit, unitEnd);
  }

  /** Rounds once, so that 100ms, 6 ticks and 0.1 are the same double. */
  private static double divide(String digits, int divisor) {
    double rough = Decimal.read(digits);
    boolean exact =
        digits.length() < 16
            && digits.indexOf('.') < 0
            && rough == Math.rint(rough)
            && rough < 1e15;
    if (exact || divisor == 1 || rough == 0 || Double.isInfinite(rough)) {
      return rough / divisor;
    }
    MathContext precision = new MathContext(digits.length() + 60);
    return Decimal.read(
        new BigDecimal(digits).divide(BigDecimal.valueOf(divisor), precision).toString());
  }

  private void token(Kind kind, String word, int end) {
    this.kind = kind;
    this.word = word;
    this.next = end;
  }

  private int skipSpaces(int from) {
    int i = from;
    while (Character.isWhitespace(charAt(i)) || Character.isSpaceChar(charAt(i))) {
      i++;
    }
    return i;
  }

  private int skipDigits(int from) {
    int i = from;
    while (isDigit(charAt(i))) {
      i++;
    }
    return i;
  }

  private char charAt(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
