package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Pace;
import dev.stancefsm.internal.compile.model.Paces;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.SampleDef;
import dev.stancefsm.internal.compile.model.Semantics;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where each part of a machine's state lies in its {@code long[]}: a table of {@link Cell}s, and
 * the slots that a program needs for itself. Stored snapshots are these slots in this order, so a
 * new kind of cell may take room only in machines that use it.
 *
 * <p>Times are kept as readings of a {@link Clock}, so nothing needs counting down.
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
  private final StateSlots states;
  private final ClockSlots clocks;
  final Paces paces;

  final int firstTimer;
  private final int firstVar;

  /** By timer: the slot of its sequence's first step. The others follow. */
  final int[] firstStep;

  /** The tick for which the bits in the next slots tell which instant states have settled. */
  final int settled;

  /** Where {@link ClockSlots} begin. Snapshots of formats 1 and 2 have only the slots before. */
  public final int endOfSettled;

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
    for (Cell.Kind kind : Cell.Kind.values()) {
      cellsByKind.put(kind, new ArrayList<>());
      cellsByName.put(kind, new LinkedHashMap<>());
    }

    firstStep = new int[machine.timers().size()];
    firstTimer = triggerSlot(machine.triggers().size() + TRIGGERS_PER_SLOT - 1);
    firstVar = firstTimer + machine.timers().size();
    int steps = sample(machine.samples().size());
    for (TimerDef timer : machine.timers()) {
      firstStep[timer.index()] = steps;
      steps += timer.steps().size();
    }
    paces = new Paces(machine);
    states = new StateSlots(machine, paces, steps);
    settled = states.instants == 0 ? NONE : states.end;
    endOfSettled = states.instants == 0 ? states.end : states.end + 1 + words(states.instants);
    clocks = new ClockSlots(machine, paces, states, endOfSettled);
    declareNames();
    cells.addAll(states.history);
    kept = clocks.end();
    boolean frames = false;
    for (StateDef state : machine.states()) {
      frames |= !state.behaviour().frame().isEmpty();
    }
    int sensors = 0;
    for (Signature name : machine.gameNames()) {
      sensors += name.kind() == Signature.Kind.SENSOR ? 1 : 0;
    }

    firstSensors = kept;
    endOfSensors = firstSensors + words(sensors);
    scratch = new Scratch(machine, paces, clocks, endOfSensors);
    frameLength = frames ? scratch.end : NONE;
    firstOwn = frames ? scratch.end + 2 : scratch.end;
    endOfParams = placeParams();
  }

  /** Checksums fold the cells in this order. */
  private void declareNames() {
    StateDef root = machine.root();
    for (TriggerDef each : machine.triggers()) {
      declare(
          new Cell(
              Cell.Kind.TRIGGER,
              root,
              each.name(),
              each.index(),
              Cell.Type.BIT,
              triggerSlot(each.index())));
    }
    for (TimerDef each : machine.timers()) {
      declare(
          Cell.Kind.TIMER,
          each.owner(),
          each.name(),
          Cell.Type.COUNTDOWN,
          timer(each.index()),
          clocks.place(paces.of(each), each));
    }
    for (VarDef each : machine.vars()) {
      declare(new Cell(Cell.Kind.VAR, each, each.owner(), variable(each.index())));
    }
    for (VarDef each : machine.fields()) {
      declare(new Cell(Cell.Kind.FIELD, each, root, field(each.index())));
    }
    for (SampleDef each : machine.samples()) {
      declare(
          Cell.Kind.SAMPLE,
          each.owner(),
          each.name(),
          Cell.Type.TRUE_FOR,
          sample(each.index()),
          Clock.STEADY);
      Pace pace = paces.of(each);
      if (!(each.subject() instanceof Expr.TimerRef) && !pace.isSteady()) {
        declare(
            Cell.Kind.TIME,
            each.owner(),
            each.name(),
            Cell.Type.STOPWATCH,
            clocks.place(),
            clocks.place(pace, null));
      }
    }
    for (TimerDef each : machine.timers()) {
      String soFar = "";
      for (int step = 0; step < each.steps().size(); step++) {
        // A hash of what is long keeps the cost linear, though it cannot follow a rename.
        soFar =
            (soFar.length() > 1000 ? "#" + soFar.hashCode() : soFar)
                + (step == 0 ? "" : ", ")
                + ExprText.of(each.steps().get(step));
        declare(
            new Cell(
                Cell.Kind.STEP,
                each.owner(),
                each.name() + " " + (step + 1),
                cells(Cell.Kind.STEP).size(),
                Cell.Type.COUNTDOWN,
                firstStep[each.index()] + step,
                List.of(soFar),
                cell(Cell.Kind.TIMER, each.index()).clock()));
      }
    }
    for (ConditionDef each : machine.conditions()) {
      declare(
          Cell.Kind.VALUE,
          each.owner(),
          each.name(),
          Cell.Type.of(each.type()),
          NONE,
          Clock.STEADY);
    }
  }

  private void declare(
      Cell.Kind kind, StateDef owner, String name, Cell.Type type, int slot, Clock clock) {
    declare(new Cell(kind, owner, name, cells(kind).size(), type, slot, clock));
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
    if (cell.kind() != Cell.Kind.PARAM && cell.kind() != Cell.Kind.VALUE) {
      cells.add(cell);
    }
  }

  static int[] none(int length) {
    int[] slots = new int[length];
    Arrays.fill(slots, NONE);
    return slots;
  }

  static int words(int bits) {
    return (bits + Long.SIZE - 1) / Long.SIZE;
  }

  public StateSlots states() {
    return states;
  }

  public ClockSlots clocks() {
    return clocks;
  }

  /** Returns the clock that the delays of sends run on. */
  public Clock sendClock() {
    return machine.semantics() == Semantics.CURRENT ? states.clock(machine.root()) : Clock.STEADY;
  }

  /** Returns the cell whose slot has the beginning of a sampled name's {@code .time}, plus 1. */
  Cell timeOf(int sample) {
    Cell trueFor = cell(Cell.Kind.SAMPLE, sample);
    Cell own = named(Cell.Kind.TIME, trueFor.name());
    return own == null ? trueFor : own;
  }

  /**
   * Returns where to keep the fields as sends arrive, if a freeze may put those back; or else none.
   */
  public int fieldsBefore() {
    return scratch.fieldsBefore;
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

  public boolean hasDeliveries() {
    return scratch.hasDeliveries;
  }

  /**
   * Returns the ticks that a timer has left, rounded up and counting this one; 0 if it is false.
   */
  public long ticksLeft(long[] slots, int timer) {
    Cell cell = cell(Cell.Kind.TIMER, timer);
    return cell.clock().roundedUp(cell.read(slots));
  }

  /** Returns whether each send of a trigger is delivered, so that one bit is not enough for it. */
  public boolean isDelivered(int trigger) {
    return scratch.delivered[trigger];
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

  /** Returns how many slots, from the first, make up a machine's state between ticks. */
  public int kept() {
    return kept;
  }

  public int frameLength() {
    return frameLength;
  }

  /** Returns the slot with the part of the last tick that a frame has yet to show. */
  public int frameLag() {
    return frameLength + 1;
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
   * Returns the slot with what a timer's clock shows as it turns false. It holds 0 if the timer
   * never ran, and {@code -1 - t} if it was consumed in tick {@code t}.
   */
  public int timer(int index) {
    return firstTimer + index;
  }

  /** Returns the slot with a var's {@link Value#bits()}. */
  public int variable(int index) {
    return firstVar + index;
  }

  /** Returns whether a trigger waits for the next tick. */
  public boolean isWaiting(long[] slots, int trigger) {
    return cell(Cell.Kind.TRIGGER, trigger).read(slots) != 0;
  }
}
