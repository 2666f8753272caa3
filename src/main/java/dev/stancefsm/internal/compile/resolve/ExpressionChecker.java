package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Syntax.Formula;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks the expressions in one value of a file. A method returns null after reporting an error.
 */
final class ExpressionChecker implements Phrase.Visitor<Expr> {
  /** Where an expression stands, which limits what it may use. */
  enum Place {
    CONSTANT("a constant"),
    CONDITION("a named condition"),
    VALUE("a named value"),
    QUERY("a scenario's check"),
    FRAME("a frame action"),
    SCALE("a time scale"),
    TICK("a tick");

    final String phrase;

    Place(String phrase) {
      this.phrase = phrase;
    }
  }

  final Scope scope;
  final Place place;
  final StateDef state;
  final Node.Scalar source;

  ExpressionChecker(Scope scope, Place place, StateDef state, Node.Scalar source) {
    this.scope = scope;
    this.place = place;
    this.state = state;
    this.source = source;
  }

  /** Checks a formula, seen from a state; null also if there is none. A null type allows any. */
  static @Nullable Expr check(
      @Nullable Formula formula,
      @Nullable ValueType type,
      Scope scope,
      Place place,
      StateDef state) {
    return formula == null
        ? null
        : new ExpressionChecker(scope, place, state, formula.source())
            .whole(formula.phrase(), type);
  }

  /** Checks an expression that is not part of another, and its size with conditions written out. */
  @Nullable Expr whole(Phrase phrase, @Nullable ValueType type) {
    Expr expr = type == null ? phrase.accept(this) : expect(phrase, type);
    if (expr != null
        && (levels(expr) > Limits.EXPRESSION_LEVELS || parts(expr) > Limits.EXPRESSION_PARTS)) {
      return refuse(
          Code.LIMIT,
          phrase,
          "with its conditions written out, this is more than "
              + Limits.EXPRESSION_LEVELS
              + " levels deep or has more than "
              + Limits.EXPRESSION_PARTS
              + " parts",
          "Build fewer conditions on top of each other.");
    }
    return expr;
  }

  /** Returns the depth of an expression, with its named conditions written out. */
  static int levels(Expr expr) {
    if (expr instanceof Expr.ConditionRef reference) {
      ConditionDef condition = reference.condition();
      return condition.levels() + (condition.body() instanceof Expr.ConditionRef ? 1 : 0);
    }
    int levels = 0;
    for (Expr operand : expr.operands()) {
      levels = Math.max(levels, levels(operand) + 1);
    }
    return levels;
  }

  /** Counts its parts likewise, but no further than one past the limit. */
  static int parts(Expr expr) {
    if (expr instanceof Expr.ConditionRef reference) {
      return reference.condition().parts() + 1;
    }
    int parts = 1;
    for (Expr operand : expr.operands()) {
      parts = Math.min(parts + parts(operand), Limits.EXPRESSION_PARTS + 1);
    }
    return parts;
  }

  /** Checks what a var or a field is given. */
  @Nullable Expr valueFor(Phrase phrase, Expr holder) {
    Expr value = whole(phrase, holder.type());
    return value != null && isListed(phrase, value, holder, true) ? value : null;
  }

  @Nullable Expr expect(Phrase phrase, ValueType type) {
    Expr expr = phrase.accept(this);
    return expr == null || expr.type() == type ? expr : mismatch(phrase, expr, type);
  }

  /** Checks every phrase, so that each reports its own errors, and returns all or nothing. */
  @Nullable List<Expr> expectAll(List<Phrase> phrases, ValueType type) {
    return expectEach(phrases, Collections.nCopies(phrases.size(), type));
  }

  @Nullable List<Expr> expectEach(List<Phrase> phrases, List<ValueType> types) {
    List<Expr> checked = new ArrayList<>();
    for (int i = 0; i < phrases.size(); i++) {
      Expr expr = expect(phrases.get(i), types.get(i));
      if (expr != null) {
        checked.add(expr);
      }
    }
    return checked.size() == phrases.size() ? List.copyOf(checked) : null;
  }

  @Override
  public Expr literal(Phrase.Literal phrase) {
    return new Expr.Literal(phrase.value(), phrase.spelling());
  }

  @Override
  public @Nullable Expr name(Phrase.Name phrase) {
    Phrase.Member member = MemberChecker.split(phrase, scope, state);
    return member != null ? member(member) : new NameChecker(this, phrase).value();
  }

  @Override
  public @Nullable Expr member(Phrase.Member phrase) {
    return MemberChecker.check(phrase, this);
  }

  @Override
  public @Nullable Expr not(Phrase.Not phrase) {
    Expr operand = expect(phrase.operand(), ValueType.BOOLEAN);
    return operand == null ? null : new Expr.Not(operand);
  }

  @Override
  public @Nullable Expr negate(Phrase.Negate phrase) {
    Expr operand = expect(phrase.operand(), ValueType.NUMBER);
    return operand == null ? null : new Expr.Negate(operand);
  }

  @Override
  public @Nullable Expr logic(Phrase.Logic phrase) {
    List<Expr> operands = expectAll(phrase.parts(), ValueType.BOOLEAN);
    return operands == null ? null : new Expr.Logic(phrase.all(), operands);
  }

  @Override
  public @Nullable Expr arithmetic(Phrase.Arithmetic phrase) {
    List<Expr> sides = expectAll(phrase.parts(), ValueType.NUMBER);
    return sides == null
        ? null
        : new Expr.Arithmetic(phrase.operator(), sides.get(0), sides.get(1));
  }

  @Override
  public @Nullable Expr compare(Phrase.Compare phrase) {
    if (phrase.relation().isEquality()) {
      return equality(phrase);
    }
    List<Expr> sides = expectAll(phrase.parts(), ValueType.NUMBER);
    return sides == null ? null : new Expr.Compare(phrase.relation(), sides.get(0), sides.get(1));
  }

  @Override
  public @Nullable Expr choice(Phrase.Choice phrase) {
    Expr then = phrase.then().accept(this);
    Expr test = expect(phrase.test(), ValueType.BOOLEAN);
    Expr otherwise =
        then == null ? phrase.otherwise().accept(this) : expect(phrase.otherwise(), then.type());
    return then == null || test == null || otherwise == null
        ? null
        : new Expr.Choice(test, then, otherwise);
  }

  /**
   * Checks that text can only be a word that a var lists.
   *
   * @param given whether the var is to hold it; then every word that it can be must be known
   */
  private boolean isListed(Phrase phrase, Expr text, Expr holder, boolean given) {
    List<String> listed = holder.words();
    if (listed.isEmpty()
        || (!given && !text.words().isEmpty() && !Collections.disjoint(listed, text.words()))) {
      return true;
    } else if (text instanceof Expr.ConditionRef named) {
      return isListed(phrase, named.condition().body(), holder, given);
    } else if (text instanceof Expr.Choice choice) {
      return isListed(phrase, choice.then(), holder, given)
          && isListed(phrase, choice.otherwise(), holder, given);
    }
    Value constant = Constants.of(text);
    String name = Words.quote(ExprText.of(holder));
    if (constant == null && text.words().isEmpty() && given) {
      report(
          Code.WRONG_TYPE,
          phrase,
          Words.quote(ExprText.of(text))
              + " could be any text, but "
              + name
              + " holds only its listed words",
          listed.contains(ExprText.of(text))
              ? Scope.quoted(ExprText.of(text))
              : "Choose among them, as in: '"
                  + listed.get(0)
                  + "' if test else '"
                  + listed.get(listed.size() - 1)
                  + "'.");
      return false;
    }
    if (given) {
      scope.pin(text);
    }
    for (String word : constant == null ? text.words() : List.of(constant.text())) {
      if (!listed.contains(word)) {
        report(
            Code.BAD_VALUE,
            phrase,
            Words.quote(word) + " is not one of the words that " + name + " lists",
            scope.problems.suggest(word, listed, "They are: " + Words.list(listed) + "."));
        return false;
      }
    }
    return true;
  }

  private @Nullable Expr equality(Phrase.Compare compare) {
    Expr left = compare.left().accept(this);
    Expr right = compare.right().accept(this);
    if (left == null || right == null) {
      return null;
    } else if (left.type() == right.type()) {
      boolean listed =
          isListed(compare.right(), right, left, false)
              && isListed(compare.left(), left, right, false);
      return listed ? new Expr.Compare(compare.relation(), left, right) : null;
    }
    return right instanceof Expr.Literal
        ? mismatch(compare.left(), left, right.type())
        : mismatch(compare.right(), right, left.type());
  }

  private @Nullable Expr mismatch(Phrase phrase, Expr expr, ValueType wanted) {
    String text = ExprText.of(expr);
    String remedy;
    if (expr instanceof Expr.ParamRef param && expr.type() == ValueType.TEXT) {
      if (reportsSlip(scope.find(state, param.name()), wanted)) {
        return null;
      }
      remedy =
          "The param's value, "
              + Words.quote(param.value().text())
              + ", counts as text, since it starts with a word that is no param. Check its spelling. What can change goes under 'conditions' or 'values'.";
    } else if (expr instanceof Expr.Ask && scope.inferred) {
      remedy =
          "Another use in this file makes it " + expr.type().phrase() + ". Use it in one way only.";
    } else if (expr instanceof Expr.TimerRef && wanted == ValueType.NUMBER) {
      remedy =
          "A timer is true while it runs, so test it alone or with 'not'. Its .left is the time to go.";
    } else if (expr instanceof Expr.TriggerRef) {
      remedy =
          "A trigger is true in the tick of its send. What it carries is in its fields, as in 'hit.damage'.";
    } else if (wanted == ValueType.BOOLEAN
        && expr instanceof Expr.Literal literal
        && expr.type() == ValueType.NUMBER
        && Character.isLetter(literal.spelling().charAt(literal.spelling().length() - 1))) {
      remedy = "A length of time is no test. Wait with 'after', or start a timer and ask for that.";
    } else if (wanted == ValueType.BOOLEAN) {
      remedy =
          "Compare it with something, as in: "
              + Words.quote(text + (expr.type() == ValueType.NUMBER ? " > 0" : " == \"ice\""))
              + ".";
    } else {
      remedy =
          wanted == ValueType.TEXT
              ? "Text goes in quotes: 'like this'."
              : "Write a number or a duration, such as 2 or 0.5s.";
    }
    String shown =
        Words.quote(
            expr instanceof Expr.Literal literal && expr.type() == ValueType.TEXT
                ? literal.value().text()
                : text);
    return refuse(
        Code.WRONG_TYPE,
        phrase,
        shown + " is " + expr.type().phrase() + ", but " + wanted.phrase() + " is needed here",
        remedy);
  }

  /** Reports a param that is text because of a misspelling, at the place where that is mended. */
  private boolean reportsSlip(@Nullable Declared param, ValueType wanted) {
    if (param == null || param.formula == null) {
      return false;
    }
    Node.Scalar value = param.formula.source();
    Remedy remedy =
        param.formula.phrase() instanceof Phrase.Literal
            ? scope.misspeltParam(param, value.text(), "")
            : Remedy.of("");
    if (!remedy.text().isEmpty()) {
      scope.problems.add(
          Code.WRONG_TYPE,
          value.span(),
          Words.quote(param.ownName)
              + " starts with a word that is no param, so it is text, but it is used as "
              + wanted.phrase(),
          remedy);
    }
    return !remedy.text().isEmpty();
  }

  Position positionOf(Phrase phrase) {
    return source.positionOf(phrase.at());
  }

  Span spanOf(Phrase phrase) {
    return source.span(phrase.at(), phrase.end());
  }

  /** Records that a name stands for a symbol. */
  void refer(Phrase.Name phrase, Reference.Symbol target) {
    scope.refer(source, phrase.at(), phrase.name(), target);
  }

  /** Returns the declaration that a name uses, and records the use; null if there is none. */
  @Nullable Declared use(Phrase.Name phrase) {
    Declared declared = scope.find(state, phrase.name());
    if (declared != null) {
      refer(phrase, declared);
    }
    return declared;
  }

  void report(Code code, Phrase phrase, String message, String remedy) {
    report(code, phrase, message, Remedy.of(remedy));
  }

  void report(Code code, Phrase phrase, String message, Remedy remedy) {
    scope.problems.add(code, spanOf(phrase), message, remedy);
  }

  /** Reports an error, and returns the null that stands for it. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // Null is of every type.
  <T> @Nullable T refuse(Code code, Phrase phrase, String message, String remedy) {
    return refuse(code, phrase, message, Remedy.of(remedy));
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  <T> @Nullable T refuse(Code code, Phrase phrase, String message, Remedy remedy) {
    report(code, phrase, message, remedy);
    return null;
  }
}
