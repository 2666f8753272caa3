package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proves transitions dead: never taken, whatever the game answers. One is dead if its own guard
 * cannot hold, or cannot hold unless one that is tried earlier does. The search follows the order
 * of a tick down from the root, keeping the transitions that were tried on the way. It does so once
 * for stepping, and once for the delivery of each trigger.
 *
 * <p>A transition <em>rests</em> when it holds but its target is already active. It then at most
 * runs its {@code do}, and ends its state's search, so the transitions after it are not tried and
 * the children still are.
 */
public final class DeadTransitions {
  /** Past this many that can rest in one state, its later ones are not held against inner ones. */
  private static final int MAX_RESTING = 32;

  /**
   * Why a transition is never taken.
   *
   * @param shadowed false if its own guard never holds
   * @param by the transition that always comes first, if one alone does
   * @param byAlways whether that one has no condition
   */
  record Cause(boolean shadowed, @Nullable TransitionDef by, boolean byAlways) {}

  /** The deliveries of later triggers are not looked into. */
  private static final int MAX_DELIVERED = 200;

  private final Solver solver;

  private final Map<Integer, Cause> causes = new HashMap<>();

  /** The layers into which a transition from above leads. The others are stepped after it. */
  private final SiblingMarks entered;

  /**
   * By transition id: in how many searches it was found dead. One with 'on' has one for each
   * trigger.
   */
  private final int[] verdicts;

  /** By state id: what the actions in it and inside it can change. */
  private final int[] effects;

  DeadTransitions(Model machine, Quantities.Params params) {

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
    verdicts = new int[machine.transitions().size()];
    BitSet all = new BitSet();
    all.set(0, effects.length);
    new Search(new Quantities(machine, params), null, all).run();
    Map<Expr.TriggerRef, BitSet> receivers = new LinkedHashMap<>();
    for (TransitionDef transition : machine.transitions()) {
      for (Expr.TriggerRef trigger : transition.on()) {
        if (receivers.size() < MAX_DELIVERED || receivers.containsKey(trigger)) {
          BitSet states = receivers.computeIfAbsent(trigger, unused -> new BitSet());
          Walk.downTo(transition.source()).forEach(state -> states.set(state.id()));
        }
      }
    }
    if (!receivers.isEmpty()) {
      Quantities early = new Quantities(machine, params, true);
      receivers.forEach((trigger, states) -> new Search(early, trigger, states).run());
    }
  }

  /** Finds those that are dead whatever values the params are given. */
  public static DeadTransitions forAnyParams(Model machine) {
    return new DeadTransitions(machine, Quantities.Params.OPEN);
  }

  /** Returns whether removing a transition would change nothing, not even a later random number. */
  public boolean canDrop(TransitionDef transition) {
    // Merely having a way back changes what a state remembers.
    return contains(transition)
        && !TransitionFacts.leavesATrace(transition)
        && !transition.toBack()
        && !TransitionFacts.holdsSendsBack(transition)
        && !partsWeights(transition);
  }

  /** Returns whether a transition may be all that keeps two weighted ones from being neighbours. */
  private static boolean partsWeights(TransitionDef transition) {
    List<TransitionDef> all = transition.source().transitions();
    int place = transition.id() - all.get(0).id();
    return transition.weight() == null
        && place > 0
        && place + 1 < all.size()
        && all.get(place - 1).weight() != null;
  }

  boolean contains(TransitionDef transition) {
    return causes.containsKey(transition.id());
  }

  @Nullable Cause cause(TransitionDef transition) {
    return causes.get(transition.id());
  }

  /** The step, or one trigger's delivery. */
  private final class Search implements Encoder.Assumptions {
    private final Quantities quantities;
    private final Expr.@Nullable TriggerRef delivered;

    /** The ids of the states that are worth a visit. */
    private final BitSet states;

    private final EarlierTransitions tried = new EarlierTransitions();

    Search(Quantities quantities, Expr.@Nullable TriggerRef delivered, BitSet states) {
      this.quantities = quantities;
      this.delivered = delivered;
      this.states = states;
    }

    void run() {
      visit(quantities.machine.root(), TickPoint.startOfTick(quantities), 0);
    }

    /** Once a delivery's trigger is consumed, nothing more is tried. */
    @Override
    public @Nullable Constraint signal(Expr signal) {
      return signal.equals(delivered) ? Constraint.of(true) : null;
    }

    /**
     * Judges the transitions of a state and of all inside it.
     *
     * @param outerFloor how many of the earliest tried transitions say nothing about this state
     */
    private void visit(StateDef state, TickPoint outer, int outerFloor) {
      if (!states.get(state.id())) {
        return;
      }
      int size = tried.size();
      // An instant state's transitions are also tried on entry, with no outer one before them.
      boolean afresh = state.traits().instant() || entered.anyBeside(state);
      TickPoint point = afresh ? TickPoint.startOfTick(quantities) : outer.copy();
      int floor = afresh ? size : outerFloor;
      search(state, point, floor);
      point.pass(delivered == null ? state.behaviour().tick() : List.of());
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
      // What may have run by the time that the children are reached.
      List<Action> done = new ArrayList<>();
      Draw draw = new Draw();
      for (TransitionDef transition : state.transitions()) {
        if (transition.weight() == null) {
          draw.end(rests);
        }
        if (!TransitionFacts.isTried(transition, delivered)) {
          continue;
        }
        Constraint holds = new Encoder(quantities, point, state, state, this).guard(transition);
        Cause cause = judge(transition, holds, floor);
        if (cause != null && ++verdicts[transition.id()] >= transition.on().size()) {
          causes.put(transition.id(), cause);
        }
        boolean weighted = transition.weight() != null;
        if (weighted) {
          point.skipReadings();
          draw.add(transition, holds, cause == null);
        }
        if (!transition.hasTarget()) {
          point.pass(transition.actions());
          continue;
        }
        StateDef resting = TransitionFacts.targetKeptIfActive(transition);
        if ((resting != null && transition.isPrompted())
            || (transition.via() != null && !quantities.barred(transition, state).is(false))) {
          done.addAll(transition.actions());
          if (transition.via() != null) {
            rests.add(Constraint.unsure());
            sensedByAll = sensedByAll == null ? point.sensed : sensedByAll;
            point.skipReadings();
          }
        }
        if (resting != null) {
          rests.add(quantities.active(resting, state).and(weighted ? Constraint.unsure() : holds));
          sensedByAll = sensedByAll == null ? point.sensed : sensedByAll;
        }
        // One with a weight may hold and not be drawn.
        if (cause == null && !weighted) {
          push(transition, holds, rests);
        }
      }
      draw.end(rests);
      point.sensed = sensedByAll == null ? point.sensed : sensedByAll;
      point.pass(done);
    }

    private void push(TransitionDef transition, Constraint holds, List<Constraint> rests) {
      Constraint rested =
          rests.size() > MAX_RESTING ? Constraint.of(true) : Constraint.join(false, rests);
      tried.push(transition, holds, holds.not().or(rested));
    }

    /** Weighted neighbours. If one is sure to take part and all lead away, they end the search. */
    private final class Draw {
      private final List<Map.Entry<TransitionDef, Constraint>> sure = new ArrayList<>();
      private boolean allLeave = true;

      void add(TransitionDef transition, Constraint holds, boolean alive) {
        allLeave &= transition.hasTarget();
        if (alive
            && transition.weight() instanceof Expr.Literal weight
            && weight.value().number() > 0) {
          sure.add(Map.entry(transition, holds));
        }
      }

      void end(List<Constraint> rests) {
        if (allLeave) {
          sure.forEach(each -> push(each.getKey(), each.getValue(), rests));
        }
        sure.clear();
        allLeave = true;
      }
    }

    private @Nullable Cause judge(TransitionDef transition, Constraint holds, int floor) {
      if (solver.refutes(List.of(holds))) {
        return new Cause(false, null, false);
      }
      List<Constraint> all = new ArrayList<>(List.of(holds));
      for (EarlierTransitions.Tried earlier : tried.bearingOn(holds, floor)) {
        Constraint passed = earlier.seenFrom(transition.source());
        if (solver.refutes(List.of(holds, passed))) {
          return new Cause(true, earlier.transition(), earlier.holds().is(true));
        }
        all.add(passed);
      }
      return all.size() > 2 && solver.refutes(all) ? new Cause(true, null, false) : null;
    }
  }
}
