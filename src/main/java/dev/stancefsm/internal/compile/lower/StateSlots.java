package dev.stancefsm.internal.compile.lower;

import static dev.stancefsm.internal.compile.lower.Layout.NONE;
import static dev.stancefsm.internal.compile.lower.Layout.none;

import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Paces;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link Layout} that belongs to states. States that cannot be active together share
 * slots, so a machine's size follows its depth rather than its number of states. Shared slots hold
 * leftovers while their owner is inactive: only read what is active.
 */
public final class StateSlots {
  private final Model machine;
  private final Paces paces;
  private final Map<String, Value> params;
  private final List<List<Cell>> cellsByState = new ArrayList<>();
  final List<Cell> history = new ArrayList<>();

  /** By state id, each a slot or {@link Layout#NONE}: holds the state's id while it is active. */
  private final int[] lane;

  /**
   * What its clock showed as the state was entered or, if that is its own, the clock. See {@link
   * #hasOwnAge}.
   */
  private final int[] entered;

  /** What its {@code time_scale} came to. */
  final int[] scale;

  /** The tick of entry, under a time scale: there, an age of 0 does not tell it. */
  final int[] enteredIn;

  /** The id of the child that was last active, for history. Never shared. */
  private final int[] last;

  /** The id of the sibling that {@code back} leads to, or 0. Siblings' are adjacent. */
  private final int[] memory;

  /** The tick of entry, until the state has run its {@code tick_on_enter} actions. */
  final int[] fresh;

  /** The last tick in which an outer transition led inside the state. */
  final int[] overruledAt;

  /** By state id: an instant state's bit among those that follow {@link Layout#settled}. */
  final int[] instantBit;

  /** By transition id: the slot of an {@code after} that is not constant, or else its ticks. */
  private final int[] wait;

  private final long[] constantWait;

  final int instants;
  final int end;

  StateSlots(Model machine, Paces paces, int first) {
    this.machine = machine;
    this.paces = paces;
    this.params = machine.paramValues();
    int states = machine.states().size();
    lane = none(states);
    entered = none(states);
    scale = none(states);
    enteredIn = none(states);
    last = none(states);
    memory = none(states);
    fresh = none(states);
    overruledAt = none(states);
    instantBit = none(states);
    wait = none(machine.transitions().size());
    constantWait = new long[wait.length];
    int next = placeLanes(machine.root(), placeHistory(machine.root(), false, first));
    end = placeState(machine.root(), overruled(machine), next);
    int count = 0;
    for (StateDef state : machine.states()) {
      instantBit[state.id()] = state.traits().instant() ? count++ : NONE;
    }
    instants = count;
  }

  private int placeHistory(StateDef state, boolean underDeep, int first) {
    History history = state.traits().history();
    int next = first;
    if (state.isExclusive() && (underDeep || history != History.NONE)) {
      this.history.add(new Cell(Cell.Kind.HISTORY, state, "", state.id(), Cell.Type.STATE, next));
      last[state.id()] = next++;
    }
    for (StateDef child : state.children()) {
      next = placeHistory(child, underDeep || history == History.DEEP, next);
    }
    return next;
  }

  /** Lanes share only with lanes, so that no other number can pass for a state's id. */
  private int placeLanes(StateDef state, int first) {
    int end = first;
    for (StateDef child : state.children()) {
      lane[child.id()] = state.isLayered() ? end : first;
      end = Math.max(end, placeLanes(child, lane[child.id()] + 1));
    }
    return end;
  }

  /** Places what a state needs while it is active, and then the states inside it. */
  private int placeState(StateDef state, BitSet overruled, int first) {
    int next = first;
    if ((state.isRoot() || state.isLayer()) && hasOwnAge(state)) {
      entered[state.id()] = next++;
    }
    List<Cell> own = new ArrayList<>(1);
    cellsByState.add(own);
    own.add(ageCell(state));
    if (state.behaviour().timeScale() != null) {
      own.add(new Cell(Cell.Kind.SCALE, state, "", state.id(), Cell.Type.NUMBER, next));
      scale[state.id()] = next++;
    }
    if (!state.isRoot() && paces.of(state).isScaled()) {
      enteredIn[state.id()] = next++;
    }
    for (TransitionDef transition : state.transitions()) {
      Expr after = transition.after();
      Value constant = after == null ? null : Constants.of(after, params::get);
      if (constant != null) {
        constantWait[transition.id()] = Ticks.length(constant.number(), machine.tickRate(), 0);
      } else if (after != null) {
        own.add(
            new Cell(
                Cell.Kind.WAIT,
                state,
                ExprText.of(after),
                transition.id(),
                Cell.Type.LENGTH,
                next));
        wait[transition.id()] = next++;
      }
    }
    if (!state.isRoot() && !state.behaviour().tick().isEmpty() && state.ticksOnEnter()) {
      fresh[state.id()] = next++;
    }
    if (overruled.get(state.id())) {
      overruledAt[state.id()] = next++;
    }
    int childEntered = state.isExclusive() ? next++ : entered(state);
    boolean anyGoesBack = false;
    for (StateDef child : state.children()) {
      anyGoesBack |= goesBack(child);
    }
    for (StateDef child : state.children()) {
      entered[child.id()] = childEntered;
      if (anyGoesBack && (goesBack(child) || child.traits().instant())) {
        own.add(new Cell(Cell.Kind.PREVIOUS, child, "", child.id(), Cell.Type.STATE, next));
        memory[child.id()] = next++;
      }
    }
    int end = next;
    for (StateDef child : state.children()) {
      end = Math.max(end, placeState(child, overruled, state.isLayered() ? end : next));
    }
    return end;
  }

  private Cell ageCell(StateDef state) {
    Clock clock = state.isRoot() ? Clock.STEADY : clock(state.parent());
    int since = state.isLayer() ? age(state.parent()).slot() : entered(state);
    if (state.hasOwnClock()) {
      clock = new Clock(entered(state), paces.of(state).unit());
      since = NONE;
    }
    return new Cell(Cell.Kind.AGE, state, "", state.id(), Cell.Type.AGE, since, clock);
  }

  static boolean goesBack(StateDef state) {
    for (TransitionDef transition : state.transitions()) {
      if (transition.toBack()) {
        return true;
      }
    }
    return false;
  }

  /** Finds the states with transitions that lie between an outer transition and its target. */
  private static BitSet overruled(Model machine) {
    BitSet states = new BitSet();
    for (TransitionDef transition : machine.transitions()) {
      for (StateDef target :
          transition.on().isEmpty() ? transition.targets() : List.<StateDef>of()) {
        for (StateDef above = target.parent();
            transition.source().encloses(above);
            above = above.parent()) {
          states.set(above.id(), !above.transitions().isEmpty());
        }
      }
    }
    return states;
  }

  /**
   * Returns whether a state has a slot for its age. A layer's is its parent's unless it has a clock
   * of its own.
   */
  public static boolean hasOwnAge(StateDef state) {
    return !(state.isRoot() || state.isLayer()) || state.hasOwnClock();
  }

  /** Returns the cells that count while a state is active: its age first. */
  public List<Cell> cells(StateDef state) {
    return cellsByState.get(state.id());
  }

  /** Returns the children of a state that have a slot for {@code back}, in file order. */
  List<StateDef> goingBack(StateDef parent) {
    List<StateDef> children = new ArrayList<>();
    for (Cell cell : cells(parent)) {
      if (cell.kind() == Cell.Kind.PREVIOUS) {
        children.add(cell.state());
      }
    }
    return children;
  }

  public int lane(StateDef state) {
    return lane[state.id()];
  }

  public int entered(StateDef state) {
    return entered[state.id()];
  }

  public int last(StateDef state) {
    return last[state.id()];
  }

  public int memory(StateDef state) {
    return memory[state.id()];
  }

  public int waitSlot(TransitionDef transition) {
    return wait[transition.id()];
  }

  /** Returns whether a state of a started machine is active. */
  public boolean isActive(long[] slots, StateDef state) {
    return state.isRoot() || slots[lane(state)] == state.id();
  }

  /** Returns the active child of an active, exclusive state; null while it has none. */
  public @Nullable StateDef activeChild(long[] slots, StateDef state) {
    int id = state.isExclusive() ? (int) slots[lane(state.initial())] : 0;
    return id == 0 ? null : machine.states().get(id);
  }

  public Cell age(StateDef state) {
    return cells(state).get(0);
  }

  public Clock clock(StateDef state) {
    return age(state).clock();
  }

  /** Returns what the own {@code time_scale} of an active state last came to; 1 if it has none. */
  public double scale(long[] slots, StateDef state) {
    return scale[state.id()] == NONE ? 1 : Double.longBitsToDouble(slots[scale[state.id()]]);
  }

  /** Returns the age at which a transition of an active state can first hold. */
  public long waitLength(long[] slots, TransitionDef transition) {
    return waitSlot(transition) == NONE
        ? constantWait[transition.id()]
        : slots[waitSlot(transition)];
  }
}
