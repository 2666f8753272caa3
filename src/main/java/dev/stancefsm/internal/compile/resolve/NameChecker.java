package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.ExpressionChecker.Place;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.syntax.Formulas;
import dev.stancefsm.internal.compile.syntax.Guesses;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Looks up one name: the file's own names first, then built-ins, then the game's. */
final class NameChecker {
  /** What the place of a game's name calls for. */
  enum Role {
    VALUE,
    SWITCHER,
    ACTION
  }

  private final ExpressionChecker checker;
  private final Scope scope;
  private final Phrase.Name phrase;
  private final String name;

  NameChecker(ExpressionChecker checker, Phrase.Name phrase) {
    this.checker = checker;
    this.scope = checker.scope;
    this.phrase = phrase;
    this.name = phrase.name();
  }

  @Nullable Expr value() {
    Declared own = checker.use(phrase);
    boolean constant = own == null ? MathFunction.named(name) != null : own.kind == Kind.PARAM;
    if (checker.place == Place.CONSTANT && !constant) {
      boolean unknown = scope.leavesToGame(checker.state, name);
      String remedy =
          scope.lists(name)
              ? Scope.quoted(name)
              : !unknown && !Scope.BUILT_IN_VALUES.contains(name)
                  ? "What can change goes under 'values' or 'conditions'. " + Formulas.AS_TEXT
                  : "Use numbers, durations such as '1 tick', params and arithmetic. "
                      + Formulas.AS_TEXT;
      return checker.refuse(
          unknown ? Code.UNKNOWN_NAME : Code.NOT_ALLOWED,
          phrase,
          Words.quote(name) + " is not a param, so a constant cannot use it",
          unknown
              ? scope
                  .problems
                  .suggest(name, scope.named(checker.state, Kind.PARAM), remedy)
                  .orDeclare(name, "params")
              : Remedy.of(remedy));
    } else if (own != null) {
      return phrase.parts().isEmpty()
          ? own.meaning
          : checker.refuse(
              Code.WRONG_ARGUMENTS,
              phrase,
              Words.quote(name) + " is a " + own.kind + " of this file, and takes no arguments",
              "Remove the brackets, or rename the " + own.kind + ".");
    } else if (Scope.BUILT_IN_VALUES.contains(name)) {
      warnIfHiding(scope.catalog.values());
      return builtIn();
    }
    for (Expr.Happened.Kind kind : Expr.Happened.Kind.values()) {
      if (checker.place == Place.QUERY && kind.id().equals(name) && !isTheGames()) {
        return happened(kind);
      }
    }
    GameCall call = gameCall(Role.VALUE);
    if (call != null && call.function().kind() == Signature.Kind.SWITCHER) {
      return checker.refuse(
          Code.WRONG_TYPE,
          phrase,
          Words.quote(name) + " is a switcher, which has no value",
          "Use it after 'via'.");
    }
    return call == null ? null : new Expr.Ask(call);
  }

  private boolean isTheGames() {
    Signature function = scope.catalog.values().get(name);
    return function != null && function.parameters().size() == phrase.parts().size();
  }

  private @Nullable Expr happened(Expr.Happened.Kind kind) {
    boolean action = kind == Expr.Happened.Kind.DID;
    if (phrase.parts().size() != 1) {
      return checker.refuse(
          Code.WRONG_ARGUMENTS,
          phrase,
          name + "() takes the name of one " + (action ? "action" : "state"),
          "Write it as " + name + (action ? "(jump)." : "(Jump)."));
    }
    Phrase argument = phrase.parts().get(0);
    if (!action) {
      Expr.In in = in(argument);
      return in == null ? null : new Expr.Happened(kind, in.state().path(), in.written());
    } else if (!(argument instanceof Phrase.Name call && call.parts().isEmpty())) {
      return checker.refuse(
          Code.WRONG_ARGUMENTS,
          argument,
          "did() takes an action's name, with no arguments",
          "Write it as did(impulse). To check the arguments too, expect 'actions'.");
    }
    Phrase.Name call = (Phrase.Name) argument;
    Set<String> known = scope.catalog.actions().keySet();
    Signature function = scope.catalog.actions().get(call.name());
    if (function == null) {
      return checker.refuse(
          Code.UNKNOWN_NAME,
          call,
          "the machine never runs a game action called " + Words.quote(call.name()),
          scope.problems.suggest(call.name(), known, "It uses: " + Words.list(known) + "."));
    }
    checker.refer(call, scope.need(function));
    return new Expr.Happened(kind, call.name(), call.name());
  }

  @Nullable GameCall switcher() {
    boolean fromGame = scope.leavesToGame(checker.state, name);
    GameCall call = fromGame ? gameCall(Role.SWITCHER) : null;
    if (!fromGame || (call != null && call.function().kind() != Signature.Kind.SWITCHER)) {
      return checker.refuse(
          Code.WRONG_TYPE,
          phrase,
          Words.quote(name) + " is not a switcher",
          "'via' names a switcher from the game. A condition goes after 'when'.");
    }
    return call;
  }

  void warnIfHiding(Map<String, Signature> namespace) {
    if (namespace.containsKey(name)) {
      checker.report(
          Code.HIDDEN_NAME,
          phrase,
          "the built-in " + Words.quote(name) + " hides the game's name",
          "Register the game's under another name.");
    }
  }

  @Nullable GameCall gameCall(Role role) {
    Map<String, Signature> namespace =
        role == Role.ACTION ? scope.catalog.actions() : scope.catalog.values();
    Signature function = namespace.get(name);
    if (function == null) {
      scope.problems.add(
          Code.UNKNOWN_NAME,
          checker.source.span(phrase.at(), phrase.at() + name.length()),
          "there is no " + role.name().toLowerCase(Locale.ROOT) + " called " + Words.quote(name),
          role == Role.VALUE
              ? remedy(namespace, role)
                  .orDeclare(name, "params", "vars", "triggers", "timers", "conditions", "values")
              : remedy(namespace, role));
      return null;
    }
    checker.refer(phrase, scope.need(function));
    if (!takes(function.parameters().size(), function.usage())) {
      return null;
    }
    List<Expr> arguments = checker.expectEach(phrase.parts(), function.parameters());
    return arguments == null ? null : new GameCall(function, arguments, checker.positionOf(phrase));
  }

  private Remedy remedy(Map<String, Signature> namespace, Role role) {
    boolean action = role == Role.ACTION;
    if (action
        && (scope.catalog.values().containsKey(name) || scope.find(checker.state, name) != null)) {
      return Remedy.of(
          "That name has a value, but does nothing. Use start(timer), send(trigger), an assignment or one of the game's actions.");
    } else if (!action && scope.catalog.actions().containsKey(name)) {
      return Remedy.of("That name is an action, which goes under 'do', 'enter', 'exit' or 'tick'.");
    } else if (!action && Fields.flag(name) != null) {
      return Remedy.of("In an expression, write " + Fields.flag(name) + ".");
    } else if (!action && scope.lists(name)) {
      return Remedy.of(Scope.quoted(name));
    }
    Remedy elsewhere = action ? null : scope.elsewhere(checker.state, name);
    String ofReuse = Guesses.forReuse(name);
    if (elsewhere != null) {
      return elsewhere;
    } else if (ofReuse != null) {
      return Remedy.of(ofReuse + " Or register it in the game's registry.");
    } else if (!action && name.contains(".")) {
      String word = name.substring(name.lastIndexOf('.') + 1);
      return scope.problems.suggest(
          word,
          List.of("began", "ended", "time"),
          "After a dot comes a state's own name, a trigger's field, or .began, .ended or .time.");
    }
    Iterable<String> known =
        () ->
            Stream.concat(
                    namespace.keySet().stream(),
                    action
                        ? Scope.BUILT_IN_ACTIONS.stream()
                        : Stream.concat(
                            StreamSupport.stream(
                                scope.named(checker.state, Kind.values()).spliterator(), false),
                            Scope.BUILT_IN_VALUES.stream()))
                .iterator();
    String otherwise =
        checker.place == Place.QUERY
            ? "Use only names that the machine defines or asks the game for."
            : role != Role.VALUE
                ? "Register it in the game's registry."
                : "Define it in this file or register it in the game's registry. Text goes in quotes, and a state in in(...).";
    Guesses.Call guess = Guesses.forName(name);
    otherwise =
        guess == null ? otherwise : guess.remedy() + " Or register it in the game's registry.";
    // A guessed call is no misspelling, though 'if' is one letter from 'in'.
    return guess != null && !phrase.parts().isEmpty()
        ? Remedy.of(otherwise)
        : scope.problems.suggest(name, known, otherwise);
  }

  private @Nullable Expr builtIn() {
    return switch (name) {
      case "state_time" -> takes(0, name) ? new Expr.StateTime() : null;
      case "dt" -> takes(0, name) ? new Expr.Dt() : null;
      case "in" -> takes(1, "in(State)") ? in(phrase.parts().get(0)) : null;
      case "tagged" -> takes(1, "tagged('label')") ? tagged(phrase.parts().get(0)) : null;
      case "random", "chance" -> draw(name.equals("random"));
      default -> {
        MathFunction function = Objects.requireNonNull(MathFunction.named(name));
        List<Expr> arguments = numbers(function.arity(), function.usage());
        yield arguments == null ? null : new Expr.Apply(function, arguments);
      }
    };
  }

  private Expr.@Nullable In in(Phrase argument) {
    String reference;
    if (argument instanceof Phrase.Name state && state.parts().isEmpty()) {
      reference = state.name();
    } else if (argument instanceof Phrase.Literal text && text.value().type() == ValueType.TEXT) {
      reference = text.value().text();
    } else if (argument instanceof Phrase.Literal number
        && number.value().type() == ValueType.NUMBER) {
      // A state may be called 236, or 5S.
      reference = checker.source.text().substring(number.at(), number.end());
    } else {
      return checker.refuse(
          Code.WRONG_ARGUMENTS,
          argument,
          name + "() takes the name of one state",
          "Write in(Jump), in(Air.Fall) or, for an odd name, in('Wall-Run')."
              .replace("in(", name + "("));
    }
    StateDef state = scope.state(checker.state, reference, checker.spanOf(argument));
    if (state == null) {
      return null;
    }
    int quote =
        argument.end() - argument.at() > reference.length() && argument instanceof Phrase.Literal
            ? 1
            : 0;
    scope.refer(checker.source, argument.at() + quote, reference, new Reference.State(state));
    return new Expr.In(
        state, scope.each.isIt(reference) ? scope.each.spell(checker.state, state) : reference);
  }

  private @Nullable Expr tagged(Phrase argument) {
    Declared own =
        argument instanceof Phrase.Name word ? scope.find(checker.state, word.name()) : null;
    boolean param = own != null && own.kind == Kind.PARAM;
    if (!param && !(argument instanceof Phrase.Literal)) {
      return checker.refuse(
          Code.WRONG_ARGUMENTS,
          argument,
          "tagged() takes a tag in quotes",
          "Write it as tagged('moving').");
    }
    Expr text = checker.expect(argument, ValueType.TEXT);
    Value tag = text == null ? null : Constants.of(text);
    if (text != null) {
      scope.pin(text);
    }
    if (tag != null && !scope.tags.contains(tag.text())) {
      checker.report(
          Code.UNKNOWN_TAG,
          argument,
          "no state has the tag " + Words.quote(tag.text()),
          scope.problems.suggest(tag.text(), scope.tags, "Add it to a state's 'tags'."));
    }
    return tag == null ? null : new Expr.Tagged(tag.text());
  }

  private @Nullable Expr draw(boolean between) {
    if (checker.place != Place.TICK) {
      return checker.refuse(
          Code.NOT_ALLOWED,
          phrase,
          checker.place.phrase + " cannot draw a random number",
          "Draw in a transition or an action, and keep the result in a var.");
    }
    List<Expr> arguments = between ? numbers(2, "random(low, high)") : numbers(1, "chance(p)");
    if (arguments == null) {
      return null;
    }
    return between
        ? new Expr.Draw(arguments.get(0), arguments.get(1))
        : new Expr.Chance(arguments.get(0));
  }

  private @Nullable List<Expr> numbers(int count, String usage) {
    return takes(count, usage) ? checker.expectAll(phrase.parts(), ValueType.NUMBER) : null;
  }

  private boolean takes(int count, String usage) {
    int given = phrase.parts().size();
    if (given != count) {
      boolean guessed = scope.inferred && !Scope.BUILT_IN_VALUES.contains(name);
      checker.report(
          Code.WRONG_ARGUMENTS,
          phrase,
          Words.quote(name) + " takes " + Words.count(count, "argument") + ", not " + given,
          (guessed ? "Another use in this file makes it " : "Write it as ") + usage + ".");
    }
    return given == count;
  }
}
