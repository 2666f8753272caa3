package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.Semantics;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One program in the making, and the small phrases that all of lowering shares. A procedure's body
 * is lowered from a queue, after its first caller, so a long chain of states needs no deep stack.
 */
final class ProgramBuilder {
  static final Operand NOW = Operand.load(Layout.TICK);
  static final Operand ZERO = Operand.ofLong(0);

  /**
   * What the slot of a sample holds in the tick of its end, and that of a timer as it is consumed.
   */
  static final Operand ENDED_NOW = Primitive.SUBTRACT.of(Operand.ofLong(-1), NOW);

  static final Op RETURN = new Op.Return(false);

  private static final List<String> ENTRY_POINTS = List.of("start", "tick", "frame");

  /** A procedure that has been called but has no body yet. */
  private record Job(int index, String name, Routine routine, StateDef state, int from, int to) {}

  final Model machine;
  final Layout layout;
  final boolean tunable;
  final boolean traced;
  final TickLowering ticks;
  final ClockLowering clocks;
  final FinalStates finals;
  final StepLowering steps;
  final TransitionLowering transitions;
  final CallLowering calls;
  final List<Expr> notes = new ArrayList<>();

  /** In a query, what stands for a trigger and for anything else that the last tick did. */
  @Nullable Function<Expr, Operand> lastTick;

  private final List<Program.Procedure> procedures = new ArrayList<>();
  private final Map<String, Operand.Call> named = new HashMap<>();
  private final Deque<Job> queue = new ArrayDeque<>();
  private final Map<String, Expr> chosenTexts = new HashMap<>();
  private final Map<String, Operand> tags = new HashMap<>();
  private final Map<String, List<StateDef>> tagged = new HashMap<>();

  ProgramBuilder(Lowering lowering, boolean traced) {
    this.machine = lowering.machine();
    this.layout = lowering.layout();
    this.tunable = lowering.tunable();
    this.traced = traced;
    this.calls =
        new CallLowering(machine, layout, tunable ? layout.endOfParams() : layout.firstOwn());
    this.transitions = new TransitionLowering(this);
    this.clocks = new ClockLowering(this);
    this.finals = new FinalStates(this);
    this.steps = new StepLowering(this);
    this.ticks = new TickLowering(this);
    for (String name : ENTRY_POINTS) {
      define(name, List.of());
    }
    for (ParamDef param : machine.params()) {
      if (param.chosen()) {
        chosenTexts.put(param.name(), param.expr());
      }
    }
    for (StateDef state : machine.states()) {
      for (String tag : state.traits().tags()) {
        tagged.computeIfAbsent(tag, unused -> new ArrayList<>()).add(state);
      }
    }
  }

  Lowered finish(List<Op> start, List<Op> tick, List<Op> frame) {
    List<List<Op>> entryPoints = List.of(start, tick, frame);
    for (int i = 0; i < ENTRY_POINTS.size(); i++) {
      procedures.set(
          i, new Program.Procedure(ENTRY_POINTS.get(i), List.copyOf(entryPoints.get(i))));
    }
    for (Job job = queue.poll(); job != null; job = queue.poll()) {
      procedures.set(job.index(), new Program.Procedure(job.name(), List.copyOf(body(job))));
    }
    return new Lowered(calls.program(List.copyOf(procedures)), List.copyOf(notes));
  }

  private List<Op> body(Job job) {
    StateDef state = job.state();
    return switch (job.routine()) {
      case STEP -> steps.step(state);
      case STAY -> steps.stay(state);
      case SETTLE -> steps.settle();
      case SETTLE_FIRST -> steps.settleFirst(state);
      case TICK_ON_ENTER, TICK_DELIVERED -> steps.tickOnEnter(state, job.routine());
      case DELIVER -> steps.deliver(state);
      case DELIVER_INSIDE -> steps.deliverInside(state);
      case READ_CLOCKS -> clocks.readClocks(state);
      case FIND_FROZEN -> clocks.findFrozen(state);
      case POSTPONE -> clocks.postpone(state);
      case ADVANCE -> clocks.advance(state);
      case NOTE_BACK -> transitions.noteBack(state);
      case FOLLOW_BACK -> transitions.followBack(state);
      case FRAME -> ticks.frame(state);
      case ENTER_ONLY -> transitions.enterOnly(state);
      case ENTER -> transitions.enter(state, false);
      case ENTER_DEEP -> transitions.enter(state, true);
      case RESUME -> List.of(eachChild(state, Routine.ENTER, null));
      case RESUME_DEEP -> List.of(eachChild(state, Routine.ENTER_DEEP, null));
      case ENTER_LAYERS -> transitions.enterLayers(state, job.from(), job.to());
      case REACH -> transitions.reach(state);
      case FINISH_LAYERS -> transitions.finishLayers(state);
      case EXIT -> transitions.exit(state);
      case EXIT_CHILD -> List.of(eachChild(state, Routine.EXIT, null));

      case MARK_OVERRULED -> transitions.markOverruled(state);
    };
  }

  boolean isCurrent() {
    return machine.semantics() == Semantics.CURRENT;
  }

  /** Returns the place of a state's transitions and actions. */
  ExprLowering acting(StateDef state) {
    return new ExprLowering(this, state).with(ExprLowering.Mode.ACTING);
  }

  Op run(Routine routine, StateDef state) {
    return new Op.Do(call(routine, state, 0, 0));
  }

  /**
   * Calls a routine. The range is of layers for {@link Routine#ENTER_LAYERS}, and otherwise empty.
   */
  Operand call(Routine routine, StateDef state, int from, int to) {
    boolean entersLeaf =
        state.isLeaf() && (routine == Routine.ENTER || routine == Routine.ENTER_DEEP);
    Routine wanted = entersLeaf ? Routine.ENTER_ONLY : routine;
    String name =
        wanted.name().toLowerCase(Locale.ROOT)
            + " "
            + (state.isRoot() ? "(root)" : state.path())
            + (to == 0 ? "" : " " + from + ".." + (to - 1));
    Operand.Call call = find(name);
    if (call == null) {
      call = define(name, List.of());
      queue.add(new Job(call.procedure(), name, wanted, state, from, to));
    }
    return call;
  }

  /** Returns a call of the procedure with a name, or null if there is none yet. */
  Operand.@Nullable Call find(String name) {
    return named.get(name);
  }

  /** Adds a procedure, and returns a call of it. */
  Operand.Call define(String name, List<Op> body) {
    Operand.Call call = new Operand.Call(procedures.size());
    named.put(name, call);
    procedures.add(new Program.Procedure(name, body));
    return call;
  }

  /** Runs a routine for the active child of an exclusive state, if its id is wanted. */
  Op eachChild(StateDef state, Routine routine, @Nullable BitSet wanted) {
    List<Op.Case> cases = new ArrayList<>();
    for (StateDef child : state.children()) {
      if (wanted == null || wanted.get(child.id())) {
        cases.add(new Op.Case(child.id(), child.name(), List.of(run(routine, child))));
      }
    }
    return new Op.Switch(childLane(state), List.copyOf(cases));
  }

  /** Adds a routine for each active child whose id is wanted. */
  void descend(StateDef state, Routine routine, @Nullable BitSet wanted, List<Op> ops) {
    int next = wanted == null ? state.id() + 1 : wanted.nextSetBit(state.id() + 1);
    if (next < 0 || next > state.lastId()) {
      return;
    } else if (state.isExclusive()) {
      ops.add(eachChild(state, routine, wanted));
      return;
    }
    for (StateDef layer : state.children()) {
      if (wanted == null || wanted.get(layer.id())) {
        ops.add(run(routine, layer));
      }
    }
  }

  /** If a state is marked, adds its id to a set, with those of the states around it. */
  static void markUpward(BitSet set, StateDef from, boolean marked) {
    for (StateDef state = from;
        marked && !set.get(state.id());
        state = state.isRoot() ? state : state.parent()) {
      set.set(state.id());
    }
  }

  /** Returns the slot with the id of an exclusive state's active child. */
  int childLane(StateDef state) {
    return layout.states().lane(state.initial());
  }

  static Operand id(StateDef state) {
    return new Operand.Constant(Kind.LONG, state.id(), state.name());
  }

  Operand isActive(StateDef state) {
    return state.isRoot()
        ? Operand.ofBoolean(true)
        : new Operand.Compare(Relation.EQUAL, Operand.load(layout.states().lane(state)), id(state));
  }

  /** Tests for some states that share a lane, by their ids. */
  Operand isAnyActive(BitSet ids) {
    StateDef first = machine.states().get(ids.nextSetBit(0));
    return ids.length() == first.id() + 1
        ? isActive(first)
        : new Operand.Member(layout.states().lane(first), ids);
  }

  /** Tests whether an active state, which this tick has not paused, was entered in this tick. */
  Operand isJustEntered(StateDef state) {
    Cell age = layout.states().age(state);
    if (state.isRoot() || layout.paces.of(state).isScaled()) {
      return isNow(layout.states().enteredIn[state.id()]);
    } else if (age.slot() == Layout.NONE && !age.isClock()) {
      return Operand.ofBoolean(false);
    }
    return new Operand.Compare(
        Relation.EQUAL,
        age.isClock() ? ZERO : Operand.load(age.slot()),
        Operand.load(age.clock().slot()));
  }

  /** Tests one lane at a time, so that the cost does not grow with the states that have the tag. */
  Operand isTagged(String tag) {
    Operand known = tags.get(tag);
    if (known == null) {
      Map<Integer, BitSet> lanes = new TreeMap<>();
      List<Operand> tests = new ArrayList<>();
      for (StateDef state : tagged.getOrDefault(tag, List.of())) {
        if (state.isRoot()) {
          tests.add(isActive(state));
        } else {
          lanes
              .computeIfAbsent(layout.states().lane(state), unused -> new BitSet())
              .set(state.id());
        }
      }
      for (BitSet ids : lanes.values()) {
        tests.add(isAnyActive(ids));
      }
      known = new Operand.Logic(false, List.copyOf(tests));
      if (tests.size() > ExprLowering.MAX_PARTS_IN_PLACE) {
        known = define("tagged " + tag, List.of(returnIf(known)));
      }
      tags.put(tag, known);
    }
    return known;
  }

  /** Returns what a text param is made from, if numbers or booleans decide it; or else null. */
  @Nullable Expr chosenText(String param) {
    return chosenTexts.get(param);
  }

  /** Tests whether a slot holds the current tick. */
  static Operand isNow(int slot) {
    return slot == Layout.NONE
        ? Operand.ofBoolean(false)
        : new Operand.Compare(Relation.EQUAL, Operand.load(slot), NOW);
  }

  /** Tests whether a slot has any bit of a mask. */
  static Operand hasBits(int slot, long mask) {
    return new Operand.Compare(
        Relation.UNEQUAL, Primitive.AND.of(Operand.load(slot), Operand.ofLong(mask)), ZERO);
  }

  /** Tests one of the bits that begin in a slot. */
  static Operand hasBit(int first, int bit) {
    return hasBits(first + bit / Long.SIZE, 1L << (bit % Long.SIZE));
  }

  static Op setBit(int first, int bit, boolean on) {
    long mask = 1L << (bit % Long.SIZE);
    return update(first + bit / Long.SIZE, on ? Primitive.OR : Primitive.AND, on ? mask : ~mask);
  }

  static Operand isSet(Cell bit) {
    return hasBits(bit.slot(), Layout.waitingBit(bit.index()));
  }

  static Op set(Cell bit, boolean on) {
    return setBit(bit.slot(), bit.index() % Layout.TRIGGERS_PER_SLOT, on);
  }

  static Operand all(List<Operand> tests) {
    return tests.size() == 1 ? tests.get(0) : new Operand.Logic(true, List.copyOf(tests));
  }

  static Operand any(List<Operand> tests) {
    return tests.size() == 1 ? tests.get(0) : new Operand.Logic(false, List.copyOf(tests));
  }

  static void clear(int from, int to, List<Op> ops) {
    if (to > from) {
      ops.add(new Op.Clear(from, to));
    }
  }

  static Op returnIf(Operand test) {
    return new Op.If(test, List.of(new Op.Return(true)));
  }

  static Op update(int slot, Primitive primitive, long operand) {
    return new Op.Store(slot, primitive.of(Operand.load(slot), Operand.ofLong(operand)));
  }

  static Op signal(Event event, int subject, int detail) {
    return new Op.Signal(event.code(), subject, detail);
  }

  /** Adds a signal that only a traced program gives. */
  void trace(Event event, int subject, List<Op> ops) {
    if (traced) {
      ops.add(signal(event, subject, 0));
    }
  }
}
