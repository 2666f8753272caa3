package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of a tick: triggers, timers, stepping, settling and frames. */
final class TickLowering {
  private final ProgramBuilder program;
  private final TransitionLowering transitions;
  private final Layout layout;
  private final StateDef root;

  /** The ids of the states that are, or enclose, an instant state. */
  private final BitSet instants = new BitSet();

  /** Likewise for a state that runs its {@code tick} actions on entry. */
  private final BitSet fresh = new BitSet();

  /** Likewise for a state with {@code frame} actions. */
  private final BitSet frames = new BitSet();

  /** The ids of states that have a transition to a state inside them. */
  private final BitSet inward = new BitSet();

  TickLowering(ProgramBuilder program) {
    this.program = program;
    this.transitions = program.transitions;
    this.layout = program.layout;
    this.root = program.machine.root();
    for (StateDef state : program.machine.states()) {
      markUpward(instants, state, state.traits().instant());
      markUpward(fresh, state, layout.fresh[state.id()] != Layout.NONE);
      markUpward(frames, state, !state.behaviour().frame().isEmpty());
      for (TransitionDef transition : state.transitions()) {
        for (StateDef target : transition.targets()) {
          if (state.encloses(target)) {
            inward.set(state.id());
          }
        }
      }
    }
  }

  private static void markUpward(BitSet set, StateDef from, boolean marked) {
    for (StateDef state = from;
        marked && !set.get(state.id());
        state = state.isRoot() ? state : state.parent()) {
      set.set(state.id());
    }
  }

  List<Op> start() {
    List<Op> ops = new ArrayList<>();
    // A machine that has run may be restored to a snapshot from before its start.
    forgetSensors(ops);
    ops.add(program.run(Routine.ENTER, root));
    if (!instants.isEmpty()) {
      ops.add(program.run(Routine.SETTLE, root));
    }
    return ops;
  }

  void forgetSensors(List<Op> ops) {
    if (layout.endOfSensors > layout.firstSensors) {
      ops.add(new Op.Clear(layout.firstSensors, layout.endOfSensors));
    }
  }

  List<Op> stop() {
    List<Op> ops = new ArrayList<>();
    forgetSensors(ops);
    ops.add(program.run(Routine.EXIT, root));
    return betweenTicks(ops);
  }

  List<Op> tick() {
    List<Op> ops = new ArrayList<>();
    ops.add(ProgramBuilder.update(Layout.TICK, Primitive.ADD, 1));
    forgetSensors(ops);
    for (int slot = Layout.FIRST_TRIGGERS; slot < layout.firstTimer; slot++) {
      ops.add(ProgramBuilder.update(slot, Primitive.SHIFT_LEFT, Layout.TRIGGERS_PER_SLOT));
    }
    for (TimerDef timer : program.machine.timers()) {
      if (timer.start() != null) {
        List<Op> read = new ArrayList<>();
        program.trace(Event.READING_TIMER, timer.index(), read);
        read.add(
            new Op.If(
                new ExprLowering(program, timer.owner()).watched().lower(timer.start()),
                ActionLowering.start(program, timer)));
        ops.addAll(
            timer.owner().isRoot()
                ? read
                : List.of(new Op.If(program.isActive(timer.owner()), read)));
      }
    }
    ops.add(program.run(Routine.STEP, root));
    return ops;
  }

  /**
   * Makes every trigger false before operations that run between ticks. A tick does not do so as it
   * ends, since the next one shifts the old triggers out anyway.
   */
  List<Op> betweenTicks(List<Op> body) {
    List<Op> ops = new ArrayList<>();
    for (int slot = Layout.FIRST_TRIGGERS; slot < layout.firstTimer; slot++) {
      ops.add(ProgramBuilder.update(slot, Primitive.AND, (1L << Layout.TRIGGERS_PER_SLOT) - 1));
    }
    ops.addAll(body);
    return ops;
  }

  List<Op> step(StateDef state) {
    List<Op> ops = new ArrayList<>();
    if (state.isLayer()) {
      // An earlier layer may have left, or re-entered, the state that has the layers.
      ops.add(new Op.If(new Operand.Not(isUndisturbed(state)), List.of(ProgramBuilder.RETURN)));
    } else if (canBeEnteredFromAbove(state)) {
      ops.add(
          new Op.If(ProgramBuilder.isNow(layout.entered(state)), List.of(ProgramBuilder.RETURN)));
    }
    int led = layout.led[state.id()];
    if (led == Layout.NONE) {
      ops.addAll(search(state, false));
    } else {
      List<Op> overruled = new ArrayList<>();
      program.trace(Event.OVERRULED, state.id(), overruled);
      ops.add(new Op.If(ProgramBuilder.isNow(led), overruled, search(state, false)));
    }
    ops.addAll(inward.get(state.id()) ? List.of(program.run(Routine.STAY, state)) : stay(state));
    return ops;
  }

  List<Op> stay(StateDef state) {
    List<Op> ops = ActionLowering.of(state.behaviour().tick(), new ExprLowering(program, state));
    descend(state, Routine.STEP, null, ops);
    return ops;
  }

  private boolean canBeEnteredFromAbove(StateDef state) {
    return !state.isRoot()
        && (inward.get(state.parent().id()) || canBeEnteredFromAbove(state.parent()));
  }

  /** Tests that a state is active and was not entered in this tick. */
  private Operand isUndisturbed(StateDef state) {
    return new Operand.Logic(
        true,
        List.of(
            program.isActive(state), new Operand.Not(ProgramBuilder.isNow(layout.entered(state)))));
  }

  /** Tries a state's transitions in order. One that ends the search returns from the procedure. */
  private List<Op> search(StateDef state, boolean settling) {
    ExprLowering exprs = new ExprLowering(program, state);
    List<Op> ops = new ArrayList<>();
    for (TransitionDef transition : state.transitions()) {
      List<Operand> guards = new ArrayList<>();
      if (transition.after() != null) {
        int slot = layout.waitSlot(transition);
        Operand wait =
            slot == Layout.NONE ? exprs.length(transition.after(), 0) : Operand.load(slot);
        guards.add(new Operand.Compare(Relation.AT_LEAST, program.age(state), wait));
      }
      if (transition.when() != null) {
        guards.add(exprs.watched().lower(transition.when()));
      }
      program.trace(Event.TRYING, transition.id(), ops);
      Operand holds =
          guards.size() == 1 ? guards.get(0) : new Operand.Logic(true, List.copyOf(guards));
      // One with a resting target may hold in every tick, and do nothing.
      boolean rare = transition.hasTarget() && transition.restingTarget() == null;
      ops.add(new Op.If(holds, List.copyOf(take(transition, exprs, settling)), List.of(), rare));
    }
    return ops;
  }

  /** Lowers what follows when a transition holds. While settling, it returns true if it moves. */
  private List<Op> take(TransitionDef transition, ExprLowering exprs, boolean settling) {
    StateDef source = transition.source();
    StateDef resting = transition.restingTarget();
    List<Op> ops = new ArrayList<>();
    program.trace(Event.HELD, transition.id(), ops);
    if (resting != null) {
      List<Op> stay = new ArrayList<>();
      program.trace(Event.STAYED, transition.id(), stay);
      stay.addAll(List.of(program.run(Routine.STAY, source), ProgramBuilder.RETURN));
      ops.add(new Op.If(program.isActive(resting), stay));
    }
    ops.addAll(ActionLowering.of(transition.actions(), exprs));
    if (!transition.hasTarget()) {
      return ops;
    }
    transitions.move(transition, exprs, ops);
    if (!settling) {
      afterMove(transition, ops);
    }
    ops.add(new Op.Return(settling));
    return ops;
  }

  /**
   * Adds what a move leaves to do: settling, ticks on entry, and the rest of a source that stays.
   */
  private void afterMove(TransitionDef transition, List<Op> ops) {
    StateDef source = transition.source();
    boolean settles = transition.toPrevious() && instants.get(source.parent().id());
    boolean owesTick = transition.toPrevious() && fresh.get(source.parent().id());
    boolean survives = false;
    StateDef outermost = root;
    for (StateDef target : transition.targets()) {
      outermost = transition.pivot(target).childToward(target);
      settles |= instants.get(outermost.id());
      owesTick |= fresh.get(outermost.id());
      survives |= source.encloses(target);
    }
    if (settles) {
      ops.add(program.run(Routine.SETTLE, root));
    }
    if (owesTick || (settles && !fresh.isEmpty())) {
      // Only what was just entered is owed a tick, and often the search can begin right there.
      boolean known = !settles && transition.targets().size() == 1;
      ops.add(program.run(Routine.TICK_FRESH, known ? outermost : root));
    }
    if (survives) {
      ops.add(new Op.If(isUndisturbed(source), List.of(program.run(Routine.STAY, source))));
    }
  }

  /**
   * Settles in a loop, first in file order each time. That is the order that settling inside each
   * transition would give, but a long chain needs no stack.
   */
  List<Op> settle() {
    Operand settleOne = program.call(Routine.SETTLE_FIRST, root, 0, 0);
    return List.of(
        new Op.If(ProgramBuilder.isNow(layout.settled), List.of(), forgetSettled()),
        new Op.Repeat(settleOne));
  }

  private List<Op> forgetSettled() {
    return List.of(
        new Op.Store(layout.settled, ProgramBuilder.NOW),
        new Op.Clear(layout.settled + 1, layout.kept()));
  }

  /**
   * Adds the settling of every instant state that was just entered, except those with given ids.
   */
  void settleAllBut(BitSet spared, List<Op> ops) {
    if (!instants.isEmpty()) {
      ops.addAll(forgetSettled());
      for (int id = spared.nextSetBit(0); id >= 0; id = spared.nextSetBit(id + 1)) {
        if (layout.instantBit[id] != Layout.NONE) {
          ops.add(ProgramBuilder.update(settledSlot(id), Primitive.OR, settledMask(id)));
        }
      }
      ops.add(program.run(Routine.SETTLE, root));
    }
  }

  List<Op> settleFirst(StateDef state) {
    List<Op> ops = new ArrayList<>();
    int id = state.id();
    if (state.isLeaf()) {
      ops.add(ProgramBuilder.update(settledSlot(id), Primitive.OR, settledMask(id)));
      program.trace(Event.SETTLING, id, ops);
      ops.addAll(search(state, true));
      ops.add(new Op.Return(true));
      Operand unsettled = new Operand.Not(ProgramBuilder.hasBits(settledSlot(id), settledMask(id)));
      return List.of(
          new Op.If(
              new Operand.Logic(
                  true, List.of(ProgramBuilder.isNow(layout.entered(state)), unsettled)),
              ops));
    }
    List<Op.Case> cases = new ArrayList<>();
    for (StateDef child : state.children()) {
      if (instants.get(child.id())) {
        Op pass = ProgramBuilder.returnIf(program.call(Routine.SETTLE_FIRST, child, 0, 0));
        ops.add(pass);
        cases.add(new Op.Case(child.id(), child.name(), List.of(pass)));
      }
    }
    return state.isLayered() ? ops : List.of(new Op.Switch(program.childLane(state), cases));
  }

  private int settledSlot(int id) {
    return layout.settled + 1 + layout.instantBit[id] / Long.SIZE;
  }

  private long settledMask(int id) {
    return 1L << (layout.instantBit[id] % Long.SIZE);
  }

  List<Op> tickFresh(StateDef state) {
    List<Op> ops = new ArrayList<>();
    int slot = layout.fresh[state.id()];
    if (slot != Layout.NONE) {
      List<Op> owed = ActionLowering.of(state.behaviour().tick(), new ExprLowering(program, state));
      owed.add(0, new Op.Store(slot, ProgramBuilder.ZERO));
      ops.add(new Op.If(ProgramBuilder.isNow(slot), owed));
    }
    descend(state, Routine.TICK_FRESH, fresh, ops);
    return ops;
  }

  List<Op> frame(StateDef state) {
    List<Op> ops =
        ActionLowering.of(
            state.behaviour().frame(),
            new ExprLowering(program, state).with(ExprLowering.Mode.FRAME));
    descend(state, Routine.FRAME, frames, ops);
    return ops;
  }

  /** Adds a routine for each active child whose id is wanted. */
  private void descend(StateDef state, Routine routine, @Nullable BitSet wanted, List<Op> ops) {
    int next = wanted == null ? state.id() + 1 : wanted.nextSetBit(state.id() + 1);
    if (next < 0 || next > state.lastId()) {
      return;
    } else if (state.isExclusive()) {
      ops.add(program.eachChild(state, routine, wanted));
      return;
    }
    for (StateDef layer : state.children()) {
      if (wanted == null || wanted.get(layer.id())) {
        ops.add(program.run(routine, layer));
      }
    }
  }
}
