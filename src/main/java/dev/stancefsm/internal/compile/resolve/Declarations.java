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
import dev.stancefsm.internal.compile.syntax.Formula;
import dev.stancefsm.internal.compile.syntax.MachineSyntax;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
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

  private final MachineSyntax syntax;
  private final Scope scope;
  private final StateDef root;

  Declarations(MachineSyntax syntax, Scope scope, StateDef root) {
    this.syntax = syntax;
    this.scope = scope;
    this.root = root;
  }

  /** Declares every name, and checks those that cannot depend on the game. */
  void declare() {
    for (MachineSyntax.Named param : syntax.params()) {
      declare(param.name(), "param");
    }
    for (MachineSyntax.Named each : syntax.vars()) {
      declare(each.name(), "var");
    }
    for (Node.Scalar trigger : syntax.triggers()) {
      if (declare(trigger, "trigger")) {
        scope.own.put(trigger.text(), new Expr.TriggerRef(triggers.size(), trigger.text()));
        triggers.add(new TriggerDef(triggers.size(), trigger.text(), trigger.position()));
      }
    }
    for (int i = 0; i < syntax.timers().size(); i++) {
      Node.Scalar timer = syntax.timers().get(i).name();
      if (declare(timer, "timer")) {
        scope.own.put(timer.text(), new Expr.TimerRef(i, timer.text()));
      }
    }
    for (MachineSyntax.Named condition : syntax.conditions()) {
      declare(condition.name(), "condition");
    }
    checkParams();
    for (MachineSyntax.Named each : syntax.vars()) {
      checkVar(each);
    }
  }

  /** Checks conditions and timers, once the scope has its catalog. */
  void define() {
    Map<String, ConditionDef> checked = new HashMap<>();
    for (MachineSyntax.Named condition :
        Dependencies.order(syntax.conditions(), "condition", scope)) {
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
        scope.own.putIfAbsent(name, new Expr.ConditionRef(definition));
      }
    }
    inFileOrder(syntax.conditions(), checked, conditions);
    for (MachineSyntax.TimerSyntax timer : syntax.timers()) {
      Expr start = check(timer.start(), Place.TICK, ValueType.BOOLEAN);
      Expr lasts = check(timer.lasts(), Place.TICK, ValueType.NUMBER);
      if (lasts != null) {
        timers.add(
            new TimerDef(
                timers.size(), timer.name().text(), start, lasts, timer.name().position()));
      }
    }
  }

  private boolean declare(Node.Scalar written, String kind) {
    String name = written.text();
    String earlier = scope.declared.putIfAbsent(name, kind);
    if (earlier != null) {
      scope.problems.add(
          Code.DUPLICATE_NAME,
          written.position(),
          Words.quote(name) + " is already the name of a " + earlier,
          "Rename or remove one of them.");
    } else if (!Names.isName(name)) {
      scope.problems.add(
          Code.BAD_NAME,
          written.position(),
          "a " + kind + " cannot be called " + Words.quote(name),
          Names.RULE + (name.contains(",") ? " A list goes in brackets: [a, b]." : ""));
    } else if (BuiltIns.VALUES.contains(name) || scope.catalog.values().containsKey(name)) {
      String hidden = BuiltIns.VALUES.contains(name) ? "the built-in" : "the game's value";
      scope.problems.add(
          Code.HIDDEN_NAME,
          written.position(),
          kind + " " + Words.quote(name) + " hides " + hidden + " of that name",
          "Rename the " + kind + ".");
    }
    return earlier == null;
  }

  private void checkParams() {
    Map<String, ParamDef> checked = new HashMap<>();
    for (MachineSyntax.Named param : Dependencies.order(syntax.params(), "param", scope)) {
      Expr expr = check(param.value(), Place.CONSTANT, null);
      Value value = expr == null ? null : Constants.of(expr);
      if (param.value() != null && expr != null && value != null) {
        String name = param.name().text();
        checked.put(
            name, new ParamDef(name, value, expr, param.value().source(), param.name().position()));
        scope.own.put(name, new Expr.ParamRef(name, value));
      }
    }
    inFileOrder(syntax.params(), checked, params);
  }

  private void checkVar(MachineSyntax.Named each) {
    String name = each.name().text();
    Expr expr = check(each.value(), Place.CONSTANT, null);
    Value value = expr == null ? null : Constants.of(expr);
    if (each.value() == null || expr == null || value == null) {
      return;
    } else if (value.type() == ValueType.TEXT) {
      scope.problems.add(
          Code.WRONG_TYPE,
          each.value().source().position(),
          "var " + Words.quote(name) + " would be text, but a var is a number, or true or false",
          scope.problems.suggest(
              value.text(),
              scope.named("param"),
              "Start it with a number, true, false or a param."));
      return;
    }
    scope.own.putIfAbsent(name, new Expr.VarRef(vars.size(), name, value.type()));
    vars.add(new VarDef(vars.size(), name, value, expr, each.name().position()));
  }

  private @Nullable Expr check(@Nullable Formula formula, Place place, @Nullable ValueType type) {
    return formula == null
        ? null
        : new ExpressionChecker(scope, place, root, formula.source()).whole(formula.phrase(), type);
  }

  private static <T> void inFileOrder(
      List<MachineSyntax.Named> written, Map<String, T> checked, List<T> into) {
    for (MachineSyntax.Named item : written) {
      T definition = checked.get(item.name().text());
      if (definition != null) {
        into.add(definition);
      }
    }
  }
}
