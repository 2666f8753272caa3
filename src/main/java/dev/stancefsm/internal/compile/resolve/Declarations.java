package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.resolve.ExpressionChecker.Place;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.syntax.Syntax.Formula;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a file's params, vars, triggers, timers and conditions, and puts them in its scope. */
final class Declarations {
  final List<ParamDef> params = new ArrayList<>();
  final List<VarDef> vars = new ArrayList<>();
  final List<TriggerDef> triggers = new ArrayList<>();
  final List<TimerDef> timers = new ArrayList<>();
  final List<ConditionDef> conditions = new ArrayList<>();

  final Map<String, String> renamed = new LinkedHashMap<>();

  private final Syntax syntax;
  private final Scope scope;
  private final StateDef root;

  Declarations(Syntax syntax, Scope scope, StateDef root) {
    this.syntax = syntax;
    this.scope = scope;
    this.root = root;
  }

  /** Declares every name, and checks the params and vars, which cannot depend on the game. */
  void declare() {
    for (Syntax.Named param : syntax.params()) {
      declare(param.name(), Kind.PARAM);
    }
    for (Syntax.Named each : syntax.vars()) {
      declare(each.name(), Kind.VAR);
    }
    for (Node.Scalar trigger : syntax.triggers()) {
      if (declare(trigger, Kind.TRIGGER)) {
        scope.define(
            Kind.TRIGGER, trigger.text(), new Expr.TriggerRef(triggers.size(), trigger.text()));
        triggers.add(new TriggerDef(triggers.size(), trigger.text(), trigger.position()));
      }
    }
    for (int i = 0; i < syntax.timers().size(); i++) {
      Node.Scalar timer = syntax.timers().get(i).name();
      if (declare(timer, Kind.TIMER)) {
        scope.define(Kind.TIMER, timer.text(), new Expr.TimerRef(i, timer.text()));
      }
    }
    for (Syntax.Named condition : syntax.conditions()) {
      declare(condition.name(), Kind.CONDITION);
    }
    checkParams();
    for (Syntax.Named each : syntax.vars()) {
      checkVar(each);
    }
    for (Syntax.Rename rename : syntax.renamed()) {
      checkRename(rename.old(), rename.now());
    }
  }

  /** Checks conditions and timers, once the scope has its catalog. */
  void define() {
    Map<String, ConditionDef> checked = new HashMap<>();
    for (Syntax.Named condition : Dependencies.order(syntax.conditions(), Kind.CONDITION, scope)) {
      Expr body = check(condition.value(), Place.CONDITION, ValueType.BOOLEAN);
      if (body != null) {
        String name = condition.name().text();
        ConditionDef definition =
            new ConditionDef(
                name,
                body,
                ExpressionChecker.levels(body),
                ExpressionChecker.parts(body),
                condition.name().position());
        checked.put(name, definition);
        scope.define(Kind.CONDITION, name, new Expr.ConditionRef(definition));
      }
    }
    inFileOrder(syntax.conditions(), checked, conditions);
    for (Syntax.Timer timer : syntax.timers()) {
      Expr start = check(timer.start(), Place.TICK, ValueType.BOOLEAN);
      Expr lasts = check(timer.lasts(), Place.TICK, ValueType.NUMBER);
      // An error in 'lasts' leaves a timer of no length, as its uses already hold its index.
      lasts = lasts != null ? lasts : new Expr.Literal(Value.of(0), "0");
      Node.Scalar name = timer.name();
      timers.add(new TimerDef(timers.size(), name.text(), start, lasts, name.position()));
    }
  }

  /** Returns false if the name was taken. */
  private boolean declare(Node.Scalar written, Kind kind) {
    String name = written.text();
    Declared earlier = scope.find(name);
    scope.referAsDeclaration(written, scope.declare(kind, name));
    if (earlier != null) {
      scope.problems.add(
          Code.DUPLICATE_NAME,
          written.span(),
          Words.quote(name) + " is already the name of a " + earlier.kind,
          "Rename or remove one of them.");
    } else if (!Names.isName(name)) {
      scope.problems.add(
          Code.BAD_NAME,
          written.span(),
          "a " + kind + " cannot be called " + Words.quote(name),
          Names.RULE + (name.contains(",") ? " A list goes in brackets: [a, b]." : ""));
    } else if (Scope.BUILT_IN_VALUES.contains(name) || scope.catalog.values().containsKey(name)) {
      String hidden = Scope.BUILT_IN_VALUES.contains(name) ? "the built-in" : "the game's value";
      scope.problems.add(
          Code.HIDDEN_NAME,
          written.span(),
          kind + " " + Words.quote(name) + " hides " + hidden + " of that name",
          "Rename the " + kind + ".");
    }
    return earlier == null;
  }

  private void checkRename(Node.Scalar old, Node.Scalar now) {
    Declared target = scope.find(now.text());
    if (scope.find(old.text()) != null) {
      scope.problems.add(
          Code.DUPLICATE_NAME,
          old.span(),
          Words.quote(old.text()) + " is still declared, so it is not an old name",
          "The old name comes first, as in 'renamed: {hp: health}'. To use an old name afresh, remove this entry.");
    } else if (target == null || target.kind == Kind.CONDITION) {
      scope.problems.add(
          Code.UNKNOWN_NAME,
          now.span(),
          "there is no param, var, trigger or timer called " + Words.quote(now.text()),
          scope.problems.suggest(
              now.text(),
              scope.named(Kind.PARAM, Kind.VAR, Kind.TRIGGER, Kind.TIMER),
              "Give the name that it has now, or remove this entry."));
    } else {
      scope.refer(now, 0, now.text(), target);
      renamed.put(old.text(), now.text());
    }
  }

  private void checkParams() {
    Map<String, ParamDef> checked = new HashMap<>();
    for (Syntax.Named param : Dependencies.order(syntax.params(), Kind.PARAM, scope)) {
      Expr expr = check(param.value(), Place.CONSTANT, null);
      Value value = expr == null ? null : Constants.of(expr);
      if (param.value() != null && expr != null && value != null) {
        String name = param.name().text();
        checked.put(
            name,
            new ParamDef(
                name,
                value,
                expr,
                checked.size(),
                param.value().source(),
                param.name().position()));
        scope.define(Kind.PARAM, name, new Expr.ParamRef(name, value));
      }
    }
    inFileOrder(syntax.params(), checked, params);
  }

  private void checkVar(Syntax.Named each) {
    String name = each.name().text();
    Expr expr = check(each.value(), Place.CONSTANT, null);
    Value value = expr == null ? null : Constants.of(expr);
    if (each.value() == null || expr == null || value == null) {
      return;
    } else if (value.type() == ValueType.TEXT) {
      scope.problems.add(
          Code.WRONG_TYPE,
          each.value().source().span(),
          "var " + Words.quote(name) + " would be text, but a var is a number, or true or false",
          scope.problems.suggest(
              value.text(),
              scope.named(Kind.PARAM),
              "Start it with a number, true, false or a param."));
      return;
    }
    scope.define(Kind.VAR, name, new Expr.VarRef(vars.size(), name, value.type()));
    vars.add(new VarDef(vars.size(), name, value, expr, each.name().position()));
  }

  private @Nullable Expr check(@Nullable Formula formula, Place place, @Nullable ValueType type) {
    return ExpressionChecker.check(formula, type, scope, place, root);
  }

  private static <T> void inFileOrder(
      List<Syntax.Named> written, Map<String, T> checked, List<T> into) {
    for (Syntax.Named item : written) {
      T definition = checked.get(item.name().text());
      if (definition != null) {
        into.add(definition);
      }
    }
  }
}
