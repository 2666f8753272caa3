package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.SampleDef;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Where each part of a machine's state lies in its {@code long[]}: a table of {@link Cell}s, and
 * the slots that a program needs for itself. Stored snapshots are these slots in this order, so a
 * new kind of cell may take room only in machines that use it.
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
  private final List<Cell> cells = new ArrayList<>();
  private final Map<Cell.Kind, List<Cell>> cellsByKind = new EnumMap<>(Cell.Kind.class);
  private final Map<Cell.Kind, Map<String, Cell>> cellsByName = new EnumMap<>(Cell.Kind.class);
  private final List<List<Cell>> cellsByState = new ArrayList<>();

  final int firstTimer;
  private final int firstVar;

  /** By timer: the slot of its sequence's first step. The others follow. */
  final int[] firstStep;

  /** By state id, each a slot or {@link #NONE}: holds the state's id while it is active. */
  private final int[] lane;

  /** The tick in which the state was entered. A pause moves it on. See {@link #hasOwnAge}. */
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

  /** By transition id: the slot of an {@code after} that is not constant, or else its ticks. */
  private final int[] wait;

  private final long[] constantWait;

  /** The tick for which the bits in the next slots tell which instant states have settled. */
  final int settled;

  /** Slots from here on mean nothing between ticks. */
  private final int kept;

  /** One bit for each sensor that has run in this tick. */
  final int firstSensors;

  final int endOfSensors;
  final Scratch scratch;
  private final int frameLength;

  /**
   * From here on a plain program has its temporary slots. A tunable one has a bit for each param
   * that is the machine's own, the value of each param, the starting value of each var that is made
   * from params, and only then its temporary slots.
   */
  private final int firstOwn;

  /** By the name of a var or a field. */
  private final Map<String, Integer> starts = new LinkedHashMap<>();

  private final int endOfParams;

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
    for (Cell.Kind kind : Cell.Kind.values()) {
      cellsByKind.put(kind, new ArrayList<>());
      cellsByName.put(kind, new LinkedHashMap<>());
    }

    firstStep = new int[machine.timers().size()];
    firstTimer = triggerSlot(machine.triggers().size() + TRIGGERS_PER_SLOT - 1);
    firstVar = firstTimer + machine.timers().size();
    for (TriggerDef each : machine.triggers()) {
      declare(
          new Cell(
              Cell.Kind.TRIGGER,
              machine.root(),
              each.name(),
              each.index(),
              Cell.Type.BIT,
              triggerSlot(each.index())));
    }
    for (TimerDef each : machine.timers()) {
      declare(
          new Cell(
              Cell.Kind.TIMER,
              each.owner(),
              each.name(),
              each.index(),
              Cell.Type.COUNTDOWN,
              timer(each.index())));
    }
    for (VarDef each : machine.vars()) {
      declare(
          new Cell(
              Cell.Kind.VAR,
              each.owner(),
              each.name(),
              each.index(),
              Cell.Type.of(each.initial()),
              variable(each.index()),
              each.words()));
    }
    int next = placeHistory(machine.root(), false, placeInputs(firstVar + machine.vars().size()));
    next = placeLanes(machine.root(), next);
    next = placeState(machine.root(), overruled(machine), next);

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
    scratch = new Scratch(machine, endOfSensors);
    frameLength = frames ? scratch.end : NONE;
    firstOwn = frames ? scratch.end + 1 : scratch.end;
    endOfParams = placeParams();
  }

  /** Places the fields, the samples and the steps of sequences. */
  private int placeInputs(int first) {
    int next = first;
    for (VarDef each : machine.fields()) {
      declare(
          new Cell(
              Cell.Kind.FIELD,
              machine.root(),
              each.name(),
              each.index(),
              Cell.Type.of(each.initial()),
              next++,
              each.words()));
    }
    for (SampleDef each : machine.samples()) {
      declare(
          new Cell(
              Cell.Kind.SAMPLE, each.owner(), each.name(), each.index(), Cell.Type.SPELL, next++));
    }
    for (TimerDef timer : machine.timers()) {
      firstStep[timer.index()] = next;
      for (int step = 1; step <= timer.steps().size(); step++) {
        declare(
            new Cell(
                Cell.Kind.STEP,
                timer.owner(),
                timer.name() + " " + step,
                cells(Cell.Kind.STEP).size(),
                Cell.Type.COUNTDOWN,
                next++));
      }
    }
    return next;
  }

  private int placeParams() {
    List<ParamDef> settable = new ArrayList<>();
    for (ParamDef param : machine.params()) {
      if (param.value().type() != ValueType.TEXT) {
        settable.add(param);
      }
    }
    int next = firstOwn + words(settable.size());
    for (ParamDef param : settable) {
      declare(
          new Cell(
              Cell.Kind.PARAM,
              param.owner(),
              param.name(),
              params().size(),
              Cell.Type.of(param.value()),
              next++));
    }
    for (VarDef each : machine.varsAndFields()) {
      if (Constants.usesParams(each.expr())) {
        starts.put(each.name(), next++);
      }
    }
    return next;
  }

  private void declare(Cell cell) {
    cells(cell.kind()).add(cell);
    byName(cell.kind()).put(cell.name(), cell);
    if (cell.kind() != Cell.Kind.PARAM) {
      cells.add(cell);
    }
  }

  private int placeHistory(StateDef state, boolean underDeep, int first) {
    History history = state.traits().history();
    int next = first;
    if (state.isExclusive() && (underDeep || history != History.NONE)) {
      cells.add(new Cell(Cell.Kind.HISTORY, state, "", state.id(), Cell.Type.STATE, next));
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
    own.add(new Cell(Cell.Kind.AGE, state, "", state.id(), Cell.Type.AGE, entered(state)));
    for (TransitionDef transition : state.transitions()) {
      Expr after = transition.after();
      Value constant = after == null ? null : Constants.of(after);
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
      led[state.id()] = next++;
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

  static int[] none(int length) {
    int[] slots = new int[length];
    Arrays.fill(slots, NONE);
    return slots;
  }

  static int words(int bits) {
    return (bits + Long.SIZE - 1) / Long.SIZE;
  }

  /** Returns the cells that count whichever states are active. */
  public List<Cell> cells() {
    return cells;
  }

  /** Returns the cells of a kind that {@linkplain Cell.Kind#isDeclared is declared}, by index. */
  public List<Cell> cells(Cell.Kind kind) {
    return Objects.requireNonNull(cellsByKind.get(kind));
  }

  public Map<String, Cell> byName(Cell.Kind kind) {
    return Objects.requireNonNull(cellsByName.get(kind));
  }

  public @Nullable Cell named(Cell.Kind kind, String name) {
    return byName(kind).get(name);
  }

  public Cell cell(Cell.Kind kind, int index) {
    return cells(kind).get(index);
  }

  /** Returns the cells of the params. One counts only while it {@link #isOwn}. */
  public List<Cell> params() {
    return cells(Cell.Kind.PARAM);
  }

  /** Returns the cell of a param; null if it is text. */
  @Nullable Cell param(String name) {
    return named(Cell.Kind.PARAM, name);
  }

  public int firstOwn() {
    return firstOwn;
  }

  public int firstStartOfVar() {
    return firstOwn + words(params().size()) + params().size();
  }

  public int endOfParams() {
    return endOfParams;
  }

  public int ownSlot(Cell param) {
    return firstOwn + param.index() / Long.SIZE;
  }

  public static long ownBit(Cell param) {
    return 1L << (param.index() % Long.SIZE);
  }

  /** Returns whether a machine whose params are in its slots has given one its own value. */
  public boolean isOwn(long[] slots, Cell param) {
    return (slots[ownSlot(param)] & ownBit(param)) != 0;
  }

  public boolean isAnyOwn(long[] slots) {
    for (int slot = firstOwn; slot < firstOwn + words(params().size()); slot++) {
      if (slots[slot] != 0) {
        return true;
      }
    }
    return false;
  }

  /** Returns the slot of a var or a field. */
  @SuppressWarnings("ReferenceEquality") // The model has one of each.
  public int slotOf(VarDef each) {
    return each.index() < machine.vars().size() && machine.vars().get(each.index()) == each
        ? variable(each.index())
        : field(each.index());
  }

  public int field(int index) {
    return firstVar + machine.vars().size() + index;
  }

  int sample(int index) {
    return field(machine.fields().size()) + index;
  }

  /** Returns the slot for a var's starting value or a field's default, if params decide that. */
  public int startOf(VarDef each) {
    return starts.getOrDefault(each.name(), NONE);
  }

  /** Returns whether each send of a trigger is delivered, so that one bit is not enough for it. */
  public boolean isDelivered(int trigger) {
    return scratch.delivered[trigger];
  }

  /**
   * Returns whether a state has a slot for its age. A layer's is its parent's unless it can pause.
   */
  public static boolean hasOwnAge(StateDef state) {
    return !(state.isRoot() || state.isLayer()) || state.behaviour().paused() != null;
  }

  /** Returns the slots of a machine that has not started, up to the end of its params. */
  public long[] initialSlots() {
    long[] slots = new long[endOfParams];
    for (VarDef each : machine.varsAndFields()) {
      slots[slotOf(each)] = each.initial().bits();
      if (startOf(each) != NONE) {
        slots[startOf(each)] = each.initial().bits();
      }
    }
    for (ParamDef each : machine.params()) {
      Cell cell = param(each.name());
      if (cell != null) {
        cell.write(slots, each.value().bits());
      }
    }
    return slots;
  }

  /** Returns a hash that two layouts share only if every slot means the same in both. */
  public long shape() {
    long sum = SplitMix.fold(SplitMix.fold(machine.tickRate(), firstOwn), kept);
    sum = fold(fold(sum, cells), cells(Cell.Kind.PARAM));
    for (StateDef state : machine.states()) {
      int id = state.id();
      sum = fold(SplitMix.fold(sum, state.name()), cells(state));
      for (int word : new int[] {state.lastId(), lane[id], fresh[id], led[id], instantBit[id]}) {
        sum = SplitMix.fold(sum, word);
      }
    }
    return SplitMix.fold(
        sum, starts + Arrays.toString(scratch.delivered) + new TreeSet<>(machine.pinned()));
  }

  private static long fold(long before, List<Cell> cells) {
    long sum = before;
    for (Cell cell : cells) {
      sum =
          SplitMix.fold(
              sum,
              cell.kind()
                  + " "
                  + cell.state().id()
                  + " "
                  + cell.name()
                  + " "
                  + cell.type()
                  + " "
                  + cell.slot()
                  + cell.words());
    }
    return sum;
  }

  /** Returns the cells that count while a state is active: its age first. */
  public List<Cell> cells(StateDef state) {
    return cellsByState.get(state.id());
  }

  /** Returns how many slots, from the first, make up a machine's state between ticks. */
  public int kept() {
    return kept;
  }

  /** Returns the children of a state that have a slot for {@code previous}, in file order. */
  List<StateDef> goingBack(StateDef parent) {
    List<StateDef> children = new ArrayList<>();
    for (Cell cell : cells(parent)) {
      if (cell.kind() == Cell.Kind.PREVIOUS) {
        children.add(cell.state());
      }
    }
    return children;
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

  /** Returns whether a trigger waits for the next tick. */
  public boolean isWaiting(long[] slots, int trigger) {
    return cell(Cell.Kind.TRIGGER, trigger).read(slots) != 0;
  }

  /** Returns the ticks that a timer has left, counting this one; 0 if it is false. */
  public long ticksLeft(long[] slots, int timer) {
    return cell(Cell.Kind.TIMER, timer).read(slots);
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
    return cells(state).get(0).read(slots);
  }

  /** Returns the age at which a transition of an active state can first hold. */
  public long waitLength(long[] slots, TransitionDef transition) {
    return waitSlot(transition) == NONE
        ? constantWait[transition.id()]
        : slots[waitSlot(transition)];
  }
}
