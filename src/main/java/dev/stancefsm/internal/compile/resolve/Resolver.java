package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.expand.Variants;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.Semantics;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.resolve.ExpressionChecker.Place;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.syntax.Syntax.Formula;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the names of one definition, and builds its model. After an error the model cannot be
 * run, but it can be walked: the action, guard, target or declaration at fault is left out, and
 * every id and index is still right.
 */
public final class Resolver {
  private final Syntax syntax;
  private final Problems problems;
  private final @Nullable Catalog catalog;

  /** Both by state id. */
  private final List<StateDef> states = new ArrayList<>();

  private final List<Syntax.State> written = new ArrayList<>();

  private final List<TransitionDef> transitions = new ArrayList<>();

  /** The ids of states with a transition that had an error. */
  private final BitSet unsound = new BitSet();

  private final StateIndex index;
  private final Scope scope;
  private final List<Reference> references = new ArrayList<>();

  /** By state id, so that all references to a state share one. */
  private final List<Reference.State> symbols = new ArrayList<>();

  /**
   * Prepares to resolve against what a game provides, which is inferred if that is null.
   *
   * @param removed where each state that a base had is deleted, by its name
   */
  public Resolver(
      Syntax syntax, Map<String, Position> removed, @Nullable Catalog catalog, Problems problems) {
    this.syntax = syntax;
    this.problems = problems;
    this.catalog = catalog;
    addState(syntax.root(), null, states, written, problems);
    this.index = new StateIndex(states);
    this.scope = new Scope(states, index, removed, problems, references);
  }

  /** Returns each declaration and use of a name that {@link #resolve} met. */
  public List<Reference> references() {
    return Collections.unmodifiableList(references);
  }

  public Model resolve(Origin origin, Variants variants) {
    for (StateDef state : states) {
      symbols.add(new Reference.State(state));
    }
    Declarations declared = new Declarations(scope);
    if (catalog != null) {
      scope.catalog = catalog;
    }
    for (StateDef state : states) {
      declared.declare(state, written.get(state.id()).declarations());
    }
    DeclarationChecker own = new DeclarationChecker(declared, syntax.formulas(), scope);
    own.checkConstants(syntax.overrides());
    if (catalog == null || catalog.partial()) {
      scope.catalog = Inference.infer(declared, states, written, scope);
      scope.inferred = true;
      scope.each.rewind();
    }
    own.checkExpressions();
    for (StateDef state : states) {
      referToName(state);
      for (Syntax.Rename rename : written.get(state.id()).declarations().renamed()) {
        declared.checkRename(state, rename);
      }
      state.define(behaviour(state, written.get(state.id())));
    }
    StateRules.checkFormerNames(states, index, problems);

    StateRules.checkInstantRings(states, unsound, problems);
    return new Model(
        states.get(0).name(),
        syntax.named(),
        syntax.tickRate(),
        List.copyOf(own.params),
        List.copyOf(own.vars),
        List.copyOf(own.triggers),
        List.copyOf(own.fields),
        List.copyOf(scope.samples.values()),
        List.copyOf(own.timers),
        List.copyOf(own.conditions),
        Collections.unmodifiableMap(declared.renamed),
        own.pinned(),
        scope.gameNames(),
        List.copyOf(states),
        List.copyOf(transitions),
        index,
        variants,
        origin,
        Semantics.CURRENT);
  }

  /** Makes a state and all those inside it, with no behaviour yet. */
  private static StateDef addState(
      Syntax.State syntax,
      @Nullable StateDef parent,
      List<StateDef> states,
      List<Syntax.State> written,
      Problems problems) {
    Node.Scalar name = syntax.name();
    StateDef state =
        new StateDef(states.size(), name.text(), parent, traits(syntax), name.position());
    states.add(state);
    written.add(syntax);
    List<StateDef> children = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Syntax.State child : syntax.children()) {
      children.add(addState(child, state, states, written, problems));
      names.add(child.name().text());
    }
    Node.Scalar initial = syntax.initial();
    int first = initial == null ? 0 : names.indexOf(initial.text());
    if (initial != null && first < 0) {
      problems.add(
          Code.UNKNOWN_STATE,
          initial.span(),
          "'initial' must name a direct child, and " + Words.quote(initial.text()) + " is none",
          problems.suggest(initial.text(), names, "The children are: " + Words.list(names) + "."));
    }
    state.adopt(children, Math.max(first, 0));
    return state;
  }

  private static StateDef.Traits traits(Syntax.State state) {
    History history =
        switch (state.history()) {
          case NONE -> History.NONE;
          case SHALLOW -> History.SHALLOW;
          case DEEP -> History.DEEP;
        };
    return new StateDef.Traits(
        state.layered(),
        history,
        state.instant(),
        state.isFinal(),
        state.tickOnEnter(),
        state.tags(),
        state.formerly(),
        state.description());
  }

  /** Records the key that declares a state, and its parent's {@code initial} if that names it. */
  private void referToName(StateDef state) {
    if (!state.isRoot()) {
      scope.referAsDeclaration(written.get(state.id()).name(), symbols.get(state.id()));
      Node.Scalar initial = written.get(state.parent().id()).initial();
      if (initial != null && initial.text().equals(state.name())) {
        scope.refer(initial, 0, initial.text(), symbols.get(state.id()));
      }
    }
  }

  private StateDef.Behaviour behaviour(StateDef state, Syntax.State syntax) {
    List<Action> enter = ActionChecker.check(syntax.enter(), scope, Place.TICK, state);
    List<Action> exit = ActionChecker.check(syntax.exit(), scope, Place.TICK, state);
    List<Action> tick = ActionChecker.check(syntax.tick(), scope, Place.TICK, state);
    List<Action> frame = ActionChecker.check(syntax.frame(), scope, Place.FRAME, state);
    Expr paused =
        ExpressionChecker.check(syntax.paused(), ValueType.BOOLEAN, scope, Place.TICK, state);
    Expr timeScale =
        ExpressionChecker.check(syntax.timeScale(), ValueType.NUMBER, scope, Place.SCALE, state);
    int first = transitions.size();
    for (Syntax.Transition transition : syntax.transitions()) {
      scope.each.forEach(
          state, transition, each -> transitions.add(transition(state, transition, each)));
    }
    return new StateDef.Behaviour(
        enter,
        exit,
        tick,
        frame,
        paused,
        timeScale,
        List.copyOf(transitions.subList(first, transitions.size())));
  }

  private TransitionDef transition(
      StateDef source, Syntax.Transition syntax, TransitionDef.@Nullable Each each) {
    List<StateDef> targets = new ArrayList<>();
    List<String> names = new ArrayList<>();
    boolean toBack = false;
    for (Node.Scalar reference : syntax.to()) {
      Reference.Declared param = targetParam(source, reference);
      String name = param == null ? reference.text() : valueOf(param, reference);
      if (name == null) {
        continue;
      } else if (name.equals(TransitionDef.PREVIOUS)
          || (name.equals(TransitionDef.BACK) && !scope.targets.exists(source, name))) {
        toBack = scope.targets.allowsBack(source, name, reference.span(), syntax.via() != null);
        if (toBack) {
          names.add(name);
        }
        continue;
      }
      StateDef target =
          param == null || param.formula == null
              ? target(source, name, reference)
              : target(param.owner, name, param.formula.source());
      if (target != null && scope.targets.allowsTarget(source, target, reference)) {
        targets.add(target);
        names.add(
            index.find(source, name) == target
                ? name
                : scope.each.isIt(name) ? scope.each.spell(source, target) : target.path());
      }
    }
    Expr after =
        ExpressionChecker.check(syntax.after(), ValueType.NUMBER, scope, Place.TICK, source);
    Expr when =
        ExpressionChecker.check(syntax.when(), ValueType.BOOLEAN, scope, Place.TICK, source);
    Expr weight =
        ExpressionChecker.check(syntax.weight(), ValueType.NUMBER, scope, Place.TICK, source);
    List<Expr.TriggerRef> on = on(syntax.on(), source);
    boolean lostGuard =
        on.size() < syntax.on().size()
            || (weight == null) != (syntax.weight() == null)
            || (after == null) != (syntax.after() == null)
            || (when == null) != (syntax.when() == null);
    if (!syntax.sound() || lostGuard || (!toBack && targets.size() < syntax.to().size())) {
      unsound.set(source.id());
    }
    List<Action> effects = ActionChecker.check(syntax.actions(), scope, Place.TICK, source);
    GameCall via = syntax.via() == null ? null : switcher(syntax.via(), source);
    return new TransitionDef(
        transitions.size(),
        source,
        List.copyOf(targets),
        List.copyOf(names),
        toBack,
        on,
        weight,
        via,
        after,
        when,
        effects,
        syntax.reenter() || via != null,
        syntax.description(),
        each,
        syntax.position());
  }

  private List<Expr.TriggerRef> on(List<Node.Scalar> names, StateDef source) {
    List<Expr.TriggerRef> triggers = new ArrayList<>();
    for (Node.Scalar name : names) {
      Reference.Declared own = scope.own(scope.root, name.text());
      if (own != null && own.meaning instanceof Expr.TriggerRef trigger) {
        scope.refer(name, 0, name.text(), own);
        triggers.add(trigger);
      } else {
        String otherwise =
            Names.isName(name.text()) && scope.find(source, name.text()) == null
                ? "Declare it under 'triggers', or put a condition after 'when'."
                : "'on' takes a trigger or a list of them. A condition, or a test of a field such as 'hit.damage > 5', goes after 'when'.";
        problems.add(
            Code.UNKNOWN_NAME,
            name.span(),
            "there is no trigger called " + Words.quote(name.text()),
            problems
                .suggest(name.text(), scope.named(source, Reference.Kind.TRIGGER), otherwise)
                .orDeclare(name.text(), "triggers"));
      }
    }
    return List.copyOf(triggers);
  }

  /** Returns the text param that a target names, if it names no state. */
  private Reference.@Nullable Declared targetParam(StateDef source, Node.Scalar reference) {
    String name = reference.text();
    Reference.Declared param =
        name.equals(TransitionDef.PREVIOUS) || scope.state(source, name) != null
            ? null
            : scope.find(source, name);
    boolean text =
        param != null
            && param.kind == Reference.Kind.PARAM
            && (param.meaning == null || param.meaning.type() == ValueType.TEXT);
    return text ? param : null;
  }

  /** Returns the text of a param that stands for a target; null if the param has an error. */
  private @Nullable String valueOf(Reference.Declared param, Node.Scalar reference) {
    scope.refer(reference, 0, reference.text(), param);
    scope.pinned.add(param.name);
    return param.meaning instanceof Expr.ParamRef value ? value.value().text() : null;
  }

  /** Finds a target, and records the reference if a value is just that name, perhaps in quotes. */
  private @Nullable StateDef target(StateDef from, String name, Node.Scalar value) {
    StateDef target = scope.state(from, name, value.span());
    boolean quoted = value.text().equals("'" + name + "'") || value.text().equals('"' + name + '"');
    if (target != null && (quoted || value.text().equals(name))) {
      scope.refer(value, quoted ? 1 : 0, name, symbols.get(target.id()));
    }
    return target;
  }

  private @Nullable GameCall switcher(Formula via, StateDef source) {
    ExpressionChecker checker = new ExpressionChecker(scope, Place.TICK, source, via.source());
    if (via.phrase() instanceof Phrase.Name name) {
      return new NameChecker(checker, name).switcher();
    }
    return checker.refuse(
        Code.BAD_VALUE,
        via.phrase(),
        "'via' takes the name of a switcher",
        "A condition goes after 'when'.");
  }
}
