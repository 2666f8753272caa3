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

/** Proves transitions dead, by following the order of a tick down from the root. */
public final class DeadTransitions {
  /** Past this many in one state that can end its search, its later ones shadow no inner ones. */
  private static final int MOST_RESTING = 32;

  /**
   * Why a transition is never taken.
   *
   * @param shadowed false if its own guard never holds
   * @param by the transition that always comes first, if one alone does
   * @param byAlways whether that one has no condition
   */
  record Cause(boolean shadowed, @Nullable TransitionDef by, boolean byAlways) {}

  private final Unknowns unknowns;
  private final Solver solver;
  private final Precedence tried = new Precedence();
  private final Map<Integer, Cause> causes = new HashMap<>();

  /** The layers into which a transition from above leads. The others are stepped after it. */
  private final Siblings entered;

  /** By state id: what the actions in it and inside it can change. */
  private final int[] effects;

  DeadTransitions(Model machine, Unknowns.Params params) {
    unknowns = new Unknowns(machine, params);
    solver = new Solver(machine);
    entered = new Siblings(machine);
    effects = new int[machine.states().size()];
    for (int id = effects.length - 1; id > 0; id--) {
      StateDef state = machine.states().get(id);
      for (Action action : Walk.actions(state)) {
        effects[id] |= Moment.effects(action);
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
    visit(machine.root(), Moment.startOfTick(unknowns), 0);
  }

  /** Finds those that are dead whatever values the params are given. */
  public static DeadTransitions forAnyParams(Model machine) {
    return new DeadTransitions(machine, Unknowns.Params.OPEN);
  }

  public boolean contains(TransitionDef transition) {
    return causes.containsKey(transition.id());
  }

  @Nullable Cause cause(TransitionDef transition) {
    return causes.get(transition.id());
  }

  /**
   * Transitions below the place {@code outerFloor} among those tried say nothing about this state.
   */
  private void visit(StateDef state, Moment outer, int outerFloor) {
    int size = tried.size();
    // An instant state's transitions are also tried on entry, with no outer one before them.
    boolean afresh = state.traits().instant() || entered.anyBeside(state);
    Moment moment = afresh ? Moment.startOfTick(unknowns) : outer.copy();
    int floor = afresh ? size : outerFloor;
    search(state, moment, floor);
    moment.pass(state.behaviour().tick());
    if (state.isLayered()) {
      for (StateDef layer : state.children()) {
        visit(layer, moment, floor);
        moment.change(effects[layer.id()]);
        moment.skipReadings();
      }
    } else if (state.isExclusive()) {
      Unknown choice = unknowns.choice(state, false);
      for (StateDef child : state.children()) {
        choice.low = unknowns.place(child);
        choice.high = choice.low;
        visit(child, moment, floor);
      }
      choice.low = 0;
      choice.high = state.children().size() - 1L;
    }
    tried.popTo(size);
  }

  private void search(StateDef state, Moment moment, int floor) {
    // The ways in which the search can end with nothing done, so that the children are stepped.
    List<Claim> rests = new ArrayList<>();
    Set<String> sensedByAll = null;
    for (TransitionDef transition : state.transitions()) {
      Claim holds = new Reading(unknowns, moment, state, state, Reading.NONE).guard(transition);
      judge(transition, holds, floor);
      if (!transition.hasTarget()) {
        moment.pass(transition.actions());
        continue;
      }
      StateDef resting = Family.resting(transition);
      if (resting != null) {
        rests.add(unknowns.active(resting, state).and(holds));
        sensedByAll = sensedByAll == null ? moment.sensed : sensedByAll;
      }
      if (!contains(transition)) {
        Claim rested = rests.size() > MOST_RESTING ? Claim.of(true) : Claim.join(false, rests);
        tried.push(transition, holds, holds.not().or(rested));
      }
    }
    moment.sensed = sensedByAll == null ? moment.sensed : sensedByAll;
  }

  private void judge(TransitionDef transition, Claim holds, int floor) {
    if (solver.refutes(List.of(holds))) {
      causes.put(transition.id(), new Cause(false, null, false));
      return;
    }
    List<Claim> all = new ArrayList<>(List.of(holds));
    for (Precedence.Tried earlier : tried.bearingOn(holds, floor)) {
      Claim passed = earlier.seenFrom(transition.source());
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
