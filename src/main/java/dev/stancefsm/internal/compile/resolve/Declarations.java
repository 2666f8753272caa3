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
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the names that a machine's states declare, and puts them in its scope. */
final class Declarations {
  /** Text cannot be worked out in a procedure, so each use of it is written out in full. */
  private static final int MOST_PARTS_OF_TEXT = 1000;

  /** One declaration, with what was written for it. */
  record Entry<T>(Declared symbol, Node.Scalar name, T written) {}

  final List<ParamDef> params = new ArrayList<>();
  final List<VarDef> vars = new ArrayList<>();
  final List<TriggerDef> triggers = new ArrayList<>();
  final List<VarDef> fields = new ArrayList<>();
  final List<TimerDef> timers = new ArrayList<>();
  final List<ConditionDef> conditions = new ArrayList<>();
  final Map<String, String> renamed = new LinkedHashMap<>();

  final List<Entry<Syntax.Timer>> writtenTimers = new ArrayList<>();
  final List<Entry<Syntax.Named>> writtenConditions = new ArrayList<>();
  private final List<Entry<Syntax.Constant>> writtenParams = new ArrayList<>();
  private final List<Entry<Syntax.Constant>> writtenVars = new ArrayList<>();

  private final List<Entry<List<Entry<Syntax.Constant>>>> writtenTriggers = new ArrayList<>();

  private final Formulas formulas;
  private final Scope scope;
  private final StateDef root;

  Declarations(Formulas formulas, Scope scope, StateDef root) {
    this.formulas = formulas;
    this.scope = scope;
    this.root = root;
  }

  /** Declares one state's names. Parents come before their children. */
  void declare(StateDef state, Syntax.Declarations written) {
    for (Syntax.Constant param : written.params()) {
      writtenParams.add(declare(state, param.name(), Kind.PARAM, param));
    }
    for (Syntax.Constant each : written.vars()) {
      writtenVars.add(declare(state, each.name(), Kind.VAR, each));
    }
    Set<String> listed = new HashSet<>();
    for (Syntax.Trigger trigger : written.triggers()) {
      declareTrigger(state, trigger, listed.add(trigger.name().text()));
    }
    for (Syntax.Timer timer : written.timers()) {
      Entry<Syntax.Timer> entry = declare(state, timer.name(), Kind.TIMER, timer);
      entry.symbol.meaning = new Expr.TimerRef(writtenTimers.size(), entry.symbol.name);
      writtenTimers.add(entry);
    }
    declareNamed(state, written.conditions(), Kind.CONDITION);
    declareNamed(state, written.values(), Kind.VALUE);
  }

  /**
   * Triggers are the machine's, so several states may each declare one, if they agree on its
   * fields.
   */
  private void declareTrigger(StateDef state, Syntax.Trigger written, boolean firstInItsList) {
    Node.Scalar name = written.name();
    Declared trigger = scope.own(root, name.text());
    if (trigger == null) {
      Entry<List<Entry<Syntax.Constant>>> entry =
          declare(root, name, Kind.TRIGGER, new ArrayList<>());
      trigger = entry.symbol;
      trigger.meaning = new Expr.TriggerRef(writtenTriggers.size(), name.text());
      writtenTriggers.add(entry);
    } else if (trigger.kind == Kind.TRIGGER && firstInItsList) {
      scope.referAsDeclaration(name, trigger);
    } else {
      declare(root, name, Kind.TRIGGER, written);
      return;
    }
    if (trigger.meaning instanceof Expr.TriggerRef reference && !written.fields().isEmpty()) {
      declareFields(state, trigger, written, writtenTriggers.get(reference.index()).written);
    }
  }

  private void declareFields(
      StateDef state,
      Declared trigger,
      Syntax.Trigger written,
      List<Entry<Syntax.Constant>> known) {
    List<String> before = new ArrayList<>();
    List<String> now = new ArrayList<>();
    for (Entry<Syntax.Constant> field : known) {
      before.add(spell(field.written));
    }
    for (Syntax.Constant field : written.fields()) {
      now.add(spell(field));
      if (!Names.isName(field.name().text())) {
        scope.problems.add(
            Code.BAD_NAME,
            field.name().span(),
            "a field cannot be called " + Words.quote(field.name().text()),
            Names.RULE);
      } else if (before.isEmpty()) {
        Declared symbol = Scope.addField(trigger, state, field.name().text());
        scope.referAsDeclaration(field.name(), symbol);
        known.add(new Entry<>(symbol, field.name(), field));
      }
    }
    if (!before.isEmpty() && !before.equals(now)) {
      scope.problems.add(
          Code.DUPLICATE_NAME,
          written.name().span(),
          "trigger "
              + Words.quote(trigger.name)
              + " is already declared with other fields: "
              + Words.list(before),
          "Give the same fields here, or only the trigger's name.");
    }
  }

  private static String spell(Syntax.Constant field) {
    return field.name().text()
        + ": "
        + (field.value() == null || !field.words().isEmpty()
            ? field.words()
            : field.value().text());
  }

  private void declareNamed(StateDef state, List<Syntax.Named> written, Kind kind) {
    for (Syntax.Named each : written) {
      Entry<Syntax.Named> entry = declare(state, each.name(), kind, each);
      entry.symbol.formula = each.value();
      writtenConditions.add(entry);
    }
  }

  private <T> Entry<T> declare(StateDef owner, Node.Scalar written, Kind kind, T rest) {
    String name = written.text();
    Declared symbol = new Declared(kind, owner, name);
    Declared earlier = scope.declare(symbol);
    scope.referAsDeclaration(written, earlier == null ? symbol : earlier);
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
    return new Entry<>(symbol, written, rest);
  }

  /** Checks the params and vars, which cannot depend on the game, once every name is declared. */
  void checkConstants(List<Node.Entry> overrides) {
    Map<Declared, Node.Scalar> given = new HashMap<>();
    for (Node.Entry override : overrides) {
      override(override, given);
    }
    for (Entry<Syntax.Constant> param : writtenParams) {
      param.symbol.formula =
          constant(given.getOrDefault(param.symbol, param.written.value()), param.symbol.owner);
    }
    Map<Declared, ParamDef> checked = new HashMap<>();
    for (Entry<?> param : Dependencies.order(writtenParams, scope)) {
      checkParam(param, checked);
    }
    inFileOrder(writtenParams, checked, params);
    for (Entry<Syntax.Constant> each : writtenVars) {
      checkVar(each, vars);
    }
    for (Entry<List<Entry<Syntax.Constant>>> trigger : writtenTriggers) {
      int first = fields.size();
      for (Entry<Syntax.Constant> field : trigger.written) {
        checkVar(field, fields);
      }
      triggers.add(
          new TriggerDef(
              triggers.size(),
              trigger.symbol.name,
              List.copyOf(fields.subList(first, fields.size())),
              trigger.name.position()));
    }
  }

  private void override(Node.Entry override, Map<Declared, Node.Scalar> given) {
    String name = override.key().text();
    Declared param = scope.find(root, name);
    if (param != null && param.kind == Kind.PARAM) {
      scope.refer(override.key(), 0, name, param);
      given.put(param, Fields.scalar(override, true, scope.problems));
      return;
    }
    Iterable<String> known = scope.named(root, Kind.PARAM);
    scope.problems.add(
        Code.UNKNOWN_NAME,
        override.key().span(),
        Words.quote(root.position().file()) + " has no param " + Words.quote(name) + " to override",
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
    Declared param = entry.symbol;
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
              entry.name.position()));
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
    if (parts > MOST_PARTS_OF_TEXT) {
      scope.problems.add(
          Code.LIMIT,
          text.name.span(),
          "with the names in it written out, this text has more than "
              + MOST_PARTS_OF_TEXT
              + " parts",
          "Let the game choose the text.");
    }
    return parts <= MOST_PARTS_OF_TEXT;
  }

  private void checkVar(Entry<Syntax.Constant> entry, List<VarDef> into) {
    Declared symbol = entry.symbol;
    List<String> words = entry.written.words();
    Node.Scalar source = entry.written.value();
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
          scope.problems.suggest(
              value.text(),
              scope.named(symbol.owner, Kind.PARAM),
              "Start it with a number, true, false or a param, or list its words: [calm, angry]."));
      return;
    }
    VarDef definition =
        new VarDef(
            into.size(), symbol.name, symbol.owner, value, expr, words, entry.name.position());
    symbol.meaning = symbol.kind == Kind.FIELD ? definition.asField() : definition.reference();
    into.add(definition);
  }

  void checkRename(StateDef owner, Syntax.Rename rename) {
    Node.Scalar old = rename.old();
    Node.Scalar now = rename.now();
    Declared target = scope.find(owner, now.text());
    if (old.text().contains(".")
        ? scope.find(owner, old.text()) != null
        : scope.own(owner, old.text()) != null) {
      scope.problems.add(
          Code.DUPLICATE_NAME,
          old.span(),
          Words.quote(old.text()) + " is still declared, so it is not an old name",
          "The old name comes first, as in 'renamed: {hp: health}'. To use an old name afresh, remove this entry.");
    } else if (target == null) {
      scope.problems.add(
          Code.UNKNOWN_NAME,
          now.span(),
          "there is no param, var, trigger, timer, condition or value called "
              + Words.quote(now.text()),
          scope.problems.suggest(
              now.text(),
              scope.named(owner, Kind.values()),
              "Give the name that it has now, or remove this entry."));
    } else {
      scope.refer(now, 0, now.text(), target);
      renamed.put(
          target.kind == Kind.TRIGGER || target.kind == Kind.FIELD
              ? old.text()
              : owner.qualify(old.text()),
          target.name);
    }
  }

  /** Checks conditions, values and timers, once the scope has its catalog. */
  void checkExpressions() {
    Map<Declared, ConditionDef> checked = new HashMap<>();
    for (Entry<?> entry : Dependencies.order(writtenConditions, scope)) {
      checkNamed(entry, checked);
    }
    inFileOrder(writtenConditions, checked, conditions);
    for (Entry<Syntax.Timer> entry : writtenTimers) {
      Declared timer = entry.symbol;
      List<Expr> steps = new ArrayList<>();
      for (Formula step : entry.written.start()) {
        Expr checkedStep = check(step, timer, Place.TICK, ValueType.BOOLEAN);
        if (checkedStep != null) {
          steps.add(checkedStep);
        }
      }
      Expr start = steps.isEmpty() ? null : steps.remove(steps.size() - 1);
      Expr lasts = check(entry.written.lasts(), timer, Place.TICK, ValueType.NUMBER);
      timers.add(
          new TimerDef(
              timers.size(),
              timer.name,
              timer.owner,
              List.copyOf(steps),
              start,
              check(entry.written.within(), timer, Place.CONSTANT, ValueType.NUMBER),
              // An error in 'lasts' leaves a timer of no length, as its uses already hold its
              // index.
              lasts != null ? lasts : new Expr.Literal(Value.of(0), "0"),
              check(entry.written.paused(), timer, Place.TICK, ValueType.BOOLEAN),
              entry.name.position()));
    }
  }

  private void checkNamed(Entry<?> entry, Map<Declared, ConditionDef> checked) {
    Declared named = entry.symbol;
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
          entry.name.span(),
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
              entry.name.position());
      checked.put(named, definition);
      named.meaning = new Expr.ConditionRef(definition);
    }
  }

  /** Returns the params that decide a target or a tag, with those that they are made from. */
  Set<String> pinned() {
    List<ParamDef> usersFirst = new ArrayList<>(scope.pinned.isEmpty() ? List.of() : params);
    if (usersFirst.size() > 1) {
      usersFirst.sort(Comparator.comparingInt(param -> -param.rank()));
    }
    for (ParamDef param : usersFirst) {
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
      T definition = checked.get(item.symbol);
      if (definition != null) {
        into.add(definition);
      }
    }
  }
}
