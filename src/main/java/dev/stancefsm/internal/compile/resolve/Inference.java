package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.syntax.Formula;
import dev.stancefsm.internal.compile.syntax.MachineSyntax;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.StateSyntax;
import dev.stancefsm.internal.compile.syntax.Statement;
import dev.stancefsm.internal.compile.syntax.TransitionSyntax;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a game must provide from how a file uses its names. The first use that tells wins;
 * the checker then reports each use that disagrees.
 */
final class Inference {
  /** A type that may not be known yet. Those that must be equal are joined, as in union-find. */
  private static final class Unknown {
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

  /** A name of the game's. Its kind is null if it follows from the result. */
  private record Use(Signature.@Nullable Kind kind, Unknown result, List<Unknown> parameters) {}

  private final Scope scope;
  private final Map<String, Use> values = new LinkedHashMap<>();
  private final Map<String, Use> actions = new LinkedHashMap<>();

  private Inference(Scope scope) {
    this.scope = scope;
  }

  /** Completes the scope's catalog. The scope must already hold the params and vars. */
  static Catalog infer(MachineSyntax machine, List<StateSyntax> states, Scope scope) {
    Inference inference = new Inference(scope);
    assume(scope.catalog.values(), inference.values);
    assume(scope.catalog.actions(), inference.actions);
    for (MachineSyntax.TimerSyntax timer : machine.timers()) {
      inference.expect(timer.start(), ValueType.BOOLEAN);
      inference.expect(timer.lasts(), ValueType.NUMBER);
    }
    for (MachineSyntax.Named condition : machine.conditions()) {
      inference.expect(condition.value(), ValueType.BOOLEAN);
    }
    for (StateSyntax state : states) {
      inference.state(state);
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

  private void state(StateSyntax state) {
    for (List<Statement> statements :
        List.of(state.enter(), state.exit(), state.tick(), state.frame())) {
      statements(statements);
    }
    for (TransitionSyntax transition : state.transitions()) {
      expect(transition.after(), ValueType.NUMBER);
      expect(transition.when(), ValueType.BOOLEAN);
      statements(transition.actions());
      if (transition.via() != null
          && transition.via().phrase() instanceof Phrase.Name name
          && isGames(name.name())) {
        call(name, values, Signature.Kind.SWITCHER);
      }
    }
  }

  private void statements(List<Statement> statements) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.Assign assign) {
        typeOf(assign.value()).join(typeOfOwn(assign.target().name()));
      } else if (statement instanceof Statement.Call call
          && !BuiltIns.ACTIONS.contains(call.call().name())) {
        call(call.call(), actions, Signature.Kind.ACTION);
      }
    }
  }

  private void expect(@Nullable Formula formula, ValueType type) {
    if (formula != null) {
      typeOf(formula.phrase()).join(new Unknown(type));
    }
  }

  private Unknown typeOf(Phrase phrase) {
    if (phrase instanceof Phrase.Literal literal) {
      return new Unknown(literal.value().type());
    } else if (phrase instanceof Phrase.Name name) {
      return typeOfName(name);
    } else if (phrase instanceof Phrase.Compare compare && compare.relation().isEquality()) {
      typeOf(compare.left()).join(typeOf(compare.right()));
      return new Unknown(ValueType.BOOLEAN);
    }
    boolean logical = phrase instanceof Phrase.Not || phrase instanceof Phrase.Logic;
    expectParts(phrase, logical ? ValueType.BOOLEAN : ValueType.NUMBER);
    return new Unknown(
        logical || phrase instanceof Phrase.Compare ? ValueType.BOOLEAN : ValueType.NUMBER);
  }

  private void expectParts(Phrase phrase, ValueType type) {
    for (Phrase part : phrase.parts()) {
      typeOf(part).join(new Unknown(type));
    }
  }

  private Unknown typeOfName(Phrase.Name phrase) {
    String name = phrase.name();
    if (isGames(name)) {
      return call(phrase, values, null);
    } else if (scope.declared.containsKey(name)) {
      return typeOfOwn(name);
    } else if (!name.equals("in") && !name.equals("tagged")) {
      expectParts(phrase, ValueType.NUMBER);
    }
    return new Unknown(BuiltIns.type(name));
  }

  private Unknown typeOfOwn(String name) {
    Expr meaning = scope.own.get(name);
    return new Unknown(
        meaning != null
            ? meaning.type()
            : "condition".equals(scope.declared.get(name)) ? ValueType.BOOLEAN : null);
  }

  private boolean isGames(String name) {
    return !scope.declared.containsKey(name) && !BuiltIns.VALUES.contains(name);
  }

  private Unknown call(
      Phrase.Name call, Map<String, Use> namespace, Signature.@Nullable Kind kind) {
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
