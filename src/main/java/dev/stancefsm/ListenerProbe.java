package dev.stancefsm;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;

/** Passes what a machine does on to a game's listener. Equal to another for the same listener. */
record ListenerProbe<C>(StateMachine<C> machine, Listener<? super C> listener) implements Probe {
  @Override
  public void entered(Instance instance, StateDef state) {
    if (!state.isRoot()) {
      listener.onEnter(machine, handles().of(state));
    }
  }

  @Override
  public void exited(Instance instance, StateDef state) {
    listener.onExit(machine, handles().of(state));
  }

  @Override
  public void taking(Instance instance, TransitionDef transition, StateDef from, StateDef to) {
    Handles handles = handles();
    listener.onTransition(machine, handles.of(transition), handles.of(from), handles.of(to));
  }

  private Handles handles() {
    return machine.definition().handles();
  }
}
