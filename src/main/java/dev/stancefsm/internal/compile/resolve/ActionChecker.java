package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.ExpressionChecker.Place;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Statement;
import dev.stancefsm.internal.compile.text.Fix;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks one list of actions. Those with errors are reported and left out. */
final class ActionChecker implements Statement.Visitor {
  private final Scope scope;
  private final Place place;
  private final StateDef state;
  private final List<Action> actions = new ArrayList<>();

  private ActionChecker(Scope scope, Place place, StateDef state) {
    this.scope = scope;
    this.place = place;
    this.state = state;
  }

  static List<Action> check(List<Statement> statements, Scope scope, Place place, StateDef state) {
    ActionChecker checker = new ActionChecker(scope, place, state);
    for (Statement statement : statements) {
      statement.accept(checker);
    }
    return List.copyOf(checker.actions);
  }

  @Override
  public void assign(Statement.Assign assign) {
    ExpressionChecker checker = new ExpressionChecker(scope, place, state, assign.source());
    Phrase.Name name = assign.target();
    if (!mayChangeState(name, "assign", checker)
        || !(declared(name, checker, Kind.VAR) instanceof Expr.VarRef target)) {
      return;
    }
    if (assign.operator() != null && target.type() != ValueType.NUMBER) {
      String message =
          Words.quote(target.name())
              + " is "
              + target.type().phrase()
              + ", but += and -= need a number";
      checker.report(Code.WRONG_TYPE, name, message, "Assign it with =.");
      return;
    }
    Expr value = checker.valueFor(assign.value(), target);
    if (value != null) {
      actions.add(new Action.Assign(target, assign.operator(), value, checker.positionOf(name)));
    }
  }

  @Override
  public void call(Statement.Call statement) {
    ExpressionChecker checker = new ExpressionChecker(scope, place, state, statement.source());
    Phrase.Name call = statement.call();
    NameChecker name = new NameChecker(checker, call);
    if (Scope.BUILT_IN_ACTIONS.contains(call.name())) {
      name.warnIfHiding(scope.catalog.actions());
      if (mayChangeState(call, call.name(), checker)) {
        builtIn(call, checker);
      }
      return;
    }
    GameCall checked = name.gameCall(NameChecker.Role.ACTION);
    if (checked != null) {
      actions.add(new Action.Call(checked));
    }
  }

  @Override
  public void conditional(Statement.If statement) {
    Expr when = ExpressionChecker.check(statement.when(), ValueType.BOOLEAN, scope, place, state);
    List<Action> then = check(statement.then(), scope, place, state);
    List<Action> otherwise = check(statement.otherwise(), scope, place, state);
    if (when != null) {
      actions.add(new Action.If(when, then, otherwise, statement.position()));
    }
  }

  private void builtIn(Phrase.Name call, ExpressionChecker checker) {
    String verb = call.name();
    boolean consumes = verb.equals("consume");
    Kind[] kinds =
        consumes
            ? new Kind[] {Kind.TIMER, Kind.TRIGGER}
            : new Kind[] {verb.equals("start") ? Kind.TIMER : Kind.TRIGGER};
    if (call.parts().isEmpty()) {
      checker.report(
          Code.WRONG_ARGUMENTS,
          call,
          "the built-in " + Words.quote(verb) + " needs a " + join(kinds, " or "),
          "Write " + verb + "(name). An action of the game's needs another name.");
    }
    Position at = checker.positionOf(call);
    List<Expr> consumed = new ArrayList<>();
    for (Phrase argument : call.parts()) {
      Phrase named =
          verb.equals("send") && argument instanceof Phrase.Name name
              ? new Phrase.Name(name.name(), List.of(), name.at(), name.at() + name.name().length())
              : argument;
      Expr target = declared(named, checker, kinds);
      if (target != null && consumes) {
        consumed.add(target);
      } else if (target instanceof Expr.TimerRef timer) {
        actions.add(new Action.Start(timer, at));
      } else if (target instanceof Expr.TriggerRef trigger) {
        List<Expr> fields = fields((Phrase.Name) argument, trigger, checker);
        if (fields != null) {
          actions.add(new Action.Send(trigger, fields, at));
        }
      }
    }
    if (!consumed.isEmpty()) {
      actions.add(new Action.Consume(List.copyOf(consumed), at));
    }
  }

  /**
   * Checks the fields that a send gives, as in {@code hit(30, heavy = true)}, and puts them in
   * order.
   */
  static @Nullable List<Expr> fields(
      Phrase.Name send, Expr.TriggerRef trigger, ExpressionChecker checker) {
    Declared declared = Objects.requireNonNull(checker.scope.find(checker.state, trigger.name()));
    List<Declared> fields = new ArrayList<>(declared.fields());
    if (send.parts().size() > fields.size()) {
      return checker.refuse(
          Code.WRONG_ARGUMENTS,
          send,
          Words.quote(trigger.name())
              + " has "
              + Words.count(fields.size(), "field")
              + ", not "
              + send.parts().size(),
          fields.isEmpty()
              ? "Declare them with the trigger, as in '" + trigger.name() + ": {damage: 0}'."
              : "In order, they are: " + Words.list(declared.fields.keySet()) + ".");
    }
    Map<Declared, Expr> given = new HashMap<>();
    for (int i = 0; i < send.parts().size(); i++) {
      Declared field = declared.fieldFor(send, i);
      Phrase.Name label = send.labelOf(i);
      if (label != null && !mayName(label, field, given.containsKey(field), declared, checker)) {
        return null;
      }
      Expr holder = Objects.requireNonNull(field).meaning;
      Expr value = holder == null ? null : checker.valueFor(send.parts().get(i), holder);
      if (value != null) {
        given.put(field, value);
      }
    }
    if (given.size() < send.parts().size()) {
      return null;
    } else if (send.labels().size() < given.size() && fields.size() > 1 && fields.get(0).sorted) {
      checker.report(
          Code.SORTED_KEYS,
          send,
          "a tool seems to have sorted the fields of "
              + Words.quote(trigger.name())
              + ", whose order is now: "
              + Words.list(declared.fields.keySet()),
          "Give each by name, as in "
              + Words.quote(
                  trigger.name() + "(" + declared.fields.keySet().iterator().next() + " = ...)")
              + ".");
    }
    List<Expr> values = new ArrayList<>();
    for (int i = 0; !given.isEmpty(); i++) {
      Expr value =
          given.containsKey(fields.get(i)) ? given.remove(fields.get(i)) : fields.get(i).byDefault;
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return List.copyOf(values);
  }

  private static boolean mayName(
      Phrase.Name label,
      @Nullable Declared field,
      boolean again,
      Declared trigger,
      ExpressionChecker checker) {
    String name = Words.quote(label.name());
    Set<String> known = trigger.fields.keySet();
    if (field == null) {
      checker.report(
          Code.UNKNOWN_NAME,
          label,
          Words.quote(trigger.name) + " has no field " + name,
          checker
              .scope
              .problems
              .suggest(label.name(), known, "It has: " + Words.list(known) + ".")
              .or(new Fix.AddField(trigger.name, label.name())));
      return false;
    }
    checker.refer(label, field);
    if (again) {
      checker.report(Code.WRONG_ARGUMENTS, label, name + " is given twice", "Keep one.");
    }
    return !again;
  }

  /** Looks up a phrase that must be a declared name, of given kinds. */
  static @Nullable Expr declared(Phrase phrase, ExpressionChecker checker, Kind... kinds) {
    Scope scope = checker.scope;
    String wanted = join(kinds, " or ");
    if (!(phrase instanceof Phrase.Name name) || !name.parts().isEmpty()) {
      boolean number =
          phrase instanceof Phrase.Literal literal && literal.value().type() == ValueType.NUMBER;
      String remedy =
          !number || kinds.length > 1
              ? "Write the bare name, with no quotes."
              : kinds[0] == Kind.TIMER
                  ? "A timer's length is its 'lasts'."
                  : "To act after a delay, start a timer and wait for its .ended. Fields are given as in send(hit(30)).";
      return checker.refuse(
          Code.WRONG_ARGUMENTS, phrase, "the name of a " + wanted + " belongs here", remedy);
    }
    Declared own = checker.use(name);
    if (own != null && List.of(kinds).contains(own.kind)) {
      return own.meaning;
    }
    String otherwise = "Declare a " + wanted + " under '" + join(kinds, "s' or '") + "s'.";
    Remedy remedy = own == null ? scope.elsewhere(checker.state, name.name()) : null;
    remedy =
        remedy != null
            ? remedy
            : scope.problems.suggest(name.name(), scope.named(checker.state, kinds), otherwise);
    remedy =
        own == null
            ? remedy.orDeclare(name.name(), (join(kinds, "s ") + "s").split(" ", -1))
            : remedy;
    String quoted = Words.quote(name.name());
    String message =
        own == null
            ? "there is no " + wanted + " called " + quoted
            : quoted + " is a " + own.kind + ", but a " + wanted + " is needed here";
    return checker.refuse(own == null ? Code.UNKNOWN_NAME : Code.WRONG_TYPE, name, message, remedy);
  }

  private static String join(Kind[] kinds, String separator) {
    StringBuilder text = new StringBuilder();
    for (Kind kind : kinds) {
      text.append(text.length() == 0 ? "" : separator).append(kind);
    }
    return text.toString();
  }

  private boolean mayChangeState(Phrase phrase, String verb, ExpressionChecker checker) {
    if (place == Place.FRAME) {
      String message = "a frame action cannot " + verb + ", or frame rate would alter the game";
      checker.report(Code.NOT_ALLOWED, phrase, message, "Move it to 'tick'.");
    }
    return place != Place.FRAME;
  }
}
