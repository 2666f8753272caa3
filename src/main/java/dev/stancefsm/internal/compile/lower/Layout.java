package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where each part of a machine's state lies in its {@code long[]}.
 *
 * <p>Times are kept as tick numbers, so nothing needs counting down. States that cannot be active
 * together share slots, so a machine's size follows its depth rather than its number of states.
 * Shared slots hold leftovers while their owner is inactive: only read what is active.
 */
public final class Layout {
  public static final int NONE = -1;
  public static final int TICK = 0;
  public static final int RANDOM = 1;

  /** What {@link #RANDOM} goes back to at a reset. */
  public static final int SEED = 2;

  /**
   * A slot holds this many triggers: waiting in its low half, true now in its high half. Between
   * ticks the high half is a leftover.
   */
  public static final int TRIGGERS_PER_SLOT = 32;

  static final int FIRST_TRIGGERS = 3;

  private final Model machine;
  final int firstTimer;
  final int firstVar;

  /** By state id, each a slot or {@link #NONE}: holds the state's id while it is active. */
  private final int[] lane;

  /** The tick in which the state was entered. A layer shares its parent's; the root's is 0. */
  private final int[] entered;

  /** The id of the child that was last active, for history. Never shared. */
  private final int[] last;

  /** The id of the sibling that {@code previous} leads to, or 0. Siblings' are adjacent. */
  private final int[] memory;

  /** The tick of entry, until the state has run its {@code tick_on_enter} actions. */
  final int[] fresh;

  /** The last tick in which an outer transition led inside the state. */
  final int[] led;

  /** By state id: an instant state's bit among those that follow {@link #settled}. */
  final int[] instantBit;

  /** By transition id: the length in ticks of an {@code after} that is not constant. */
  private final int[] wait;

  private final long[] constantWait;

  /** The tick for which the bits in the next slots tell which instant states have settled. */
  final int settled;

  /** Slots from here on mean nothing between ticks. */
  private final int kept;

  /** One bit for each sensor that has run in this tick. */
  final int firstSensors;

  final int endOfSensors;
  private final int frameLength;

  /** Where a program's own temporary slots begin. */
  final int firstTemporary;

  private final List<StateDef> remembering = new ArrayList<>();
  private final IdentityHashMap<StateDef, List<StateDef>> goingBack = new IdentityHashMap<>();

  public Layout(Model machine) {
    this.machine = machine;
    int states = machine.states().size();
    lane = none(states);
    entered = none(states);
    last = none(states);
    memory = none(states);
    fresh = none(states);
    led = none(states);
    instantBit = none(states);
    wait = none(machine.transitions().size());
    constantWait = new long[wait.length];
    firstTimer =
        FIRST_TRIGGERS + (machine.triggers().size() + TRIGGERS_PER_SLOT - 1) / TRIGGERS_PER_SLOT;
    firstVar = firstTimer + machine.timers().size();
    int next = placeHistory(machine.root(), false, firstVar + machine.vars().size());
    next = placeLanes(machine.root(), next);
    next = placeData(machine.root(), overruled(machine), next);
    int instants = 0;
    boolean frames = false;
    for (StateDef state : machine.states()) {
      instantBit[state.id()] = state.traits().instant() ? instants++ : NONE;
      frames |= !state.behaviour().frame().isEmpty();
    }
    int sensors = 0;
    for (Signature name : machine.gameNames()) {
      sensors += name.kind() == Signature.Kind.SENSOR ? 1 : 0;
    }
    settled = instants == 0 ? NONE : next;
    kept = instants == 0 ? next : next + 1 + words(instants);
    firstSensors = kept;
    endOfSensors = firstSensors + words(sensors);
    frameLength = frames ? endOfSensors : NONE;
    firstTemporary = frames ? endOfSensors + 1 : endOfSensors;
  }

  private int placeHistory(StateDef state, boolean underDeep, int first) {
    History history = state.traits().history();
    int next = first;
    if (state.isExclusive() && (underDeep || history != History.NONE)) {
      last[state.id()] = next++;
      remembering.add(state);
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

  private int placeData(StateDef state, BitSet overruled, int first) {
    int next = first;
    for (TransitionDef transition : state.transitions()) {
      Value constant = transition.after() == null ? Value.of(0) : Constants.of(transition.after());
      if (constant == null) {
        wait[transition.id()] = next++;
      } else {
        constantWait[transition.id()] = Ticks.length(constant.number(), machine.tickRate(), 0);
      }
    }
    if (!state.isRoot() && !state.behaviour().tick().isEmpty() && state.ticksOnEnter()) {
      fresh[state.id()] = next++;
    }
    if (overruled.get(state.id())) {
      led[state.id()] = next++;
    }
    int childEntered = state.isExclusive() ? next++ : entered[state.id()];
    boolean anyGoesBack = false;
    for (StateDef child : state.children()) {
      anyGoesBack |= goesBack(child);
    }
    for (StateDef child : state.children()) {
      entered[child.id()] = childEntered;
      if (anyGoesBack && (goesBack(child) || child.traits().instant())) {
        memory[child.id()] = next++;
        goingBack.computeIfAbsent(state, unused -> new ArrayList<>()).add(child);
      }
    }
    int end = next;
    for (StateDef child : state.children()) {
      end = Math.max(end, placeData(child, overruled, state.isLayered() ? end : next));
    }
    return end;
  }

  private static boolean goesBack(StateDef state) {
    for (TransitionDef transition : state.transitions()) {
      if (transition.toPrevious()) {
        return true;
      }
    }
    return false;
  }

  /** Finds the states with transitions that lie between an outer transition and its target. */
  private static BitSet overruled(Model machine) {
    BitSet states = new BitSet();
    for (TransitionDef transition : machine.transitions()) {
      for (StateDef target : transition.targets()) {
        for (StateDef above = target.parent();
            transition.source().encloses(above);
            above = above.parent()) {
          states.set(above.id(), !above.transitions().isEmpty());
        }
      }
    }
    return states;
  }

  private static int[] none(int length) {
    int[] slots = new int[length];
    Arrays.fill(slots, NONE);
    return slots;
  }

  private static int words(int bits) {
    return (bits + Long.SIZE - 1) / Long.SIZE;
  }

  /** Returns how many slots, from the first, make up a machine's state between ticks. */
  public int kept() {
    return kept;
  }

  /** Returns the states that have a slot for history, in file order. */
  public List<StateDef> remembering() {
    return remembering;
  }

  /** Returns the children of a state that have a slot for {@code previous}, in file order. */
  public List<StateDef> goingBack(StateDef parent) {
    List<StateDef> children = goingBack.get(parent);
    return children == null ? List.of() : children;
  }

  public int frameLength() {
    return frameLength;
  }

  public static int triggerSlot(int trigger) {
    return FIRST_TRIGGERS + trigger / TRIGGERS_PER_SLOT;
  }

  public static long waitingBit(int trigger) {
    return 1L << (trigger % TRIGGERS_PER_SLOT);
  }

  /** Returns whether a trigger waits for the next tick. */
  public static boolean isWaiting(long[] slots, int trigger) {
    return (slots[triggerSlot(trigger)] & waitingBit(trigger)) != 0;
  }

  public static long trueBit(int trigger) {
    return waitingBit(trigger) << TRIGGERS_PER_SLOT;
  }

  /**
   * Returns the slot with the first tick in which a timer is false. It holds 0 if the timer never
   * ran, and {@code -1 - t} if it was consumed in tick {@code t}.
   */
  public int timer(int index) {
    return firstTimer + index;
  }

  /** Returns the slot with a var's {@link Value#bits()}. */
  public int variable(int index) {
    return firstVar + index;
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

  long constantWait(TransitionDef transition) {
    return constantWait[transition.id()];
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

  /** Returns the ticks since an active state was entered. */
  public long age(long[] slots, StateDef state) {
    return slots[TICK] - (entered(state) == NONE ? 0 : slots[entered(state)]);
  }

  /** Returns the age at which a transition of an active state can first hold. */
  public long waitLength(long[] slots, TransitionDef transition) {
    return waitSlot(transition) == NONE ? constantWait(transition) : slots[waitSlot(transition)];
  }

  /** Returns the ticks that a timer has left, counting this one; 0 if it is false. */
  public long ticksLeft(long[] slots, int timer) {
    long left = Math.max(0, slots[timer(timer)] - slots[TICK]);
    return Ticks.isForever(left) ? Ticks.FOREVER : left;
  }

  /** Returns the id of what {@code previous} means for a child of an active state, or 0. */
  public int remembered(long[] slots, StateDef state) {
    return memory(state) == NONE ? 0 : (int) slots[memory(state)];
  }

  /** Returns the id of the child that history would resume, or 0. */
  public int resumed(long[] slots, StateDef state) {
    return last(state) == NONE ? 0 : (int) slots[last(state)];
  }
}
