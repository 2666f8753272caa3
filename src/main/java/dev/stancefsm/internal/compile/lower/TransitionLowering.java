package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Exiting and entering states, with what history and {@code back} remember on the way. */
final class TransitionLowering {
  /** The temporary slots in which {@code back} is worked out. */
  private static final int LEFT = 0;

  private static final int TARGET = 1;
  private static final int WAY_BACK = 2;
  private static final int STEPS_LEFT = 3;

  private final ProgramBuilder program;
  private final Layout layout;

  TransitionLowering(ProgramBuilder program) {
    this.program = program;
    this.layout = program.layout;
  }

  /**
   * Adds the picking of a transition's target, the exits and the entries.
   *
   * @param refusal gives what to do instead if a final state is in the way of a switcher's pick
   */
  void move(
      TransitionDef transition, ExprLowering exprs, Supplier<List<Op>> refusal, List<Op> ops) {
    StateDef source = transition.source();
    if (transition.toBack()) {
      ops.add(ProgramBuilder.signal(Event.TAKING, transition.id(), -1));
      ops.add(program.run(Routine.EXIT, source));
      resume(source.parent(), layout.states().memory(source), Routine.RESUME, ops);
    } else if (transition.via() == null) {
      ops.addAll(moveTo(transition, transition.targets().get(0)));
    } else {
      List<Op.Case> cases = new ArrayList<>();
      for (StateDef target : transition.targets()) {
        List<Op> move = moveTo(transition, target);
        List<Operand> ended = program.finals.inTheWayOf(source, target);
        if (!ended.isEmpty()) {
          move.add(0, new Op.If(ProgramBuilder.any(ended), refusal.get()));
        }
        cases.add(new Op.Case(cases.size(), target.name(), move));
      }
      int picked = program.calls.temporary(0);
      ops.add(new Op.Store(picked, program.calls.pick(transition.via(), transition, exprs)));
      ops.add(new Op.Switch(picked, cases));
    }
  }

  private List<Op> moveTo(TransitionDef transition, StateDef target) {
    StateDef source = transition.source();
    StateDef parent = target.parent();
    List<Op> ops = new ArrayList<>();
    ops.add(ProgramBuilder.signal(Event.TAKING, transition.id(), target.id()));
    if (parent.encloses(source)) {
      // The state to leave is known now, so nothing needs looking up during the tick.
      StateDef left = parent.childToward(source);
      if (left != target && layout.states().memory(target) != Layout.NONE) {
        ops.addAll(rememberBack(ProgramBuilder.id(left), target));
      }
      ops.add(program.run(Routine.EXIT, left));
      ops.add(program.run(Routine.ENTER, target));
      return ops;
    }
    ops.add(program.run(Routine.REACH, target));
    enterBelow(target, false, ops);
    finishLayersAround(target, ops);
    if (source.encloses(target) && transition.on().isEmpty()) {
      markOverruledAround(target, ops);
    }
    for (StateDef above = parent;
        !transition.on().isEmpty() && source.encloses(above);
        above = above.parent()) {
      touch(above, ops);
    }
    return ops;
  }

  List<Op> reach(StateDef state) {
    StateDef parent = state.parent();
    List<Op> ops = new ArrayList<>();
    if (state.isLayer()) {
      ops.add(program.run(Routine.REACH, parent));
      layers(parent, 0, parent.children().size(), 0, indexOf(state), ops);
    } else {
      List<Op> leave = new ArrayList<>();
      if (layout.states().memory(state) != Layout.NONE) {
        leave.add(
            new Op.If(
                program.isActive(state),
                List.of(),
                rememberBack(Operand.load(program.childLane(parent)), state)));
      }
      leave.add(program.run(Routine.EXIT_CHILD, parent));
      if (isAlwaysActive(parent)) {
        ops.addAll(leave);
      } else {
        ops.add(
            new Op.If(
                program.isActive(parent), leave, List.of(program.run(Routine.REACH, parent))));
      }
    }
    ops.add(program.run(Routine.ENTER_ONLY, state));
    return ops;
  }

  private static boolean isAlwaysActive(StateDef state) {
    return state.isRoot() || (state.isLayer() && isAlwaysActive(state.parent()));
  }

  /** Returns whether a state's children go back by an old recording's {@code previous}. */
  private boolean canLoop(StateDef parent) {
    for (StateDef child : layout.states().goingBack(parent)) {
      for (TransitionDef transition : child.transitions()) {
        if (transition.toBack() && transition.written().contains(TransitionDef.PREVIOUS)) {
          return !program.isCurrent();
        }
      }
    }
    return false;
  }

  private List<Op> rememberBack(Operand left, StateDef target) {
    int note = program.calls.temporary(LEFT);
    return List.of(
        new Op.Store(note, left),
        new Op.Store(program.calls.temporary(TARGET), ProgramBuilder.id(target)),
        new Op.If(
            program.call(Routine.NOTE_BACK, target.parent(), 0, 0),
            List.of(new Op.Store(layout.states().memory(target), Operand.load(note)))));
  }

  /**
   * Puts what an instant state remembers in its place, and looks for the target on the way back.
   */
  List<Op> noteBack(StateDef parent) {
    int left = program.calls.temporary(LEFT);
    int at = program.calls.temporary(WAY_BACK);
    boolean loops = canLoop(parent);
    List<Op.Case> instants = new ArrayList<>();
    for (StateDef child : layout.states().goingBack(parent)) {
      if (child.traits().instant()) {
        Operand memory = loops ? Operand.load(layout.states().memory(child)) : leadsTo(child);
        instants.add(new Op.Case(child.id(), child.name(), List.of(new Op.Store(left, memory))));
      }
    }
    if (loops) {
      return List.of(new Op.Switch(left, instants), new Op.Return(true));
    }
    Operand elsewhere =
        new Operand.Compare(
            Relation.UNEQUAL, Operand.load(at), Operand.load(program.calls.temporary(TARGET)));
    return List.of(
        new Op.Switch(left, instants),
        new Op.Store(at, Operand.load(left)),
        new Op.Store(
            program.calls.temporary(STEPS_LEFT),
            Operand.ofLong(layout.states().goingBack(parent).size())),
        new Op.Repeat(
            new Operand.Logic(
                true, List.of(elsewhere, program.call(Routine.FOLLOW_BACK, parent, 0, 0)))),
        ProgramBuilder.returnIf(elsewhere));
  }

  /** The steps are counted, since an initial state that remembers nothing leads back to itself. */
  List<Op> followBack(StateDef parent) {
    int at = program.calls.temporary(WAY_BACK);
    int steps = program.calls.temporary(STEPS_LEFT);
    List<Op.Case> cases = new ArrayList<>();
    for (StateDef child : layout.states().goingBack(parent)) {
      if (StateSlots.goesBack(child)) {
        cases.add(
            new Op.Case(
                child.id(),
                child.name(),
                List.of(new Op.Store(at, leadsTo(child)), new Op.Return(true))));
      }
    }
    return List.of(
        new Op.If(
            new Operand.Compare(Relation.EQUAL, Operand.load(steps), ProgramBuilder.ZERO),
            List.of(ProgramBuilder.RETURN)),
        ProgramBuilder.update(steps, Operand.Primitive.ADD, -1),
        new Op.Switch(at, cases));
  }

  private Operand leadsTo(StateDef state) {
    Operand remembered = Operand.load(layout.states().memory(state));
    return new Operand.Select(
        new Operand.Compare(Relation.EQUAL, remembered, ProgramBuilder.ZERO),
        ProgramBuilder.id(state.parent().initial()),
        remembered);
  }

  private void touch(StateDef state, List<Op> ops) {
    if (layout.scratch.touched[state.id()] != Layout.NONE) {
      ops.add(
          ProgramBuilder.setBit(
              layout.scratch.firstTouched, layout.scratch.touched[state.id()], true));
    }
  }

  private void finishLayersAround(StateDef inner, List<Op> ops) {
    for (StateDef state = inner.parent(); !isAlwaysActive(state); state = state.parent()) {
      if (state.isLayer() && state.lastId() < state.parent().lastId()) {
        ops.add(program.run(Routine.FINISH_LAYERS, state));
        return;
      }
    }
  }

  /** If the next layer is already active, the parent was never left, and nor was anything above. */
  List<Op> finishLayers(StateDef layer) {
    List<StateDef> layers = layer.parent().children();
    int next = indexOf(layer) + 1;
    List<Op> rest = new ArrayList<>();
    layers(layer.parent(), 0, layers.size(), next, layers.size(), rest);
    finishLayersAround(layer, rest);
    return List.of(new Op.If(program.isActive(layers.get(next)), List.of(), rest));
  }

  /**
   * Enters the wanted layers among those from {@code from} up to {@code to}. Only halves, quarters
   * and so on get a procedure, so that all transitions share a few, however many layers there are.
   */
  private void layers(
      StateDef parent, int from, int to, int wantedFrom, int wantedTo, List<Op> ops) {
    if (wantedFrom <= from && to <= wantedTo) {
      ops.add(
          to - from == 1
              ? program.run(Routine.ENTER, parent.children().get(from))
              : new Op.Do(program.call(Routine.ENTER_LAYERS, parent, from, to)));
    } else if (wantedFrom < to && from < wantedTo) {
      int middle = (from + to) / 2;
      layers(parent, from, middle, wantedFrom, wantedTo, ops);
      layers(parent, middle, to, wantedFrom, wantedTo, ops);
    }
  }

  List<Op> enterLayers(StateDef parent, int from, int to) {
    List<Op> ops = new ArrayList<>();
    int middle = (from + to) / 2;
    layers(parent, from, middle, from, to, ops);
    layers(parent, middle, to, from, to, ops);
    return ops;
  }

  private static int indexOf(StateDef layer) {
    return Collections.binarySearch(
        layer.parent().children(), layer, Comparator.comparingInt(StateDef::id));
  }

  private void markOverruledAround(StateDef inner, List<Op> ops) {
    for (StateDef state = inner.parent(); !state.isRoot(); state = state.parent()) {
      if (layout.states().overruledAt[state.id()] != Layout.NONE) {
        ops.add(program.run(Routine.MARK_OVERRULED, state));
        return;
      }
    }
  }

  List<Op> markOverruled(StateDef state) {
    List<Op> ops =
        new ArrayList<>(
            List.of(new Op.Store(layout.states().overruledAt[state.id()], ProgramBuilder.NOW)));
    markOverruledAround(state, ops);
    return ops;
  }

  List<Op> enter(StateDef state, boolean deep) {
    List<Op> ops = new ArrayList<>(List.of(program.run(Routine.ENTER_ONLY, state)));
    enterBelow(state, deep, ops);
    return ops;
  }

  private void enterBelow(StateDef state, boolean underDeep, List<Op> ops) {
    boolean deep = underDeep || state.traits().history() == History.DEEP;
    if (!state.isExclusive()) {
      for (StateDef layer : state.children()) {
        ops.add(program.run(deep ? Routine.ENTER_DEEP : Routine.ENTER, layer));
      }
    } else if (deep || state.traits().history() == History.SHALLOW) {
      resume(state, layout.states().last(state), deep ? Routine.RESUME_DEEP : Routine.RESUME, ops);
    } else {
      ops.add(program.run(Routine.ENTER, state.initial()));
    }
  }

  /** Enters the child whose id is in a slot, or the initial one if the slot holds none. */
  private void resume(StateDef parent, int slot, Routine routine, List<Op> ops) {
    int lane = program.childLane(parent);
    Operand remembered = Operand.load(slot);
    ops.add(
        new Op.If(
            new Operand.Compare(Relation.EQUAL, remembered, ProgramBuilder.ZERO),
            List.of(new Op.Store(lane, ProgramBuilder.id(parent.initial()))),
            List.of(new Op.Store(lane, remembered))));
    ops.add(program.run(routine, parent));
  }

  List<Op> enterOnly(StateDef state) {
    List<Op> ops = new ArrayList<>();
    if (!state.isRoot()) {
      Operand id = ProgramBuilder.id(state);
      store(layout.states().lane(state), id, ops);
      store(layout.states().last(state.parent()), id, ops);
    }
    Scratch scratch = layout.scratch;
    store(
        StateSlots.hasOwnAge(state) ? layout.states().entered(state) : Layout.NONE,
        state.hasOwnClock()
            ? ProgramBuilder.ZERO
            : Operand.load(layout.states().clock(state).slot()),
        ops);
    store(layout.states().enteredIn[state.id()], ProgramBuilder.NOW, ops);
    store(
        layout.states().fresh[state.id()],
        scratch.hasDeliveries ? Operand.load(scratch.freshMark) : ProgramBuilder.NOW,
        ops);
    touch(state, ops);
    if (state.behaviour().paused() != null) {
      ops.add(ProgramBuilder.set(layout.clocks().paused(state), false));
    }
    for (Cell cell : layout.states().cells(state)) {
      if (cell.kind() == Cell.Kind.ACTED || cell.kind() == Cell.Kind.MISSED) {
        ops.add(ProgramBuilder.set(cell, false));
      }
    }
    store(layout.states().overruledAt[state.id()], ProgramBuilder.ZERO, ops);
    clearMemories(state, ops);
    announce(state, ops);
    evaluateWaits(state, new BitSet(0), ops);
    return ops;
  }

  private void announce(StateDef state, List<Op> ops) {
    ops.add(ProgramBuilder.signal(Event.ENTERED, state.id(), 0));
    program.clocks.readScale(new ExprLowering(program, state), ops);
    ops.addAll(ActionLowering.of(state.behaviour().enter(), program.acting(state)));
  }

  private void clearMemories(StateDef state, List<Op> ops) {
    List<StateDef> children = layout.states().goingBack(state);
    if (!children.isEmpty()) {
      int first = layout.states().memory(children.get(0));
      ops.add(new Op.Clear(first, first + children.size()));
    }
  }

  private void evaluateWaits(StateDef state, BitSet known, List<Op> ops) {
    for (TransitionDef transition : state.transitions()) {
      if (transition.after() != null
          && layout.states().waitSlot(transition) != Layout.NONE
          && !known.get(transition.id())) {
        store(
            layout.states().waitSlot(transition),
            program.acting(state).times().length(transition.after(), 0),
            ops);
      }
    }
  }

  List<Op> exit(StateDef state) {
    List<Op> ops = new ArrayList<>();
    if (state.isExclusive()) {
      ops.add(program.run(Routine.EXIT_CHILD, state));
    } else {
      for (int i = state.children().size() - 1; i >= 0; i--) {
        ops.add(program.run(Routine.EXIT, state.children().get(i)));
      }
    }
    ops.addAll(ActionLowering.of(state.behaviour().exit(), program.acting(state)));
    ops.add(ProgramBuilder.signal(Event.EXITED, state.id(), 0));
    store(layout.states().lane(state), ProgramBuilder.ZERO, ops);
    return ops;
  }

  /** Adds what an active state, and those inside it, lack. See {@link Lowering#repair}. */
  void complete(StateDef state, Lowering.Gaps gaps, List<Op> ops) {
    if (!gaps.kept().get(state.id())) {
      // A new parent's cells are in place already, and hold what its old children remembered.
      announce(state, ops);
    }
    evaluateWaits(state, gaps.waits(), ops);
    for (TransitionDef transition : state.transitions()) {
      // One that is new to a state, and whose time has passed, is not made up for.
      Cell acted = layout.clocks().acted(transition);
      if (acted != null && gaps.kept().get(state.id()) && !gaps.acted().get(acted.index())) {
        TimeLowering times = program.acting(state).times();
        Operand aged = new Operand.Compare(Relation.GREATER, times.age(state), ProgramBuilder.ZERO);
        ops.add(
            new Op.If(
                ProgramBuilder.all(List.of(aged, times.isDue(transition))),
                List.of(ProgramBuilder.set(acted, true))));
      }
    }
    boolean hasChild = false;
    for (StateDef child : state.children()) {
      if (gaps.active().get(child.id())) {
        hasChild = true;
        complete(child, gaps, ops);
      } else if (state.isLayered()) {
        ops.add(program.run(Routine.ENTER, child));
      }
    }
    if (state.isExclusive() && !hasChild) {
      ops.add(program.run(Routine.ENTER, state.initial()));
    }
  }

  private static void store(int slot, Operand value, List<Op> ops) {
    if (slot != Layout.NONE) {
      ops.add(new Op.Store(slot, value));
    }
  }
}
