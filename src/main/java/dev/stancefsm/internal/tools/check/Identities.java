package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** The states whose identity shows in a machine's behaviour, however alike they look. */
final class Identities {
  /** Those that are like no other state. With each, the states around it. */
  final BitSet unique = new BitSet();

  /** Those that are like none of their siblings, but may match a namesake in a twin parent. */
  final BitSet amongSiblings = new BitSet();

  /** Those that an expression names. With each, the states around it. */
  final BitSet named = new BitSet();

  Identities(Model machine, Reach reach, Function<StateDef, List<TransitionDef>> transitions) {
    Consumer<Expr> visitor =
        part -> {
          if (part instanceof Expr.In in) {
            markUpwards(in.state(), named);
          }
        };
    Walk.inDeclarations(machine, visitor);
    BitSet goingBack = new BitSet();
    Set<String> innerNames = new HashSet<>();
    for (StateDef state : machine.states()) {
      if (!state.isRoot() && !state.parent().isRoot()) {
        innerNames.add(state.name());
      }
      if (reach.contains(state)) {
        List<TransitionDef> own = transitions.apply(state);
        Walk.in(state, own, visitor);
        own.forEach(this::note);
        if (own.stream().anyMatch(TransitionDef::toPrevious)) {
          goingBack.set(state.parent().id());
        }
        // Each has a memory of its own.
        if (state.traits().history() != History.NONE && !state.isLeaf()) {
          markUpwards(state, unique);
        }
      }
    }
    unique.or(named);
    for (StateDef state : machine.states().subList(1, machine.states().size())) {
      // An instant state passes on what it remembers. A name at the top can be hidden further in.
      if ((state.traits().instant() && goingBack.get(state.parent().id()))
          || (state.parent().isRoot() && innerNames.contains(state.name()))) {
        amongSiblings.set(state.id());
      }
      if (state.traits().instant() && canSettleInCompany(state)) {
        markUpwards(state, unique);
      }
    }
  }

  private void note(TransitionDef transition) {
    StateDef source = transition.source();
    if (transition.toPrevious()) {
      amongSiblings.set(source.id());
    }
    for (StateDef target : transition.targets()) {
      // The game picks by name.
      if (transition.via() != null) {
        markUpwards(target, unique);
      }
      // It matters which of the states on the way down are already active.
      StateDef pivot = Family.pivot(source, target);
      for (StateDef part = target.parent(); pivot.encloses(part); part = part.parent()) {
        amongSiblings.set(part.id());
      }
      if (Family.resting(transition) != null) {
        amongSiblings.set(target.id());
      }
    }
  }

  /** A state settles once a tick, so two that could both settle in one tick cannot become one. */
  private static boolean canSettleInCompany(StateDef instant) {
    for (TransitionDef transition : instant.transitions()) {
      if (transition.toPrevious()
          || transition.targets().stream().anyMatch(to -> !to.isLeaf() || to.traits().instant())) {
        return true;
      }
    }
    return Family.chain(instant).stream().anyMatch(StateDef::isLayered);
  }

  private static void markUpwards(StateDef state, BitSet marks) {
    for (StateDef part = state; !part.isRoot() && !marks.get(part.id()); part = part.parent()) {
      marks.set(part.id());
    }
  }
}
