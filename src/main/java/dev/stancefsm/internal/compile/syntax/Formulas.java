package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.syntax.Lexer.Mistake;
import dev.stancefsm.internal.compile.syntax.Syntax.Formula;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.problem.Code;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Parses the expressions and actions of one file. Each call returns null after reporting an error.
 */
public final class Formulas {
  /** The remedy for text that was read as an expression. */
  public static final String AS_TEXT =
      "A whole value of text needs both kinds of quote: \"'like this'\".";

  private final int tickRate;
  private final Problems problems;
  private final Set<String> names = new HashSet<>();
  private int parts;
  private int mentions;

  /** Set once a limit on the whole file is passed, after which nothing more is parsed. */
  private boolean full;

  public Formulas(int tickRate, Problems problems) {
    this.tickRate = tickRate;
    this.problems = problems;
  }

  /** Parses an expression; null also if there is none. */
  public @Nullable Formula expression(Node.@Nullable Scalar source) {
    return source == null ? null : parse(source, Parser::expression, false);
  }

  /** Parses a trigger with its fields, which may be given by name. */
  public @Nullable Formula send(Node.Scalar source) {
    return parse(source, Parser::send, false);
  }

  private @Nullable Formula parse(
      Node.Scalar source, Function<Parser, Phrase> rule, boolean mayBeText) {
    Parser parser = new Parser(source.text(), tickRate, names);
    try {
      return full ? null : new Formula(rule.apply(parser), source);
    } catch (Mistake mistake) {
      report(mistake, source, mayBeText);
      return null;
    } finally {
      count(parser, source);
    }
  }

  public @Nullable Statement statement(Node.Scalar source) {
    Parser parser = new Parser(source.text(), tickRate, names);
    try {
      return full ? null : parser.statement(source);
    } catch (Mistake mistake) {
      report(mistake, source, false);
      return null;
    } finally {
      count(parser, source);
    }
  }

  /**
   * Parses the value of a param or var, which may also be yes, no, on, off, or text with no quotes.
   *
   * @param startsWithParam whether its first word is a param, which makes it an expression
   */
  public @Nullable Formula constant(Node.Scalar source, boolean startsWithParam) {
    String text = source.text().trim();
    int end = Names.endOfPath(text, 0);
    String word = text.substring(0, end);
    boolean call = MathFunction.named(word) != null && text.substring(end).trim().startsWith("(");
    if (startsWithParam || call || Names.isKeyword(word)) {
      return parse(source, Parser::expression, true);
    }
    Boolean flag = Fields.flag(text);
    if (flag != null) {
      return literal(Value.of(flag), source);
    }
    boolean path = text.startsWith("/") || text.startsWith("./") || text.startsWith("../");
    boolean plain = !word.isEmpty() || text.isEmpty() || path || text.startsWith("#");
    return plain
        ? literal(Value.of(source.text()), source)
        : parse(source, Parser::expression, true);
  }

  /** Returns a constant that needs no parsing. */
  public static Formula literal(Value value, Node.Scalar source) {
    return new Formula(
        new Phrase.Literal(value, value.toString(), 0, source.text().length()), source);
  }

  private void report(Mistake mistake, Node.Scalar source, boolean mayBeText) {
    problems.add(
        mistake.code,
        source.positionOf(mistake.at),
        mistake.problem,
        mistake.remedy + (mayBeText ? " " + AS_TEXT : ""));
  }

  private void count(Parser parser, Node.Scalar source) {
    parts += parser.parts();
    mentions += parser.mentions();
    bound(parts, Limits.TOTAL_PARTS, "parts", source);
    bound(mentions, Limits.TOTAL_MENTIONS, "uses of names", source);
    bound(names.size(), Limits.NAMES, "different names", source);
  }

  private void bound(int count, int most, String what, Node.Scalar source) {
    if (!full && count > most) {
      full = true;
      problems.add(
          Code.LIMIT,
          source.span(),
          "the expressions and actions have more than " + most + " " + what + " in all",
          "Name what repeats under 'conditions', or split the machine.");
    }
  }
}
