package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.model.StateDef;
import java.util.ArrayList;
import java.util.List;

/** Questions about which states of a machine are active. Only {@link #list} allocates. */
public final class ActiveStates {
  private ActiveStates() {}

  /** Returns the active states in file order, the root first; none before the machine starts. */
  public static List<StateDef> list(Instance machine) {
    List<StateDef> states = new ArrayList<>();
    collect(machine, machine.model().root(), states);
    return states;
  }

  private static void collect(Instance machine, StateDef state, List<StateDef> states) {
    if (machine.isActive(state)) {
      states.add(state);
      for (int i = 0; i < branches(state); i++) {
        collect(machine, branch(machine, state, i), states);
      }
    }
  }

  /** Returns whether an active state, in or below a state, has a tag. */
  public static boolean anyTagged(Instance machine, StateDef state, String tag) {
    if (!machine.isActive(state)) {
      return false;
    }
    boolean found = state.traits().tags().contains(tag);
    for (int i = 0; !found && i < branches(state); i++) {
      found = anyTagged(machine, branch(machine, state, i), tag);
    }
    return found;
  }

  /** Returns whether a state is active and all the active leaves in it are final. */
  public static boolean isFinished(Instance machine, StateDef state) {
    boolean finished = machine.isActive(state) && (!state.isLeaf() || state.traits().isFinal());
    for (int i = 0; finished && i < branches(state); i++) {
      finished = isFinished(machine, branch(machine, state, i));
    }
    return finished;
  }

  /** Goes down from an active state as far as there is one active child. */
  public static StateDef innermost(Instance machine, StateDef from) {
    StateDef child = machine.executable().layout().states().activeChild(machine.slots(), from);
    return child == null ? from : innermost(machine, child);
  }

  private static int branches(StateDef state) {
    return state.isExclusive() ? 1 : state.children().size();
  }

  /** In the middle of a transition a state may have no active child; an inactive one stands in. */
  private static StateDef branch(Instance machine, StateDef state, int index) {
    StateDef child = machine.executable().layout().states().activeChild(machine.slots(), state);
    return child != null ? child : state.children().get(index);
  }
}
