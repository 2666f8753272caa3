package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import java.util.BitSet;

/** Marks on states, which can be asked whether any sibling of a state has one. */
final class SiblingMarks {
  private final BitSet marked = new BitSet();

  /** By parent's id. */
  private final int[] counts;

  SiblingMarks(Model machine) {
    counts = new int[machine.states().size()];
  }

  void mark(StateDef state) {
    if (!marked.get(state.id())) {
      marked.set(state.id());
      counts[state.parent().id()]++;
    }
  }

  boolean anyBeside(StateDef state) {
    return !state.isRoot() && counts[state.parent().id()] > (marked.get(state.id()) ? 1 : 0);
  }
}
