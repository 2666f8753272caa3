package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proves transitions dead: never taken, whatever the game answers. One is dead if its own guard
 * cannot hold, or cannot hold unless one that is tried earlier does. The search follows the order
 * of a tick down from the root, keeping the transitions that were tried on the way.
 *
 * <p>A transition <em>rests</em> when it holds but its target is already active. It then does
 * nothing, but ends its state's search, so the transitions after it are not tried and the children
 * still are.
 */
public final class DeadTransitions {
  /** Past this many that can rest in one state, its later ones are not held against inner ones. */
  private static final int MOST_RESTING = 32;

  /**
   * Why a transition is never taken.
   *
   * @param shadowed false if its own guard never holds
   * @param by the transition that always comes first, if one alone does
   * @param byAlways whether that one has no condition
   */
  record Cause(boolean shadowed, @Nullable TransitionDef by, boolean byAlways) {}

  private final Quantities quantities;
  private final Solver solver;
  private final EarlierTransitions tried = new EarlierTransitions();
  private final Map<Integer, Cause> causes = new HashMap<>();

  /** The layers into which a transition from above leads. The others are stepped after it. */
  private final SiblingMarks entered;

  /** By state id: what the actions in it and inside it can change. */
  private final int[] effects;

  DeadTransitions(Model machine, Quantities.Params params) {
    quantities = new Quantities(machine, params);
    solver = new Solver(machine);
    entered = new SiblingMarks(machine);
    effects = new int[machine.states().size()];
    for (int id = effects.length - 1; id > 0; id--) {
      StateDef state = machine.states().get(id);
      for (Action action : Walk.actions(state)) {
        effects[id] |= ActionFacts.of(action).effects();
      }
      effects[state.parent().id()] |= effects[id];
    }
    for (TransitionDef transition : machine.transitions()) {
      for (StateDef target : transition.targets()) {
        for (StateDef part = target; transition.source().encloses(part); part = part.parent()) {
          if (part.isLayer()) {
            entered.mark(part);
          }
        }
      }
    }
    visit(machine.root(), TickPoint.startOfTick(quantities), 0);
  }

  /** Finds those that are dead whatever values the params are given. */
  public static DeadTransitions forAnyParams(Model machine) {
    return new DeadTransitions(machine, Quantities.Params.OPEN);
  }

  /** Returns whether removing a transition would change nothing, not even a later random number. */
  public boolean canDrop(TransitionDef transition) {
    return contains(transition) && !ExprFacts.leavesATrace(transition);
  }

  boolean contains(TransitionDef transition) {
    return causes.containsKey(transition.id());
  }

  @Nullable Cause cause(TransitionDef transition) {
    return causes.get(transition.id());
  }

  /**
   * Judges the transitions of a state and of all inside it.
   *
   * @param outerFloor how many of the earliest tried transitions say nothing about this state
   */
  private void visit(StateDef state, TickPoint outer, int outerFloor) {
    int size = tried.size();
    // An instant state's transitions are also tried on entry, with no outer one before them.
    boolean afresh = state.traits().instant() || entered.anyBeside(state);
    TickPoint point = afresh ? TickPoint.startOfTick(quantities) : outer.copy();
    int floor = afresh ? size : outerFloor;
    search(state, point, floor);
    point.pass(state.behaviour().tick());
    if (state.isLayered()) {
      for (StateDef layer : state.children()) {
        visit(layer, point, floor);
        point.change(effects[layer.id()]);
        point.skipReadings();
      }
    } else if (state.isExclusive()) {
      // While a child is stepped, it is known to be the active one.
      Quantity choice = quantities.choice(state, false);
      for (StateDef child : state.children()) {
        choice.low = Quantities.place(child);
        choice.high = choice.low;
        visit(child, point, floor);
      }
      choice.low = 0;
      choice.high = state.children().size() - 1L;
    }
    tried.popTo(size);
  }

  private void search(StateDef state, TickPoint point, int floor) {
    // When each of the transitions so far rests.
    List<Constraint> rests = new ArrayList<>();
    // The children can be reached from the first that rests, with only the sensors run by then.
    Set<String> sensedByAll = null;
    for (TransitionDef transition : state.transitions()) {
      Constraint holds =
          new Meaning(quantities, point, state, state, Meaning.NONE).guard(transition);
      judge(transition, holds, floor);
      if (!transition.hasTarget()) {
        point.pass(transition.actions());
        continue;
      }
      StateDef resting = transition.restingTarget();
      if (resting != null) {
        rests.add(quantities.active(resting, state).and(holds));
        sensedByAll = sensedByAll == null ? point.sensed : sensedByAll;
      }
      if (!contains(transition)) {
        Constraint rested =
            rests.size() > MOST_RESTING ? Constraint.of(true) : Constraint.join(false, rests);
        tried.push(transition, holds, holds.not().or(rested));
      }
    }
    point.sensed = sensedByAll == null ? point.sensed : sensedByAll;
  }

  private void judge(TransitionDef transition, Constraint holds, int floor) {
    if (solver.refutes(List.of(holds))) {
      causes.put(transition.id(), new Cause(false, null, false));
      return;
    }
    List<Constraint> all = new ArrayList<>(List.of(holds));
    for (EarlierTransitions.Tried earlier : tried.bearingOn(holds, floor)) {
      Constraint passed = earlier.seenFrom(transition.source());
      if (solver.refutes(List.of(holds, passed))) {
        causes.put(
            transition.id(), new Cause(true, earlier.transition(), earlier.holds().is(true)));
        return;
      }
      all.add(passed);
    }
    if (all.size() > 2 && solver.refutes(all)) {
      causes.put(transition.id(), new Cause(true, null, false));
    }
  }
}
