package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.syntax.Lexer.Mistake;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses one expression or action by recursive descent: a method for each level, loosest first. */
final class Parser {
  private static final String AS_CONDITIONAL =
      "Write it as an item of its own: {when: test, do: action, else: other}.";

  private final String text;
  private final Lexer token;
  private final Set<String> names;

  /** Open brackets and open prefix operators. Bounding both bounds the recursion. */
  private int brackets;

  private int prefixes;

  /** How many levels lie below the phrase that was parsed last. */
  private int height;

  private int parts;
  private int mentions;

  /** Inside how many brackets the fields of a send stand, or 0 if this is no send. */
  private int fieldsLevel;

  /** Makes a parser that adds each name that it meets to {@code names}. */
  Parser(String text, int tickRate, Set<String> names) {
    this.names = names;
    this.text = text;
    this.token = new Lexer(text, tickRate);
  }

  int parts() {
    return parts;
  }

  int mentions() {
    return mentions;
  }

  /** Parses a trigger with its fields. */
  Phrase send() {
    fieldsLevel = 1;
    return expression();
  }

  Phrase expression() {
    token.advance();
    Phrase phrase = choice();
    end(
        isIf(phrase)
            ? "The test comes in the middle: 'a if test else b'."
            : token.is(")")
                ? "Remove it, or add its '('."
                : "Join the parts with an operator, such as 'and' or 'or'.");
    return phrase;
  }

  /** A leading {@code if} is read as a name, since a game may have one that is called so. */
  private static boolean isIf(Phrase phrase) {
    return phrase instanceof Phrase.Name name && name.name().equalsIgnoreCase("if");
  }

  Statement statement(Node.Scalar source) {
    token.advance();
    if (token.kind != Lexer.Kind.NAME) {
      throw new Mistake(
          token.at,
          "an action starts with a name",
          "Write a call such as play('land'), or an assignment such as ammo -= 1.");
    }
    fieldsLevel = token.word.equals("send") ? 2 : 0;
    Phrase.Name name = name();
    fieldsLevel = 0;
    if (name.parts().isEmpty() && (token.is("=") || token.is("+=") || token.is("-="))) {
      Operator operator = token.is("=") ? null : token.is("+=") ? Operator.ADD : Operator.SUBTRACT;
      return new Statement.Assign(name, operator, expression(), source);
    }
    if (takeWord("if")) {
      throw new Mistake(name.end(), "an action cannot be followed by 'if'", AS_CONDITIONAL);
    }
    end(
        isIf(name)
            ? AS_CONDITIONAL
            : "An action is one call, as in play('land'), or an assignment with =, += or -=. Several go in a list.");
    return new Statement.Call(name, source);
  }

  /** Only here, after an operand, are {@code if} and {@code else} keywords. */
  private Phrase choice() {
    Phrase then = logic(false);
    if (!takeWord("if")) {
      return then;
    }
    int tallest = height;
    Phrase test = logic(false);
    tallest = Math.max(tallest, height);
    if (!takeWord("else")) {
      throw new Mistake(
          token.at, "this 'if' has no 'else'", "Give both values, as in: 2 if hard else 1.");
    }
    bound(++prefixes);
    Phrase otherwise = choice();
    prefixes--;
    return counted(
        Math.max(tallest, height),
        new Phrase.Choice(then, test, otherwise, then.at(), token.passed));
  }

  private boolean takeWord(String word) {
    boolean found = token.kind == Lexer.Kind.NAME && token.word.equalsIgnoreCase(word);
    if (found) {
      token.advance();
    }
    return found;
  }

  private Phrase logic(boolean all) {
    Phrase first = all ? negation() : logic(true);
    String word = all ? "and" : "or";
    if (!token.is(word)) {
      return first;
    }
    List<Phrase> operands = new ArrayList<>(List.of(first));
    int tallest = height;
    while (take(word)) {
      operands.add(all ? negation() : logic(true));
      tallest = Math.max(tallest, height);
    }
    return counted(tallest, new Phrase.Logic(all, List.copyOf(operands), first.at(), token.passed));
  }

  private Phrase negation() {
    int at = token.at;
    if (!take("not")) {
      return comparison();
    }
    bound(++prefixes);
    Phrase operand = negation();
    prefixes--;
    return counted(height, new Phrase.Not(operand, at, token.passed));
  }

  private Phrase comparison() {
    Phrase left = arithmetic(true);
    Relation relation = relation();
    if (relation == null) {
      return left;
    }
    int leftHeight = height;
    token.advance();
    Phrase right = arithmetic(true);
    if (relation() != null) {
      throw new Mistake(
          token.at,
          "comparisons do not chain",
          "Join two comparisons with 'and': 1 < x and x < 5.");
    }
    return counted(
        Math.max(leftHeight, height),
        new Phrase.Compare(relation, left, right, left.at(), token.passed));
  }

  private Phrase arithmetic(boolean additive) {
    Phrase left = additive ? arithmetic(false) : signed();
    for (Operator operator = operator(additive); operator != null; operator = operator(additive)) {
      int leftHeight = height;
      token.advance();
      Phrase right = additive ? arithmetic(false) : signed();
      left =
          counted(
              Math.max(leftHeight, height),
              new Phrase.Arithmetic(operator, left, right, left.at(), token.passed));
    }
    return left;
  }

  private Phrase signed() {
    int at = token.at;
    if (!take("-")) {
      take("+");
      return primary();
    }
    bound(++prefixes);
    Phrase operand = signed();
    prefixes--;
    return counted(height, new Phrase.Negate(operand, at, token.passed));
  }

  private Phrase primary() {
    int at = token.at;
    if (token.kind == Lexer.Kind.NAME) {
      Phrase.Name name = name();
      if (!take(".")) {
        return name;
      }
      String word = token.word;
      token.advance();
      return counted(height, new Phrase.Member(name, word, at, token.passed));
    } else if (token.kind == Lexer.Kind.LITERAL) {
      Value value = token.value;
      String spelling = token.word;
      token.advance();
      return counted(-1, new Phrase.Literal(value, spelling, at, token.passed));
    } else if (take("(")) {
      bound(++brackets);
      Phrase inner = choice();
      close(at);
      return inner;
    } else if (token.kind == Lexer.Kind.END) {
      throw new Mistake(
          at,
          "the expression ends too soon",
          text.trim().matches("(?s).*\\d ?%")
              ? "There are no percentages: write 0.7 for 70%, or just 70 as a 'weight'."
              : "Add the missing name or value, or remove the last operator.");
    }
    throw unexpected(
        token.is("not")
            ? "Put the 'not' and what it denies in brackets."
            : "A name, a number or quoted text belongs here.");
  }

  private Phrase.Name name() {
    int at = token.at;
    String name = token.word;
    names.add(name);
    mentions++;
    token.advance();
    List<Phrase> arguments = new ArrayList<>();
    List<Phrase.Name> labels = new ArrayList<>();
    int tallest = -1;
    int open = token.at;
    if (take("(")) {
      bound(++brackets);
      if (!token.is(")")) {
        do {
          label(labels);
          arguments.add(choice());
          tallest = Math.max(tallest, height);
        } while (take(","));
      }
      close(open);
    }
    return counted(
        tallest,
        new Phrase.Name(name, List.copyOf(arguments), List.copyOf(labels), at, token.passed));
  }

  private void label(List<Phrase.Name> labels) {
    if (brackets == fieldsLevel && token.isLabel()) {
      labels.add(new Phrase.Name(token.word, List.of(), token.at, token.next));
      token.advance();
      token.advance();
    } else if (!labels.isEmpty()) {
      throw new Mistake(
          token.at,
          "after a field that is given by name, each needs its name",
          "Write it as hit(damage = 30, heavy = true).");
    }
  }

  private void close(int open) {
    if (token.kind == Lexer.Kind.END) {
      throw new Mistake(
          open,
          "this bracket is never closed",
          "Add the ')'. Inside [...] or {...}, quote a call that has a comma.");
    } else if (!take(")")) {
      throw unexpected(
          "Add the missing operator or ')'. Text, and a state's name with a space, go in quotes: in('Wall Run').");
    }
    brackets--;
  }

  private void end(String remedy) {
    if (token.kind != Lexer.Kind.END) {
      throw unexpected(remedy);
    }
  }

  private Mistake unexpected(String remedy) {
    int at = token.at;
    if (token.is(",")
        && at > 0
        && at + 1 < text.length()
        && Lexer.isDigit(text.charAt(at - 1))
        && Lexer.isDigit(text.charAt(at + 1))) {
      String mended = text.substring(0, at) + "." + text.substring(at + 1);
      return new Mistake(
          at,
          "a number cannot hold a comma",
          "Write decimals with a point, as in "
              + Words.quote(mended)
              + ", and thousands with no separator.");
    } else if (token.is("=")) {
      return new Mistake(
          at,
          "'=' is not a comparison",
          "Compare with ==, !=, <=, >=, < or >." + (brackets > 0 ? " " + Lexer.UNNAMED : ""));
    } else if (token.is(".")) {
      return new Mistake(
          at,
          "only a name has members",
          "Give the test a name under 'conditions', and put the dot after that.");
    }
    return new Mistake(at, Words.quote(token.word) + " was not expected here", remedy);
  }

  private @Nullable Relation relation() {
    for (Relation relation : Relation.values()) {
      if (token.is(relation.symbol())) {
        return relation;
      }
    }
    return null;
  }

  private @Nullable Operator operator(boolean additive) {
    for (Operator operator : Operator.values()) {
      if (operator.isAdditive() == additive && token.is(operator.symbol())) {
        return operator;
      }
    }
    return null;
  }

  private boolean take(String symbol) {
    boolean found = token.is(symbol);
    if (found) {
      token.advance();
    }
    return found;
  }

  /** Counts a new phrase, one level above its tallest part, against the limits. */
  private <P extends Phrase> P counted(int tallestPart, P phrase) {
    height = tallestPart + 1;
    bound(height);
    if (++parts > Limits.EXPRESSION_PARTS) {
      throw new Mistake(
          Code.LIMIT,
          0,
          "this expression has more than " + Limits.EXPRESSION_PARTS + " parts",
          "Let the game work some of it out.");
    }
    return phrase;
  }

  private void bound(int levels) {
    if (levels > Limits.EXPRESSION_LEVELS) {
      throw new Mistake(
          Code.LIMIT,
          token.at,
          "this expression is more than " + Limits.EXPRESSION_LEVELS + " levels deep",
          "Simplify it, or let the game work some of it out.");
    }
  }
}
