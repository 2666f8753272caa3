package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.model.StateDef;
import java.util.ArrayList;
import java.util.List;

/** Questions about which states of a machine are active. Only {@link #list} allocates. */
public final class ActiveStates {
  private ActiveStates() {}

  public static boolean isActive(MachineCore machine, StateDef state) {
    return machine.phase() == StateCopy.Phase.STARTED
        && machine.layout().states().isActive(machine.slots, state);
  }

  /** Returns the age of a state in ticks; 0 if it is inactive. */
  public static double age(MachineCore machine, StateDef state) {
    return isActive(machine, state) ? machine.layout().states().age(state).ticks(machine.slots) : 0;
  }

  /** Returns the active states in file order, the root first; none before the machine starts. */
  public static List<StateDef> list(MachineCore machine) {
    List<StateDef> states = new ArrayList<>();
    collect(machine, machine.wiring.model().root(), states);
    return states;
  }

  private static void collect(MachineCore machine, StateDef state, List<StateDef> states) {
    if (isActive(machine, state)) {
      states.add(state);
      for (int i = 0; i < branches(state); i++) {
        collect(machine, branch(machine, state, i), states);
      }
    }
  }

  /** Returns whether an active state, in or below a state, has a tag. */
  public static boolean anyTagged(MachineCore machine, StateDef state, String tag) {
    if (!isActive(machine, state)) {
      return false;
    }
    boolean found = state.traits().tags().contains(tag);
    for (int i = 0; !found && i < branches(state); i++) {
      found = anyTagged(machine, branch(machine, state, i), tag);
    }
    return found;
  }

  /** Returns whether a state is active and all the active leaves in it are final. */
  public static boolean isFinished(MachineCore machine, StateDef state) {
    boolean finished = isActive(machine, state) && (!state.isLeaf() || state.traits().isFinal());
    for (int i = 0; finished && i < branches(state); i++) {
      finished = isFinished(machine, branch(machine, state, i));
    }
    return finished;
  }

  /** Goes down from an active state as far as there is one active child. */
  public static StateDef innermost(MachineCore machine, StateDef from) {
    StateDef child = machine.layout().states().activeChild(machine.slots(), from);
    return child == null ? from : innermost(machine, child);
  }

  private static int branches(StateDef state) {
    return state.isExclusive() ? 1 : state.children().size();
  }

  /** In the middle of a transition a state may have no active child; an inactive one stands in. */
  private static StateDef branch(MachineCore machine, StateDef state, int index) {
    StateDef child = machine.layout().states().activeChild(machine.slots(), state);
    return child != null ? child : state.children().get(index);
  }
}
