package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Operand;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lowers the tests by which an active final state keeps outer transitions from ending it. */
final class FinalStates {
  private final ProgramBuilder program;

  /** By parent, the ids of its final children. */
  private final Map<StateDef, BitSet> finals = new HashMap<>();

  FinalStates(ProgramBuilder program) {
    this.program = program;
    for (StateDef state : program.machine.states()) {
      if (state.traits().isFinal() && !state.isRoot() && program.isCurrent()) {
        if (!finals.containsKey(state.parent())) {
          finals.put(state.parent(), new BitSet());
        }
        finalsIn(state.parent()).set(state.id());
      }
    }
  }

  private BitSet finalsIn(StateDef parent) {
    return Objects.requireNonNull(finals.get(parent));
  }

  /** Returns the states, at or inside a transition's own, that hold a target and a final child. */
  private List<StateDef> guardians(StateDef source, StateDef target) {
    List<StateDef> parents = new ArrayList<>();
    for (StateDef inner = target; source.encloses(inner); inner = inner.parent()) {
      if (finals.containsKey(inner.parent())) {
        parents.add(inner.parent());
      }
    }
    return parents;
  }

  /** Returns tests of which one holds if a final state that is in the way of a target is active. */
  List<Operand> inTheWayOf(StateDef source, StateDef target) {
    List<Operand> tests = new ArrayList<>();
    for (StateDef parent : guardians(source, target)) {
      tests.add(program.isAnyActive(finalsIn(parent)));
    }
    return tests;
  }

  /** Returns tests of which one holds if a transition is not to be tried. */
  List<Operand> passingOver(TransitionDef transition) {
    List<StateDef> targets = transition.targets();
    List<Operand> tests = new ArrayList<>();
    for (StateDef parent :
        targets.isEmpty() ? targets : guardians(transition.source(), targets.get(0))) {
      boolean allInside = true;
      for (StateDef target : targets) {
        allInside &= parent.encloses(target);
      }
      StateDef only = targets.size() == 1 ? targets.get(0) : parent;
      Operand ended = program.isAnyActive(finalsIn(parent));
      if (!finalsIn(parent).get(only.id())) {
        if (allInside) {
          tests.add(ended);
        }
      } else if (finalsIn(parent).cardinality() > 1) {
        tests.add(ProgramBuilder.all(List.of(ended, new Operand.Not(program.isActive(only)))));
      }
    }
    return tests;
  }

  /** Returns the final state inside its own that is a transition's one target, or else null. */
  @Nullable StateDef aimedAt(TransitionDef transition) {
    StateDef only = transition.targets().size() == 1 ? transition.targets().get(0) : null;
    return only != null
            && only.traits().isFinal()
            && transition.source().encloses(only)
            && program.isCurrent()
        ? only
        : null;
  }
}
