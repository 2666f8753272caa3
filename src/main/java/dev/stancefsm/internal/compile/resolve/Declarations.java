package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts the names that a machine's states declare in its scope, and keeps what was written for each.
 */
final class Declarations {
  /** One declaration, with what was written for it. */
  record Entry<T>(Declared symbol, Node.Scalar name, T written) {}

  /** The fields that one state gives to a trigger, whose name it writes at {@code trigger}. */
  record FieldList(Node.Scalar trigger, List<Entry<Syntax.Constant>> fields) {}

  final List<Entry<Syntax.Constant>> params = new ArrayList<>();
  final List<Entry<Syntax.Constant>> vars = new ArrayList<>();
  final List<Entry<List<FieldList>>> triggers = new ArrayList<>();
  final List<Entry<Syntax.Timer>> timers = new ArrayList<>();
  final List<Entry<Syntax.Named>> conditions = new ArrayList<>();
  final Map<String, String> renamed = new LinkedHashMap<>();

  private final Scope scope;

  /** What {@code renamed} says, by each old name, before it is checked. */
  private final Map<String, String> formerNames = new HashMap<>();

  Declarations(Scope scope) {
    this.scope = scope;
  }

  /** Declares one state's names. Parents come before their children. */
  void declare(StateDef state, Syntax.Declarations written) {
    for (Syntax.Constant param : written.params()) {
      params.add(declare(state, param.name(), Kind.PARAM, param));
    }
    for (Syntax.Constant each : written.vars()) {
      vars.add(declare(state, each.name(), Kind.VAR, each));
    }
    Set<String> listed = new HashSet<>();
    for (Syntax.Trigger trigger : written.triggers()) {
      declareTrigger(state, trigger, listed.add(trigger.name().text()));
    }
    for (Syntax.Timer timer : written.timers()) {
      Entry<Syntax.Timer> entry = declare(state, timer.name(), Kind.TIMER, timer);
      entry.symbol.meaning = new Expr.TimerRef(timers.size(), entry.symbol.name);
      timers.add(entry);
    }
    declareNamed(state, written.conditions(), Kind.CONDITION);
    declareNamed(state, written.values(), Kind.VALUE);
    for (Syntax.Rename rename : written.renamed()) {
      Declared now = scope.find(state, rename.now().text());
      formerNames.put(
          state.qualify(rename.old().text()), now != null ? now.name : rename.now().text());
    }
  }

  /** Returns what a game means by a name, which it may still use after a rename; or else null. */
  @Nullable Declared findForGame(String name) {
    Declared found = scope.find(scope.root, name);
    int dot = name.lastIndexOf('.');
    StateDef owner = dot < 0 ? null : scope.index.find(scope.root, name.substring(0, dot));
    String now = formerNames.get(owner == null ? name : owner.qualify(name.substring(dot + 1)));
    return found != null || now == null ? found : scope.find(scope.root, now);
  }

  /**
   * Triggers are the machine's, so several states may each declare one, if they agree on its
   * fields.
   */
  private void declareTrigger(StateDef state, Syntax.Trigger written, boolean firstInItsList) {
    Node.Scalar name = written.name();
    Declared trigger = scope.own(scope.root, name.text());
    if (trigger == null) {
      Entry<List<FieldList>> entry = declare(scope.root, name, Kind.TRIGGER, new ArrayList<>());
      trigger = entry.symbol;
      trigger.meaning = new Expr.TriggerRef(triggers.size(), name.text());
      triggers.add(entry);
    } else if (trigger.kind == Kind.TRIGGER && firstInItsList) {
      scope.referAsDeclaration(name, trigger);
    } else {
      declare(scope.root, name, Kind.TRIGGER, written);
      return;
    }
    if (trigger.meaning instanceof Expr.TriggerRef reference && !written.fields().isEmpty()) {
      triggers.get(reference.index()).written.add(declareFields(state, trigger, written));
    }
  }

  /** The first list makes the fields. A later one has symbols only so that it can be compared. */
  private FieldList declareFields(StateDef state, Declared trigger, Syntax.Trigger written) {
    boolean first = trigger.fields.isEmpty();
    List<Entry<Syntax.Constant>> fields = new ArrayList<>();
    for (Syntax.Constant field : written.fields()) {
      String name = field.name().text();
      if (!Names.isName(name)) {
        scope.problems.add(
            Code.BAD_NAME,
            field.name().span(),
            "a field cannot be called " + Words.quote(name),
            Names.RULE);
        continue;
      }
      Declared symbol =
          first
              ? Scope.addField(trigger, state, name)
              : new Declared(Kind.FIELD, state, trigger.name + "." + name);
      scope.referAsDeclaration(field.name(), trigger.fields.getOrDefault(name, symbol));
      fields.add(new Entry<>(symbol, field.name(), field));
    }
    return new FieldList(written.name(), fields);
  }

  private void declareNamed(StateDef state, List<Syntax.Named> written, Kind kind) {
    for (Syntax.Named each : written) {
      Entry<Syntax.Named> entry = declare(state, each.name(), kind, each);
      entry.symbol.formula = each.value();
      conditions.add(entry);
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
          kind == Kind.TRIGGER && name.contains("(")
              ? "Fields are declared with their defaults, as in 'hit: {damage: 0}'."
              : Names.RULE + (name.contains(",") ? " A list goes in brackets: [a, b]." : ""));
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
}
