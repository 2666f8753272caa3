package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Statement;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.syntax.Syntax.Formula;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a game must provide from how a file uses its names. The first use that tells wins;
 * the checker then reports each use that disagrees.
 */
final class Inference implements Phrase.Visitor<Inference.Unknown>, Statement.Visitor {
  /** A type that may not be known yet. Those that must be equal are joined, as in union-find. */
  static final class Unknown {
    @Nullable Unknown joined;
    @Nullable ValueType type;

    Unknown(@Nullable ValueType type) {
      this.type = type;
    }

    Unknown root() {
      Unknown root = this;
      while (root.joined != null) {
        Unknown next = root.joined;
        root.joined = next.joined == null ? next : next.joined;
        root = next;
      }
      return root;
    }

    void join(Unknown other) {
      Unknown mine = root();
      Unknown theirs = other.root();
      if (mine != theirs && mine.type == null) {
        mine.joined = theirs;
      } else if (mine != theirs && theirs.type == null) {
        theirs.joined = mine;
      }
    }

    ValueType settle() {
      ValueType known = root().type;
      return known == null ? ValueType.NUMBER : known;
    }
  }

  /** What is known of one of the game's names. A null kind is settled by the result's type. */
  private record Use(Signature.@Nullable Kind kind, Unknown result, List<Unknown> parameters) {}

  private final Scope scope;
  private final Map<String, Use> values = new LinkedHashMap<>();
  private final Map<String, Use> actions = new LinkedHashMap<>();

  /** The types of the named values, which are checked after this stage. */
  private final Map<Declared, Unknown> named = new HashMap<>();

  /** The state whose names are in scope. */
  private StateDef from;

  private Inference(Scope scope) {
    this.scope = scope;
    this.from = scope.root;
  }

  /** Completes the scope's catalog. The scope must already hold the params and vars. */
  static Catalog infer(
      Declarations declarations, List<StateDef> states, List<Syntax.State> written, Scope scope) {
    Inference inference = new Inference(scope);
    assume(scope.catalog.values(), inference.values);
    assume(scope.catalog.actions(), inference.actions);
    for (Declarations.Entry<Syntax.Timer> timer : declarations.timers) {
      inference.from = timer.symbol().owner;
      for (Formula step : timer.written().start()) {
        inference.expect(step, ValueType.BOOLEAN);
      }
      inference.expect(timer.written().paused(), ValueType.BOOLEAN);
      inference.expect(timer.written().lasts(), ValueType.NUMBER);
    }
    for (Declarations.Entry<Syntax.Named> each : declarations.conditions) {
      inference.from = each.symbol().owner;
      Formula body = each.written().value();
      if (body != null) {
        inference.typeOf(body.phrase()).join(inference.typeOf(each.symbol()));
      }
    }
    for (StateDef state : states) {
      inference.from = state;
      inference.state(written.get(state.id()));
    }
    List<Signature> signatures = new ArrayList<>();
    settle(inference.values, signatures);
    settle(inference.actions, signatures);
    signatures.addAll(scope.catalog.values().values());
    signatures.addAll(scope.catalog.actions().values());
    signatures.addAll(scope.catalog.sensors().values());
    return Catalog.of(signatures);
  }

  private static void assume(Map<String, Signature> known, Map<String, Use> uses) {
    for (Signature name : known.values()) {
      List<Unknown> parameters = new ArrayList<>();
      for (ValueType type : name.parameters()) {
        parameters.add(new Unknown(type));
      }
      uses.put(name.name(), new Use(name.kind(), new Unknown(name.type()), parameters));
    }
  }

  private static void settle(Map<String, Use> uses, List<Signature> signatures) {
    for (Map.Entry<String, Use> entry : uses.entrySet()) {
      Use use = entry.getValue();
      List<ValueType> parameters = new ArrayList<>();
      for (Unknown parameter : use.parameters()) {
        parameters.add(parameter.settle());
      }
      Signature.Kind kind =
          use.kind() == null ? Signature.Kind.giving(use.result().settle()) : use.kind();
      signatures.add(new Signature(entry.getKey(), kind, List.copyOf(parameters), List.of(), ""));
    }
  }

  private void state(Syntax.State state) {
    for (List<Statement> statements :
        List.of(state.enter(), state.exit(), state.tick(), state.frame())) {
      statements(statements);
    }
    expect(state.paused(), ValueType.BOOLEAN);
    expect(state.timeScale(), ValueType.NUMBER);
    for (Syntax.Transition transition : state.transitions()) {
      scope.each.forEach(from, transition, each -> transition(transition));
    }
  }

  private void transition(Syntax.Transition transition) {
    expect(transition.weight(), ValueType.NUMBER);
    expect(transition.after(), ValueType.NUMBER);
    expect(transition.when(), ValueType.BOOLEAN);
    statements(transition.actions());
    if (transition.via() != null
        && transition.via().phrase() instanceof Phrase.Name name
        && scope.leavesToGame(from, name.name())) {
      use(name, values, Signature.Kind.SWITCHER);
    }
  }

  private void statements(List<Statement> statements) {
    for (Statement statement : statements) {
      statement.accept(this);
    }
  }

  @Override
  public void assign(Statement.Assign statement) {
    typeOf(statement.value()).join(typeOfDeclared(statement.target().name()));
  }

  @Override
  public void call(Statement.Call statement) {
    if (!Scope.BUILT_IN_ACTIONS.contains(statement.call().name())) {
      use(statement.call(), actions, Signature.Kind.ACTION);
      return;
    }
    for (Phrase argument : statement.call().parts()) {
      Declared trigger =
          argument instanceof Phrase.Name name ? scope.find(from, name.name()) : null;
      for (int i = 0; trigger != null && i < argument.parts().size(); i++) {
        Declared field = trigger.fieldFor((Phrase.Name) argument, i);
        if (field != null) {
          typeOf(argument.parts().get(i)).join(typeOf(field));
        }
      }
    }
  }

  @Override
  public void conditional(Statement.If statement) {
    expect(statement.when(), ValueType.BOOLEAN);
    statements(statement.then());
    statements(statement.otherwise());
  }

  private void expect(@Nullable Formula formula, ValueType type) {
    if (formula != null) {
      typeOf(formula.phrase()).join(new Unknown(type));
    }
  }

  private Unknown typeOf(Phrase phrase) {
    return Objects.requireNonNull(phrase.accept(this));
  }

  private Unknown typeOf(Declared own) {
    if (own.kind == Kind.VALUE) {
      return named.computeIfAbsent(own, unused -> new Unknown(null));
    }
    return new Unknown(
        own.meaning != null
            ? own.meaning.type()
            : own.kind == Kind.CONDITION ? ValueType.BOOLEAN : null);
  }

  /** Requires every part of a phrase to be of one type, and returns the type of its result. */
  private Unknown operation(Phrase phrase, ValueType parts, ValueType result) {
    for (Phrase part : phrase.parts()) {
      typeOf(part).join(new Unknown(parts));
    }
    return new Unknown(result);
  }

  @Override
  public Unknown literal(Phrase.Literal phrase) {
    return new Unknown(phrase.value().type());
  }

  @Override
  public Unknown not(Phrase.Not phrase) {
    return operation(phrase, ValueType.BOOLEAN, ValueType.BOOLEAN);
  }

  @Override
  public Unknown logic(Phrase.Logic phrase) {
    return operation(phrase, ValueType.BOOLEAN, ValueType.BOOLEAN);
  }

  @Override
  public Unknown negate(Phrase.Negate phrase) {
    return operation(phrase, ValueType.NUMBER, ValueType.NUMBER);
  }

  @Override
  public Unknown arithmetic(Phrase.Arithmetic phrase) {
    return operation(phrase, ValueType.NUMBER, ValueType.NUMBER);
  }

  @Override
  public Unknown compare(Phrase.Compare phrase) {
    if (!phrase.relation().isEquality()) {
      return operation(phrase, ValueType.NUMBER, ValueType.BOOLEAN);
    }
    typeOf(phrase.left()).join(typeOf(phrase.right()));
    return new Unknown(ValueType.BOOLEAN);
  }

  @Override
  public Unknown choice(Phrase.Choice phrase) {
    Unknown result = typeOf(phrase.then());
    typeOf(phrase.test()).join(new Unknown(ValueType.BOOLEAN));
    result.join(typeOf(phrase.otherwise()));
    return result;
  }

  @Override
  public Unknown member(Phrase.Member phrase) {
    // A state's name before the dot is a mistake, which the checker explains.
    if ((!scope.targets.exists(from, phrase.subject().name())
            && !scope.each.isIt(phrase.subject().name()))
        || values.containsKey(phrase.subject().name())) {
      typeOf(phrase.subject()).join(new Unknown(ValueType.BOOLEAN));
    }
    Expr.Member.Kind kind = MemberChecker.kind(phrase.word());
    return new Unknown(kind == null ? null : kind.type());
  }

  @Override
  public Unknown name(Phrase.Name phrase) {
    Phrase.Member member = MemberChecker.split(phrase, scope, from);
    if (member != null) {
      return member(member);
    } else if (scope.leavesToGame(from, phrase.name())) {
      return use(phrase, values, null);
    } else if (scope.find(from, phrase.name()) != null) {
      return typeOfDeclared(phrase.name());
    }
    return switch (phrase.name()) {
      case "in", "tagged" -> new Unknown(ValueType.BOOLEAN);
      case "chance" -> operation(phrase, ValueType.NUMBER, ValueType.BOOLEAN);
      default -> operation(phrase, ValueType.NUMBER, ValueType.NUMBER);
    };
  }

  private Unknown typeOfDeclared(String name) {
    Declared own = scope.find(from, name);
    return own == null ? new Unknown(null) : typeOf(own);
  }

  /** Notes a use of a name of the game's, and returns the type of its result. */
  private Unknown use(Phrase.Name call, Map<String, Use> namespace, Signature.@Nullable Kind kind) {
    Use use = namespace.get(call.name());
    if (use == null) {
      use = new Use(kind, new Unknown(null), new ArrayList<>());
      for (int i = 0; i < call.parts().size(); i++) {
        use.parameters().add(new Unknown(null));
      }
      // No registry can hold a dotted name, so it is left for the checker to refuse.
      if (Names.isName(call.name())) {
        namespace.put(call.name(), use);
      }
    }
    for (int i = 0; i < call.parts().size(); i++) {
      Unknown argument = typeOf(call.parts().get(i));
      if (i < use.parameters().size()) {
        use.parameters().get(i).join(argument);
      }
    }
    return use.result();
  }
}
