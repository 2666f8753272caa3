package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.resolve.ExpressionChecker.Place;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.syntax.Formulas;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Syntax.Formula;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks what a scenario or a person asks of a finished machine, seen from its root. Each call
 * returns null after reporting an error.
 */
public final class Queries {
  /** A call into the game with constant arguments, which are empty if none were written. */
  public record ConstantCall(Signature function, List<Value> arguments) {
    /** Compares arguments by value. */
    public boolean matches(Signature name, List<Value> others) {
      boolean same = function.name().equals(name.name()) && arguments.size() == others.size();
      for (int i = 0; same && i < others.size(); i++) {
        same = arguments.get(i).matches(others.get(i));
      }
      return same;
    }

    @Override
    public String toString() {
      return function.call(arguments);
    }
  }

  /** A send with its first fields; the rest have their defaults. */
  public record ConstantSend(TriggerDef trigger, List<Value> fields) {}

  private final Model machine;
  private final Problems problems;
  private final Scope scope;
  private final Scope constants;

  public Queries(Model machine, Problems problems) {
    this(machine, Map.of(), problems, new ArrayList<>());
  }

  /**
   * Takes other values for some params, by their full names, and a list for the names that it
   * finds.
   */
  public Queries(
      Model machine, Map<String, Value> params, Problems problems, List<Reference> references) {
    this.machine = machine;
    this.problems = problems;
    this.scope = Scope.of(machine, params, problems, references);
    this.constants = Scope.of(machine, params, problems, references);
    // A scenario may give dt as a value, so here it counts as a param.
    constants.define(
        Kind.PARAM,
        machine.root(),
        "dt",
        new Expr.ParamRef("dt", Value.of(1.0 / machine.tickRate())));
  }

  /** Checks a condition. It may not draw random numbers. */
  public @Nullable Expr condition(Node.Scalar source) {
    Formula formula = formulas().expression(source);
    return ExpressionChecker.check(formula, ValueType.BOOLEAN, scope, Place.QUERY, machine.root());
  }

  /** Reads a value by its type: text as it stands, and a number as any constant expression. */
  public @Nullable Value value(Node.Scalar source, ValueType type) {
    return value(source, type, "Write a number or a duration, such as 2 or 0.5s.");
  }

  /** Reads what the game is to answer, whose type may only have been guessed. */
  public @Nullable Value answer(Node.Scalar source, ValueType type) {
    return value(
        source,
        type,
        "A game's name is a number unless its use shows otherwise. If it is text, say so at"
            + " the top of a scenario file, as in 'game: [text npc_line]'.");
  }

  private @Nullable Value value(Node.Scalar source, ValueType type, String ifNoNumber) {
    Boolean flag = Fields.flag(source.text());
    if (type == ValueType.TEXT) {
      return Value.of(source.text());
    } else if (type == ValueType.BOOLEAN && flag != null) {
      return Value.of(flag);
    }
    String word = source.text().substring(0, Names.endOfPath(source.text(), 0));
    boolean unknown =
        !word.isEmpty() && !Names.isKeyword(word) && scope.leavesToGame(machine.root(), word);
    if (unknown || (type == ValueType.BOOLEAN && source.text().matches("[-.0-9]+"))) {
      problems.add(
          Code.WRONG_TYPE,
          source.span(),
          Words.quote(source.text()) + " is not " + type.phrase(),
          problems.suggest(
              word,
              scope.named(machine.root(), Kind.PARAM),
              type == ValueType.BOOLEAN ? "Write true or false." : ifNoNumber));
      return null;
    }
    Formula formula = formulas().expression(source);
    return formula == null ? null : constant(formula.phrase(), source, type);
  }

  public @Nullable StateDef state(Node.Scalar reference) {
    mentionState(reference);
    return scope.targets.find(machine.root(), reference.text(), reference.span());
  }

  /** Records that a value names a state, if it does. */
  public void mentionState(Node.Scalar reference) {
    StateDef state = machine.index().find(machine.root(), reference.text());
    if (state != null) {
      scope.refer(reference, 0, reference.text(), new Reference.State(state));
    }
  }

  /** Records that a value is one of the machine's own names, if it is. */
  public void mentionName(Node.Scalar name) {
    Declared own = scope.find(machine.root(), name.text());
    if (own != null) {
      scope.refer(name, 0, name.text(), own);
    }
  }

  /** Checks a trigger, perhaps with constants for its first fields, as in {@code hit(30)}. */
  public @Nullable ConstantSend send(Node.Scalar source) {
    Formula formula = source.text().contains("(") ? formulas().send(source) : null;
    if (formula == null && source.text().contains("(")) {
      return null;
    }
    Node.Scalar name =
        formula != null && formula.phrase() instanceof Phrase.Name call
            ? new Node.Scalar(call.name(), source.position(), source.end())
            : source;
    if (!(own(name, Kind.TRIGGER) instanceof Expr.TriggerRef trigger)) {
      return null;
    }
    List<Expr> given =
        formula == null || !(formula.phrase() instanceof Phrase.Name send)
            ? List.of()
            : ActionChecker.fields(
                send,
                trigger,
                new ExpressionChecker(constants, Place.CONSTANT, machine.root(), source));
    List<Value> fields = new ArrayList<>();
    for (Expr field : given == null ? List.<Expr>of() : given) {
      fields.add(Objects.requireNonNull(Constants.of(field)));
    }
    return given == null ? null : new ConstantSend(machine.triggers().get(trigger.index()), fields);
  }

  public Expr.@Nullable VarRef variable(Node.Scalar name) {
    return own(name, Kind.VAR) instanceof Expr.VarRef variable ? variable : null;
  }

  /** Checks a call of one of the game's actions. */
  public @Nullable ConstantCall action(Node.Scalar source) {
    return call(source, scope.catalog.actions(), true);
  }

  /** Checks something that the machine asks the game. Its arguments may be left out. */
  public @Nullable ConstantCall question(Node.Scalar source) {
    return call(source, scope.catalog.values(), false);
  }

  private @Nullable ConstantCall call(
      Node.Scalar source, Map<String, Signature> known, boolean action) {
    Formula formula = formulas().expression(source);
    if (formula == null) {
      return null;
    } else if (!(formula.phrase() instanceof Phrase.Name)) {
      problems.add(
          Code.BAD_VALUE,
          source.span(),
          "a name belongs here, with its arguments if it has any",
          "Write it as in grounded or near(5).");
      return null;
    }
    Phrase.Name call = (Phrase.Name) formula.phrase();
    Signature function = known.get(call.name());
    if (function == null) {
      Declared own = action ? null : scope.find(machine.root(), call.name());
      Remedy remedy =
          own == null
              ? problems.suggest(
                  call.name(), known.keySet(), "It uses: " + Words.list(known.keySet()) + ".")
              : Remedy.of(
                  "That is a "
                      + own.kind
                      + " of the machine's own. Triggers go under 'send', vars under 'vars' and params under 'params'.");
      problems.add(
          Code.UNKNOWN_NAME,
          source.span(),
          "the machine never "
              + (action ? "runs a game action called " : "asks the game for ")
              + Words.quote(call.name()),
          remedy);
      return null;
    } else if (call.parts().size() != function.parameters().size()
        && (action || !call.parts().isEmpty())) {
      problems.add(
          Code.WRONG_ARGUMENTS,
          source.span(),
          Words.quote(call.name())
              + " takes "
              + Words.count(function.parameters().size(), "argument")
              + ", not "
              + call.parts().size(),
          "Write it as " + function.usage() + ".");
      return null;
    }
    scope.refer(source, call.at(), call.name(), scope.need(function));
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < call.parts().size(); i++) {
      Value argument = constant(call.parts().get(i), source, function.parameters().get(i));
      if (argument != null) {
        arguments.add(argument);
      }
    }
    return arguments.size() == call.parts().size()
        ? new ConstantCall(function, List.copyOf(arguments))
        : null;
  }

  private @Nullable Value constant(Phrase phrase, Node.Scalar source, ValueType type) {
    Formula formula = new Formula(phrase, source);
    Expr expr = ExpressionChecker.check(formula, type, constants, Place.CONSTANT, machine.root());
    return expr == null ? null : Constants.of(expr);
  }

  private @Nullable Expr own(Node.Scalar name, Kind kind) {
    Declared own = scope.find(machine.root(), name.text());
    if (own != null && own.kind == kind) {
      mentionName(name);
      return own.meaning;
    }
    problems.add(
        Code.UNKNOWN_NAME,
        name.span(),
        "the machine has no " + kind + " " + Words.quote(name.text()),
        problems
            .suggest(
                name.text(),
                scope.named(machine.root(), kind),
                "Its " + kind + "s are: " + Words.list(scope.named(machine.root(), kind)) + ".")
            .orDeclare(name.text(), kind + "s"));
    return null;
  }

  private Formulas formulas() {
    return new Formulas(machine.tickRate(), problems);
  }
}
