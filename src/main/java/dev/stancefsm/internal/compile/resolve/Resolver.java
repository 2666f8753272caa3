package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.syntax.Formula;
import dev.stancefsm.internal.compile.syntax.MachineSyntax;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.StateSyntax;
import dev.stancefsm.internal.compile.syntax.TransitionSyntax;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the model of one definition. What it builds is of use only if it reported no error. */
final class Resolver {
  private final MachineSyntax syntax;
  private final Problems problems;
  private final @Nullable Catalog catalog;

  /** Both by state id. */
  private final List<StateDef> states = new ArrayList<>();

  private final List<StateSyntax> written = new ArrayList<>();

  private final List<TransitionDef> transitions = new ArrayList<>();

  /** The ids of states with a transition that had an error. */
  private final BitSet unsound = new BitSet();

  private final StateIndex index;
  private final Scope scope;
  private final ActionChecker actions;

  Resolver(MachineSyntax syntax, @Nullable Catalog catalog, Problems problems) {
    this.syntax = syntax;
    this.problems = problems;
    this.catalog = catalog;
    grow(syntax.root(), null, states, written, problems);
    this.index = new StateIndex(states);
    this.scope = new Scope(states, index, problems);
    this.actions = new ActionChecker(scope);
  }

  Model resolve(Origin origin) {
    Declarations own = new Declarations(syntax, scope, states.get(0));
    if (catalog != null) {
      scope.catalog = catalog;
    }
    own.declare();
    if (catalog == null || catalog.partial()) {
      scope.catalog = Inference.infer(syntax, written, scope);
      scope.inferred = true;
    }
    own.define();
    for (StateDef state : states) {
      state.define(behaviour(state, written.get(state.id())));
    }
    FormerNames.check(states, index, problems);
    InstantRings.check(states, unsound, problems);
    return new Model(
        syntax.root().name(),
        syntax.name() != null,
        syntax.tickRate(),
        List.copyOf(own.params),
        List.copyOf(own.vars),
        List.copyOf(own.triggers),
        List.copyOf(own.timers),
        List.copyOf(own.conditions),
        scope.used(),
        List.copyOf(states),
        List.copyOf(transitions),
        index,
        origin);
  }

  private static StateDef grow(
      StateSyntax syntax,
      @Nullable StateDef parent,
      List<StateDef> states,
      List<StateSyntax> written,
      Problems problems) {
    StateDef state =
        new StateDef(states.size(), syntax.name(), parent, syntax.traits(), syntax.position());
    states.add(state);
    written.add(syntax);
    List<StateDef> children = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (StateSyntax child : syntax.children()) {
      children.add(grow(child, state, states, written, problems));
      names.add(child.name());
    }
    Node.Scalar initial = syntax.initial();
    int first = initial == null ? 0 : names.indexOf(initial.text());
    if (initial != null && first < 0) {
      problems.add(
          Code.UNKNOWN_STATE,
          initial.position(),
          "'initial' must name a direct child, and " + Words.quote(initial.text()) + " is none",
          problems.suggest(initial.text(), names, "The children are: " + Words.list(names) + "."));
    }
    state.adopt(children, Math.max(first, 0));
    return state;
  }

  private StateDef.Behaviour behaviour(StateDef state, StateSyntax syntax) {
    List<Action> enter = actions.check(syntax.enter(), state, Place.TICK);
    List<Action> exit = actions.check(syntax.exit(), state, Place.TICK);
    List<Action> tick = actions.check(syntax.tick(), state, Place.TICK);
    List<Action> frame = actions.check(syntax.frame(), state, Place.FRAME);
    int first = transitions.size();
    for (TransitionSyntax transition : syntax.transitions()) {
      transitions.add(transition(state, transition));
    }
    return new StateDef.Behaviour(
        enter, exit, tick, frame, List.copyOf(transitions.subList(first, transitions.size())));
  }

  private TransitionDef transition(StateDef source, TransitionSyntax syntax) {
    List<StateDef> targets = new ArrayList<>();
    List<String> names = new ArrayList<>();
    boolean toPrevious = false;
    for (Node.Scalar reference : syntax.to()) {
      names.add(reference.text());
      if (reference.text().equals(Targets.PREVIOUS)) {
        toPrevious =
            scope.targets.allowsPrevious(source, reference.position(), syntax.via() != null);
      } else {
        StateDef target = scope.targets.target(source, reference);
        if (target != null) {
          targets.add(target);
        }
      }
    }
    Expr after = check(syntax.after(), source, ValueType.NUMBER);
    Expr when = check(syntax.when(), source, ValueType.BOOLEAN);
    boolean lostGuard =
        (after == null) != (syntax.after() == null) || (when == null) != (syntax.when() == null);
    if (!syntax.sound() || lostGuard || (!toPrevious && targets.size() < names.size())) {
      unsound.set(source.id());
    }
    List<Action> effects = actions.check(syntax.actions(), source, Place.TICK);
    GameCall via = syntax.via() == null ? null : switcher(syntax.via(), source);
    return new TransitionDef(
        transitions.size(),
        source,
        List.copyOf(targets),
        List.copyOf(names),
        toPrevious,
        via,
        after,
        when,
        effects,
        syntax.reenter() || via != null,
        syntax.description(),
        syntax.position());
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

  private @Nullable Expr check(@Nullable Formula formula, StateDef state, ValueType type) {
    return formula == null
        ? null
        : new ExpressionChecker(scope, Place.TICK, state, formula.source())
            .whole(formula.phrase(), type);
  }
}
