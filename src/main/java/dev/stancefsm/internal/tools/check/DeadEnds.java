package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;
import java.util.BitSet;

/** Warns of states that nothing leads out of. A dead transition counts, having its own warning. */
final class DeadEnds {
  /** The states that can be left, with all inside them. */
  private final BitSet left = new BitSet();

  /**
   * A state is marked if entering it leaves its siblings, or leaving it takes its fellow layers
   * along.
   */
  private final SiblingMarks displacing;

  private DeadEnds(Model machine) {
    displacing = new SiblingMarks(machine);
  }

  static void report(Model machine, Reach reach, Problems problems) {
    DeadEnds ends = new DeadEnds(machine);
    machine.transitions().forEach(ends::note);
    // The states that have an alternative within their layer. An only state is no dead end.
    BitSet chosen = new BitSet();
    for (StateDef state : machine.states().subList(1, machine.states().size())) {
      StateDef parent = state.parent();
      if (ends.left.get(parent.id()) || ends.displacing.anyBeside(state)) {
        ends.left.set(state.id());
      }
      if (!state.isLayer() && (parent.children().size() > 1 || chosen.get(parent.id()))) {
        chosen.set(state.id());
      }
      if (state.isLeaf()
          && !state.traits().isFinal()
          && chosen.get(state.id())
          && !ends.left.get(state.id())
          && reach.contains(state)) {
        problems.add(
            Code.DEAD_END,
            state.position(),
            "state " + WarningText.of(state) + " is a dead end: no transition leads out of it",
            "Give it a way out, or 'final: true' if it is an end on purpose.");
      }
    }
  }

  private void note(TransitionDef transition) {
    StateDef source = transition.source();
    if (transition.toBack()) {
      left.set(source.id());
    }
    for (StateDef target : transition.targets()) {
      if (source.encloses(target)) {
        for (StateDef part = target; source.encloses(part); part = part.parent()) {
          if (!part.isLayer()) {
            displacing.mark(part);
          }
        }
        if (transition.reenter() && !target.isLeaf()) {
          left.set(target.id());
        }
      } else if (source != target || !source.isLeaf()) {
        left.set(source.id());
        for (StateDef part = source; !part.encloses(target); part = part.parent()) {
          if (part.isLayer()) {
            displacing.mark(part);
          }
        }
      }
    }
  }
}
