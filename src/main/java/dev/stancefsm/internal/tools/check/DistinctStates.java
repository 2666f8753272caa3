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

/**
 * The states that must not be merged with a look-alike, because which of the two is active shows in
 * the machine's behaviour: through {@code in()}, history, {@code back} or a switcher.
 */
final class DistinctStates {
  /** Those that are like no other state. With each, the states around it. */
  final BitSet unique = new BitSet();

  /** Those that are like none of their siblings, but may match a namesake in a twin parent. */
  final BitSet amongSiblings = new BitSet();

  /** Those that an expression names, or that declare names. With each, the states around it. */
  final BitSet named = new BitSet();

  DistinctStates(Model machine, Reach reach, Function<StateDef, List<TransitionDef>> transitions) {
    Consumer<Expr> visitor =
        part -> {
          if (part instanceof Expr.In in) {
            markUpwards(in.state(), named);
          }
        };
    Walk.inDeclarations(machine, visitor);
    machine.params().forEach(each -> markUpwards(each.owner(), named));
    machine.vars().forEach(each -> markUpwards(each.owner(), named));
    machine.timers().forEach(each -> markUpwards(each.owner(), named));
    machine.conditions().forEach(each -> markUpwards(each.owner(), named));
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
        if (own.stream().anyMatch(TransitionDef::toBack)) {
          goingBack.set(state.parent().id());
        }
        // Two states with history remember separately, and one could not.
        if (state.traits().history() != History.NONE && !state.isLeaf()) {
          markUpwards(state, unique);
        }
      }
    }
    unique.or(named);
    for (StateDef state : machine.states().subList(1, machine.states().size())) {
      // 'back' sees through an instant state to what that one remembers. And if an inner state
      // shares a top-level one's name, a redirected transition might have no way to spell its
      // target.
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
    if (transition.toBack()) {
      amongSiblings.set(transition.source().id());
    }
    for (StateDef target : transition.targets()) {
      // A switcher answers with the target's name.
      if (transition.via() != null) {
        markUpwards(target, unique);
      }
      // It matters which of the states on the way down are already active.
      StateDef ancestor = transition.commonAncestor(target);
      for (StateDef part = target.parent(); ancestor.encloses(part); part = part.parent()) {
        amongSiblings.set(part.id());
      }
      if (TransitionFacts.targetKeptIfActive(transition) != null) {
        amongSiblings.set(target.id());
      }
    }
  }

  /** A state settles once a tick, so two that could both settle in one tick cannot become one. */
  private static boolean canSettleInCompany(StateDef instant) {
    for (TransitionDef transition : instant.transitions()) {
      if (transition.toBack()
          || transition.targets().stream().anyMatch(to -> !to.isLeaf() || to.traits().instant())) {
        return true;
      }
    }
    return Walk.downTo(instant).stream().anyMatch(StateDef::isLayered);
  }

  private static void markUpwards(StateDef state, BitSet marks) {
    for (StateDef part = state; !part.isRoot() && !marks.get(part.id()); part = part.parent()) {
      marks.set(part.id());
    }
  }
}
