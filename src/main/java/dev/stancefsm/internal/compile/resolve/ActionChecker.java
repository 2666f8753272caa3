package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Statement;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks lists of actions. Those with errors are reported and left out. */
final class ActionChecker {
  private final Scope scope;

  ActionChecker(Scope scope) {
    this.scope = scope;
  }

  List<Action> check(List<Statement> statements, StateDef state, Place place) {
    List<Action> actions = new ArrayList<>();
    for (Statement statement : statements) {
      ExpressionChecker checker = new ExpressionChecker(scope, place, state, statement.source());
      if (statement instanceof Statement.Assign assign) {
        assignment(assign, checker, actions);
      } else {
        call(((Statement.Call) statement).call(), checker, actions);
      }
    }
    return List.copyOf(actions);
  }

  private void assignment(
      Statement.Assign assign, ExpressionChecker checker, List<Action> actions) {
    Expr target =
        allowed(assign.target(), "assign", checker) ? own(assign.target(), checker, "var") : null;
    if (!(target instanceof Expr.VarRef variable)) {
      return;
    }
    if (assign.operator() != null && variable.type() != ValueType.NUMBER) {
      checker.report(
          Code.WRONG_TYPE,
          assign.target(),
          Words.quote(variable.name()) + " is true or false, but += and -= need a number",
          "Assign it with =.");
      return;
    }
    Expr value = checker.whole(assign.value(), variable.type());
    if (value != null) {
      actions.add(
          new Action.Assign(
              variable, assign.operator(), value, checker.positionOf(assign.target())));
    }
  }

  private void call(Phrase.Name call, ExpressionChecker checker, List<Action> actions) {
    NameChecker names = new NameChecker(checker, call);
    if (BuiltIns.ACTIONS.contains(call.name())) {
      names.warnIfHiding(scope.catalog.actions());
      if (allowed(call, call.name(), checker)) {
        builtIn(call, checker, actions);
      }
      return;
    }
    GameCall checked = names.gameCall(scope.catalog.actions(), "action");
    if (checked != null) {
      actions.add(new Action.Call(checked));
    }
  }

  private void builtIn(Phrase.Name call, ExpressionChecker checker, List<Action> actions) {
    String verb = call.name();
    String[] kinds =
        verb.equals("consume")
            ? new String[] {"timer", "trigger"}
            : new String[] {verb.equals("start") ? "timer" : "trigger"};
    if (call.parts().isEmpty()) {
      checker.report(
          Code.WRONG_ARGUMENTS,
          call,
          "the built-in " + Words.quote(verb) + " needs a " + String.join(" or ", kinds),
          "Write " + verb + "(name). An action of the game's needs another name.");
    }
    Position at = checker.positionOf(call);
    List<Expr> consumed = new ArrayList<>();
    for (Phrase argument : call.parts()) {
      Expr target = own(argument, checker, kinds);
      if (target != null && verb.equals("consume")) {
        consumed.add(target);
      } else if (target instanceof Expr.TimerRef timer) {
        actions.add(new Action.Start(timer, at));
      } else if (target instanceof Expr.TriggerRef trigger) {
        actions.add(new Action.Send(trigger, at));
      }
    }
    if (!consumed.isEmpty()) {
      actions.add(new Action.Consume(List.copyOf(consumed), at));
    }
  }

  /** Looks up a phrase that must be one of the file's own names, of given kinds. */
  private @Nullable Expr own(Phrase phrase, ExpressionChecker checker, String... kinds) {
    String wanted = String.join(" or ", kinds);
    if (!(phrase instanceof Phrase.Name name) || !name.parts().isEmpty()) {
      return checker.refuse(
          Code.WRONG_ARGUMENTS,
          phrase,
          "the name of a " + wanted + " belongs here",
          "Write the bare name, with no quotes.");
    }
    String kind = scope.declared.get(name.name());
    if (kind != null && List.of(kinds).contains(kind)) {
      return scope.own.get(name.name());
    }
    String remedy =
        scope.problems.suggest(
            name.name(),
            scope.named(kinds),
            "Declare a " + wanted + " under '" + String.join("s' or '", kinds) + "s'.");
    return kind == null
        ? checker.refuse(
            Code.UNKNOWN_NAME,
            phrase,
            "there is no " + wanted + " called " + Words.quote(name.name()),
            remedy)
        : checker.refuse(
            Code.WRONG_TYPE,
            phrase,
            Words.quote(name.name()) + " is a " + kind + ", but a " + wanted + " is needed here",
            remedy);
  }

  private static boolean allowed(Phrase phrase, String verb, ExpressionChecker checker) {
    if (checker.place == Place.FRAME) {
      checker.report(
          Code.NOT_ALLOWED,
          phrase,
          "a frame action cannot " + verb + ", or frame rate would alter the game",
          "Move it to 'tick'.");
    }
    return checker.place != Place.FRAME;
  }
}
