package dev.stancefsm;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.run.Executable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A handle for every state and transition, so that telling a listener allocates nothing. */
final class Handles {
  private final List<State> states = new ArrayList<>();
  private final List<Transition> transitions = new ArrayList<>();

  Handles(Executable executable) {
    for (StateDef state : executable.model().states()) {
      if (!state.isRoot()) {
        states.add(new State(executable, state));
      }
    }
    for (TransitionDef transition : executable.model().transitions()) {
      transitions.add(new Transition(transition));
    }
  }

  List<State> states() {
    return Collections.unmodifiableList(states);
  }

  /** The root has no handle. */
  State of(StateDef state) {
    return states.get(state.id() - 1);
  }

  Transition of(TransitionDef transition) {
    return transitions.get(transition.id());
  }
}
