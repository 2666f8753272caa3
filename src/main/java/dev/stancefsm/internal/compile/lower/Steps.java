package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Test;
import dev.stancefsm.internal.compile.program.Whole;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order of a tick: triggers, timers, stepping, settling and frames. */
final class Steps {
  private final Build build;
  private final Moves moves;
  private final Layout layout;
  private final StateDef root;

  /** The ids of states that are, or enclose, an instant state; likewise for the next two. */
  private final BitSet instants = new BitSet();

  private final BitSet fresh = new BitSet();
  private final BitSet frames = new BitSet();

  /** The ids of states that have a transition to a state inside them. */
  private final BitSet inward = new BitSet();

  Steps(Build build, Moves moves) {
    this.build = build;
    this.moves = moves;
    this.layout = build.layout;
    this.root = build.machine.root();
    for (StateDef state : build.machine.states()) {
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
    ops.add(build.run(Routine.ENTER, root));
    if (!instants.isEmpty()) {
      ops.add(build.run(Routine.SETTLE, root));
    }
    return ops;
  }

  private void forgetSensors(List<Op> ops) {
    if (layout.endOfSensors > layout.firstSensors) {
      ops.add(new Op.Clear(layout.firstSensors, layout.endOfSensors));
    }
  }

  List<Op> tick() {
    List<Op> ops = new ArrayList<>();
    ops.add(Build.update(Layout.TICK, Whole.Operation.ADD, 1));
    forgetSensors(ops);
    for (int slot = Layout.FIRST_TRIGGERS; slot < layout.firstTimer; slot++) {
      ops.add(Build.update(slot, Whole.Operation.SHIFT_LEFT, Layout.TRIGGERS_PER_SLOT));
    }
    for (TimerDef timer : build.machine.timers()) {
      if (timer.start() != null) {
        build.trace(Event.READING_TIMER, timer.index(), ops);
        ops.add(
            new Op.If(
                new Terms(build, root).watched().test(timer.start()), Effects.start(build, timer)));
      }
    }
    ops.add(build.run(Routine.STEP, root));
    return ops;
  }

  /**
   * Prepares operations to run between ticks, where no trigger is true. A tick leaves that to them,
   * since the next one shifts the old triggers out anyway.
   */
  List<Op> betweenTicks(List<Op> body) {
    List<Op> ops = new ArrayList<>();
    for (int slot = Layout.FIRST_TRIGGERS; slot < layout.firstTimer; slot++) {
      ops.add(Build.update(slot, Whole.Operation.AND, (1L << Layout.TRIGGERS_PER_SLOT) - 1));
    }
    ops.addAll(body);
    return ops;
  }

  List<Op> step(StateDef state) {
    List<Op> ops = new ArrayList<>();
    if (state.isLayer()) {
      // An earlier layer may have left, or re-entered, the state that has the layers.
      ops.add(new Op.If(new Test.Not(isUndisturbed(state)), List.of(Build.RETURN)));
    } else if (canBeEnteredFromAbove(state)) {
      ops.add(new Op.If(Build.isNow(layout.entered(state)), List.of(Build.RETURN)));
    }
    int led = layout.led[state.id()];
    if (led == Layout.NONE) {
      ops.addAll(search(state, false));
    } else {
      List<Op> overruled = new ArrayList<>();
      build.trace(Event.OVERRULED, state.id(), overruled);
      ops.add(new Op.If(Build.isNow(led), overruled, search(state, false)));
    }
    ops.addAll(
        inward.get(state.id()) ? List.of(build.run(Routine.CONTINUE, state)) : carryOn(state));
    return ops;
  }

  List<Op> carryOn(StateDef state) {
    List<Op> ops = Effects.of(state.behaviour().tick(), new Terms(build, state));
    descend(state, Routine.STEP, null, ops);
    return ops;
  }

  private boolean canBeEnteredFromAbove(StateDef state) {
    return !state.isRoot()
        && (inward.get(state.parent().id()) || canBeEnteredFromAbove(state.parent()));
  }

  /** Tests that a state is active and was not entered in this tick. */
  private Test isUndisturbed(StateDef state) {
    return new Test.Logic(
        true, List.of(build.isActive(state), new Test.Not(Build.isNow(layout.entered(state)))));
  }

  /** Tries a state's transitions in order. One that ends the search returns from the procedure. */
  private List<Op> search(StateDef state, boolean settling) {
    Terms terms = new Terms(build, state);
    List<Op> ops = new ArrayList<>();
    for (TransitionDef transition : state.transitions()) {
      List<Test> guards = new ArrayList<>();
      if (transition.after() != null) {
        int slot = layout.waitSlot(transition);
        Whole wait =
            slot == Layout.NONE
                ? new Whole.Literal(layout.constantWait(transition))
                : new Whole.Load(slot);
        guards.add(new Test.Wholes(Relation.AT_LEAST, build.age(state), wait));
      }
      if (transition.when() != null) {
        guards.add(terms.watched().test(transition.when()));
      }
      build.trace(Event.TRYING, transition.id(), ops);
      Test holds = guards.size() == 1 ? guards.get(0) : new Test.Logic(true, List.copyOf(guards));
      // One that aims inward may hold in every tick, and do nothing.
      boolean seldom = transition.hasTarget() && !mayStay(transition);
      ops.add(new Op.If(holds, List.copyOf(take(transition, terms, settling)), List.of(), seldom));
    }
    return ops;
  }

  private static boolean mayStay(TransitionDef transition) {
    List<StateDef> targets = transition.targets();
    return !transition.reenter()
        && !targets.isEmpty()
        && transition.source().encloses(targets.get(0));
  }

  private List<Op> take(TransitionDef transition, Terms terms, boolean settling) {
    StateDef source = transition.source();
    List<StateDef> targets = transition.targets();
    List<Op> ops = new ArrayList<>();
    build.trace(Event.HELD, transition.id(), ops);
    if (mayStay(transition)) {
      List<Op> stay = new ArrayList<>();
      build.trace(Event.STAYED, transition.id(), stay);
      stay.addAll(List.of(build.run(Routine.CONTINUE, source), Build.RETURN));
      ops.add(new Op.If(build.isActive(targets.get(0)), stay));
    }
    ops.addAll(Effects.of(transition.actions(), terms));
    if (!transition.hasTarget()) {
      return ops;
    }
    moves.move(transition, terms, ops);
    if (!settling) {
      afterMove(transition, ops);
    }
    ops.add(new Op.Return(settling));
    return ops;
  }

  private void afterMove(TransitionDef transition, List<Op> ops) {
    StateDef source = transition.source();
    boolean settles = transition.toPrevious() && instants.get(source.parent().id());
    boolean ticks = transition.toPrevious() && fresh.get(source.parent().id());
    boolean survives = false;
    StateDef outermost = root;
    for (StateDef target : transition.targets()) {
      outermost = Moves.around(source, target).childToward(target);
      settles |= instants.get(outermost.id());
      ticks |= fresh.get(outermost.id());
      survives |= source.encloses(target);
    }
    if (settles) {
      ops.add(build.run(Routine.SETTLE, root));
    }
    if (ticks || (settles && !fresh.isEmpty())) {
      // Only what was just entered is owed a tick, and often the search can begin right there.
      boolean known = !settles && transition.targets().size() == 1;
      ops.add(build.run(Routine.TICK_FRESH, known ? outermost : root));
    }
    if (survives) {
      ops.add(new Op.If(isUndisturbed(source), List.of(build.run(Routine.CONTINUE, source))));
    }
  }

  /**
   * Settles in a loop, first in file order each time. That is the order that settling inside each
   * transition would give, but a long chain needs no stack.
   */
  List<Op> settle() {
    Test settleOne = new Test.Returns(build.procedure(Routine.SETTLE_FIRST, root, 0, 0));
    return List.of(
        new Op.If(Build.isNow(layout.settled), List.of(), forgetSettled()),
        new Op.Repeat(settleOne));
  }

  private List<Op> forgetSettled() {
    return List.of(
        new Op.Store(layout.settled, Build.NOW), new Op.Clear(layout.settled + 1, layout.kept()));
  }

  /**
   * Adds the settling of every instant state that was just entered, except those with given ids.
   */
  void settleAllBut(BitSet spared, List<Op> ops) {
    if (!instants.isEmpty()) {
      ops.addAll(forgetSettled());
      for (int id = spared.nextSetBit(0); id >= 0; id = spared.nextSetBit(id + 1)) {
        if (layout.instantBit[id] != Layout.NONE) {
          ops.add(Build.update(settledSlot(id), Whole.Operation.OR, settledMask(id)));
        }
      }
      ops.add(build.run(Routine.SETTLE, root));
    }
  }

  List<Op> settleFirst(StateDef state) {
    List<Op> ops = new ArrayList<>();
    int id = state.id();
    if (state.isLeaf()) {
      ops.add(Build.update(settledSlot(id), Whole.Operation.OR, settledMask(id)));
      build.trace(Event.SETTLING, id, ops);
      ops.addAll(search(state, true));
      ops.add(new Op.Return(true));
      Test unsettled = new Test.Not(new Test.HasBits(settledSlot(id), settledMask(id)));
      return List.of(
          new Op.If(
              new Test.Logic(true, List.of(Build.isNow(layout.entered(state)), unsettled)), ops));
    }
    List<Op.Case> cases = new ArrayList<>();
    for (StateDef child : state.children()) {
      if (instants.get(child.id())) {
        Op pass =
            new Op.If(
                new Test.Returns(build.procedure(Routine.SETTLE_FIRST, child, 0, 0)),
                List.of(new Op.Return(true)));
        ops.add(pass);
        cases.add(new Op.Case(child.id(), List.of(pass)));
      }
    }
    return state.isLayered() ? ops : List.of(new Op.Switch(build.activeChild(state), cases));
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
      List<Op> owed = Effects.of(state.behaviour().tick(), new Terms(build, state));
      owed.add(0, new Op.Store(slot, Build.ZERO));
      ops.add(new Op.If(Build.isNow(slot), owed));
    }
    descend(state, Routine.TICK_FRESH, fresh, ops);
    return ops;
  }

  List<Op> frame(StateDef state) {
    List<Op> ops = Effects.of(state.behaviour().frame(), new Terms(build, state).inFrame());
    descend(state, Routine.FRAME, frames, ops);
    return ops;
  }

  /** Adds a routine for each active child whose id is wanted. */
  private void descend(StateDef state, Routine routine, @Nullable BitSet wanted, List<Op> ops) {
    int next = wanted == null ? state.id() + 1 : wanted.nextSetBit(state.id() + 1);
    if (next < 0 || next > state.lastId()) {
      return;
    } else if (state.isExclusive()) {
      ops.add(build.eachChild(state, routine, wanted));
      return;
    }
    for (StateDef layer : state.children()) {
      if (wanted == null || wanted.get(layer.id())) {
        ops.add(build.run(routine, layer));
      }
    }
  }
}
