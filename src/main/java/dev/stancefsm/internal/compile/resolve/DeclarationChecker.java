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
import dev.stancefsm.internal.compile.resolve.Declarations.Entry;
import dev.stancefsm.internal.compile.resolve.Declarations.FieldList;
import dev.stancefsm.internal.compile.resolve.ExpressionChecker.Place;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.syntax.Formulas;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.syntax.Syntax.Formula;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks what each declared name is made from, and gives the name its meaning. */
final class DeclarationChecker {
  /** Text cannot be worked out in a procedure, so each use of it is written out in full. */
  private static final int MAX_PARTS_OF_TEXT = 1000;

  final List<ParamDef> params = new ArrayList<>();
  final List<VarDef> vars = new ArrayList<>();
  final List<TriggerDef> triggers = new ArrayList<>();
  final List<VarDef> fields = new ArrayList<>();
  final List<TimerDef> timers = new ArrayList<>();
  final List<ConditionDef> conditions = new ArrayList<>();

  private final List<ParamDef> paramsByRank = new ArrayList<>();
  private final Declarations declared;
  private final Formulas formulas;
  private final Scope scope;

  DeclarationChecker(Declarations declared, Formulas formulas, Scope scope) {
    this.declared = declared;
    this.formulas = formulas;
    this.scope = scope;
  }

  /** Checks the params and vars, which cannot depend on the game, once every name is declared. */
  void checkConstants(List<Node.Entry> overrides) {
    Map<Declared, Node.Scalar> given = new HashMap<>();
    for (Node.Entry override : overrides) {
      override(override, given);
    }
    for (Entry<Syntax.Constant> param : declared.params) {
      param.symbol().formula =
          constant(
              given.getOrDefault(param.symbol(), param.written().value()), param.symbol().owner);
    }
    Map<Declared, ParamDef> checked = new LinkedHashMap<>();
    for (Entry<?> param : Dependencies.order(declared.params, scope)) {
      checkParam(param, checked);
    }
    paramsByRank.addAll(checked.values());
    inFileOrder(declared.params, checked, params);
    for (Entry<Syntax.Constant> each : declared.vars) {
      checkVar(each, vars);
    }
    for (Entry<List<FieldList>> trigger : declared.triggers) {
      checkTrigger(trigger);
    }
  }

  /** Each state that gives a trigger's fields must give the same, however it spells them. */
  private void checkTrigger(Entry<List<FieldList>> trigger) {
    List<FieldList> lists = trigger.written();
    List<VarDef> first = lists.isEmpty() ? List.of() : checkFields(lists.get(0), fields);
    triggers.add(
        new TriggerDef(triggers.size(), trigger.symbol().name, first, trigger.name().position()));
    for (int i = 1; i < lists.size(); i++) {
      int errors = scope.problems.errorCount();
      List<VarDef> again = checkFields(lists.get(i), new ArrayList<>());
      boolean sound =
          first.size() == lists.get(0).fields().size() && errors == scope.problems.errorCount();
      if (sound && !spell(first).equals(spell(again))) {
        scope.problems.add(
            Code.DUPLICATE_NAME,
            lists.get(i).trigger().span(),
            "trigger "
                + Words.quote(trigger.symbol().name)
                + " is already declared with other fields: "
                + Words.list(spell(first)),
            "A trigger is the whole machine's. Give the same fields and defaults here, or only its name.");
      }
    }
  }

  /** Adds fields to a list, and returns those that had no error. */
  private List<VarDef> checkFields(FieldList written, List<VarDef> into) {
    int before = into.size();
    for (Entry<Syntax.Constant> field : written.fields()) {
      checkVar(field, into);
    }
    return List.copyOf(into.subList(before, into.size()));
  }

  private static List<String> spell(List<VarDef> fields) {
    List<String> texts = new ArrayList<>();
    for (VarDef field : fields) {
      String name = field.name().substring(field.name().indexOf('.') + 1);
      texts.add(name + ": " + (field.words().isEmpty() ? field.initial() : field.words()));
    }
    return texts;
  }

  private void override(Node.Entry override, Map<Declared, Node.Scalar> given) {
    String name = override.key().text();
    Declared param = declared.findForGame(name);
    if (param != null && param.kind == Kind.PARAM) {
      scope.refer(override.key(), 0, name, param);
      given.put(param, Fields.scalar(override, true, scope.problems));
      return;
    }
    Iterable<String> known = scope.named(scope.root, Kind.PARAM);
    scope.problems.add(
        Code.UNKNOWN_NAME,
        override.key().span(),
        Words.quote(scope.root.position().file())
            + " has no param "
            + Words.quote(name)
            + " to override",
        scope.problems.suggest(name, known, "The params are: " + Words.list(known) + "."));
  }

  private @Nullable Formula constant(Node.@Nullable Scalar source, StateDef owner) {
    if (source == null) {
      return null;
    }
    String text = source.text().trim();
    Declared first = scope.find(owner, text.substring(0, Names.endOfPath(text, 0)));
    return formulas.constant(source, first != null && first.kind == Kind.PARAM);
  }

  private void checkParam(Entry<?> entry, Map<Declared, ParamDef> checked) {
    Declared param = entry.symbol();
    Expr expr = check(param.formula, param, Place.CONSTANT, null);
    Value value = expr == null ? null : Constants.of(expr);
    if (param.formula == null || expr == null || value == null) {
      return;
    }
    param.parts =
        value.type() == ValueType.TEXT ? chosenParts(param.formula.phrase(), param.owner) : 0;
    if (isSmallEnough(entry, param.parts)) {
      checked.put(
          param,
          new ParamDef(
              param.name,
              param.owner,
              value,
              expr,
              checked.size(),
              param.parts > 0,
              param.formula.source(),
              entry.name().position()));
      param.meaning = new Expr.ParamRef(param.name, value);
    }
  }

  /** Counts the choices in a constant, with those of the text params that it uses. */
  private int chosenParts(Phrase phrase, StateDef from) {
    Declared used = phrase instanceof Phrase.Name name ? scope.find(from, name.name()) : null;
    int parts =
        used != null && used.parts > 0 ? used.parts + 1 : phrase instanceof Phrase.Choice ? 1 : 0;
    for (Phrase part : phrase.parts()) {
      parts += chosenParts(part, from);
    }
    return parts;
  }

  private boolean isSmallEnough(Entry<?> text, int parts) {
    if (parts > MAX_PARTS_OF_TEXT) {
      scope.problems.add(
          Code.LIMIT,
          text.name().span(),
          "with the names in it written out, this text has more than "
              + MAX_PARTS_OF_TEXT
              + " parts",
          "Let the game choose the text.");
    }
    return parts <= MAX_PARTS_OF_TEXT;
  }

  private void checkVar(Entry<Syntax.Constant> entry, List<VarDef> into) {
    Declared symbol = entry.symbol();
    List<String> words = entry.written().words();
    Node.Scalar source = entry.written().value();
    Formula formula =
        source == null || words.isEmpty()
            ? constant(source, symbol.owner)
            : Formulas.literal(Value.of(source.text()), source);
    Expr expr = check(formula, symbol, Place.CONSTANT, null);
    Value value = expr == null ? null : Constants.of(expr);
    if (source == null || expr == null || value == null) {
      return;
    } else if (value.type() == ValueType.TEXT && words.isEmpty()) {
      scope.problems.add(
          Code.WRONG_TYPE,
          source.span(),
          symbol.kind
              + " "
              + Words.quote(symbol.ownName)
              + " would be text, but a "
              + symbol.kind
              + " is a number, true or false, or one of a list of words",
          scope.misspeltParam(
              symbol,
              source.text(),
              "Start it with a number, true, false or a param, or list its words: [calm, angry]."));
      return;
    }
    VarDef definition =
        new VarDef(
            into.size(), symbol.name, symbol.owner, value, expr, words, entry.name().position());
    symbol.meaning = symbol.kind == Kind.FIELD ? definition.asField() : definition.reference();
    symbol.byDefault = expr;
    symbol.sorted = definition.position().source().isSorted();
    into.add(definition);
  }

  /** Checks conditions, values and timers, once the scope has its catalog. */
  void checkExpressions() {
    Map<Declared, ConditionDef> checked = new HashMap<>();
    for (Entry<?> entry : Dependencies.order(declared.conditions, scope)) {
      checkNamed(entry, checked);
    }
    inFileOrder(declared.conditions, checked, conditions);
    for (Entry<Syntax.Timer> entry : declared.timers) {
      Declared timer = entry.symbol();
      List<Expr> steps = new ArrayList<>();
      for (Formula step : entry.written().start()) {
        Expr checkedStep = check(step, timer, Place.TICK, ValueType.BOOLEAN);
        if (checkedStep != null) {
          steps.add(checkedStep);
        }
      }
      Expr start = steps.isEmpty() ? null : steps.remove(steps.size() - 1);
      Expr lasts = check(entry.written().lasts(), timer, Place.TICK, ValueType.NUMBER);
      timers.add(
          new TimerDef(
              timers.size(),
              timer.name,
              timer.owner,
              List.copyOf(steps),
              start,
              check(entry.written().within(), timer, Place.CONSTANT, ValueType.NUMBER),
              // An error in 'lasts' leaves a timer of no length, as its uses already hold its
              // index.
              lasts != null ? lasts : new Expr.Literal(Value.of(0), "0"),
              check(entry.written().paused(), timer, Place.TICK, ValueType.BOOLEAN),
              entry.name().position()));
    }
  }

  private void checkNamed(Entry<?> entry, Map<Declared, ConditionDef> checked) {
    Declared named = entry.symbol();
    boolean isValue = named.kind == Kind.VALUE;
    Expr body =
        check(
            named.formula,
            named,
            isValue ? Place.VALUE : Place.CONDITION,
            isValue ? null : ValueType.BOOLEAN);
    if (body == null) {
      return;
    } else if (isValue && body.type() == ValueType.BOOLEAN) {
      scope.problems.add(
          Code.WRONG_TYPE,
          entry.name().span(),
          "value "
              + Words.quote(named.ownName)
              + " is true or false, but a value is a number or text",
          "Move it to 'conditions'.");
    }
    int parts = ExpressionChecker.parts(body);
    if (body.type() != ValueType.TEXT || isSmallEnough(entry, parts)) {
      ConditionDef definition =
          new ConditionDef(
              named.name,
              named.owner,
              body.type(),
              body,
              ExpressionChecker.levels(body),
              parts,
              entry.name().position());
      checked.put(named, definition);
      named.meaning = new Expr.ConditionRef(definition);
    }
  }

  /** Returns the params that decide a target or a tag, with those that they are made from. */
  Set<String> pinned() {
    for (int rank = paramsByRank.size() - 1; rank >= 0; rank--) {
      ParamDef param = paramsByRank.get(rank);
      if (scope.pinned.contains(param.name())) {
        scope.pin(param.expr());
      }
    }
    return Collections.unmodifiableSet(scope.pinned);
  }

  private @Nullable Expr check(
      @Nullable Formula formula, Declared of, Place place, @Nullable ValueType type) {
    return ExpressionChecker.check(formula, type, scope, place, of.owner);
  }

  private static <T> void inFileOrder(
      List<? extends Entry<?>> written, Map<Declared, T> checked, List<T> into) {
    for (Entry<?> item : written) {
      T definition = checked.get(item.symbol());
      if (definition != null) {
        into.add(definition);
      }
    }
  }
}
