package dev.stancefsm.internal.compile.lower;

import static dev.stancefsm.internal.compile.lower.ProgramBuilder.NOW;
import static dev.stancefsm.internal.compile.lower.ProgramBuilder.RETURN;
import static dev.stancefsm.internal.compile.lower.ProgramBuilder.ZERO;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The three ways in which states try their transitions: stepping, settling and deliveries. */
final class StepLowering {
  private enum Way {
    STEP,
    SETTLE,
    DELIVER
  }

  private final ProgramBuilder program;
  private final Layout layout;
  private final Scratch scratch;
  private final StateDef root;

  /** The ids of the states that are, or enclose, an instant state. */
  private final BitSet instants = new BitSet();

  /** Likewise for a state that runs its {@code tick} actions on entry. */
  private final BitSet fresh = new BitSet();

  /** Likewise for a state with a transition that has {@code on}. */
  private final BitSet receivers = new BitSet();

  /** The ids of states that have a transition to a state inside them. */
  private final BitSet inward = new BitSet();

  StepLowering(ProgramBuilder program) {
    this.program = program;
    this.layout = program.layout;
    this.scratch = layout.scratch;
    this.root = program.machine.root();
    for (StateDef state : program.machine.states()) {
      ProgramBuilder.markUpward(instants, state, state.traits().instant());
      ProgramBuilder.markUpward(fresh, state, layout.states().fresh[state.id()] != Layout.NONE);
      for (TransitionDef transition : state.transitions()) {
        ProgramBuilder.markUpward(receivers, state, !transition.on().isEmpty());
        for (StateDef target : transition.targets()) {
          if (state.encloses(target)) {
            inward.set(state.id());
          }
        }
      }
    }
  }

  /** Begins the start, a delivery or the step. See {@link Scratch}. */
  void beginPhase(boolean delivery, List<Op> ops) {
    ProgramBuilder.clear(scratch.firstTouched, scratch.firstPaused, ops);
    if (scratch.hasDeliveries && !fresh.isEmpty()) {
      ops.add(new Op.Store(scratch.freshMark, delivery ? Primitive.SUBTRACT.of(ZERO, NOW) : NOW));
    }
    if (scratch.hasDeliveries && !instants.isEmpty()) {
      ops.addAll(forgetSettled());
    }
  }

  void deliverAll(List<Op> ops) {
    if (scratch.hasDeliveries) {
      List<Op> one = new ArrayList<>();
      beginPhase(true, one);
      one.add(program.run(Routine.DELIVER, root));
      one.add(new Op.Return(true));
      Operand next = new Operand.Request(Operand.Verb.DEQUEUE, 0, scratch.delivering);
      ops.add(
          new Op.Repeat(
              new Operand.Logic(true, List.of(next, program.define("deliver one", one)))));
    }
  }

  List<Op> deliver(StateDef state) {
    List<Op> ops = new ArrayList<>();
    if (state.isLayer()) {
      ops.add(new Op.If(program.isActive(state), List.of(), List.of(RETURN)));
    }
    returnIfPaused(state, ops);
    List<Op> search = search(state, Way.DELIVER);
    if (!search.isEmpty()) {
      ops.add(new Op.If(isTouched(state), List.of(), search));
    }
    ops.add(program.run(Routine.DELIVER_INSIDE, state));
    return ops;
  }

  List<Op> deliverInside(StateDef state) {
    List<Op> ops = new ArrayList<>();
    program.descend(state, Routine.DELIVER, receivers, ops);
    return ops;
  }

  private Operand isTouched(StateDef state) {
    return ProgramBuilder.hasBit(scratch.firstTouched, scratch.touched[state.id()]);
  }

  private void returnIfPaused(StateDef state, List<Op> ops) {
    if (state.behaviour().paused() != null) {
      ops.add(new Op.If(ProgramBuilder.isSet(layout.clocks().paused(state)), List.of(RETURN)));
    }
  }

  List<Op> step(StateDef state) {
    List<Op> ops = new ArrayList<>();
    if (state.isLayer()) {
      // An earlier layer may have left the state that has the layers.
      ops.add(new Op.If(program.isActive(state), List.of(), List.of(RETURN)));
    }
    returnIfPaused(state, ops);
    if (!state.isRoot()
        && (state.isLayer() || !receivers.isEmpty() || canBeEnteredFromAbove(state))) {
      boolean owed = !receivers.isEmpty() && fresh.get(state.id());
      ops.add(
          new Op.If(
              program.isJustEntered(state),
              owed
                  ? List.of(program.run(Routine.TICK_DELIVERED, state), RETURN)
                  : List.of(RETURN)));
    }
    int overruledAt = layout.states().overruledAt[state.id()];
    if (overruledAt == Layout.NONE) {
      ops.addAll(search(state, Way.STEP));
    } else {
      List<Op> overruled = new ArrayList<>();
      program.trace(Event.OVERRULED, state.id(), overruled);
      ops.add(new Op.If(ProgramBuilder.isNow(overruledAt), overruled, search(state, Way.STEP)));
    }
    ops.addAll(inward.get(state.id()) ? List.of(program.run(Routine.STAY, state)) : stay(state));
    return ops;
  }

  List<Op> stay(StateDef state) {
    List<Op> ops = ActionLowering.of(state.behaviour().tick(), program.acting(state));
    program.descend(state, Routine.STEP, null, ops);
    return ops;
  }

  private boolean canBeEnteredFromAbove(StateDef state) {
    return !state.isRoot()
        && (inward.get(state.parent().id()) || canBeEnteredFromAbove(state.parent()));
  }

  /** Tries a state's transitions in order. One that ends the search returns from the procedure. */
  private List<Op> search(StateDef state, Way way) {
    ExprLowering exprs = program.acting(state);
    List<Op> ops = new ArrayList<>();
    List<TransitionDef> weighted = new ArrayList<>();
    for (TransitionDef transition : state.transitions()) {
      boolean tried = transition.on().isEmpty() != (way == Way.DELIVER);
      if (transition.weight() == null) {
        draw(weighted, exprs, way, ops);
        weighted.clear();
      }
      if (tried && transition.weight() != null) {
        weighted.add(transition);
      } else if (tried) {
        Operand holds = guard(transition, exprs);
        // One with a resting target may hold in every tick, and do nothing.
        boolean rare = transition.hasTarget() && transition.targetKeptIfActive() == null;
        attempt(transition, new Op.If(holds, take(transition, exprs, way), List.of(), rare), ops);
      }
    }
    draw(weighted, exprs, way, ops);
    return ops;
  }

  /** Adds the trying of a transition, which for one with {@code on} is only in its deliveries. */
  private void attempt(TransitionDef transition, Op test, List<Op> ops) {
    List<Op> attempt = new ArrayList<>();
    program.trace(Event.TRYING, transition.id(), attempt);
    attempt.add(test);
    List<Operand> ended = program.finals.passingOver(transition);
    if (!ended.isEmpty()) {
      List<Op> passed = new ArrayList<>();
      program.trace(Event.PASSED_OVER, transition.id(), passed);
      attempt = List.of(new Op.If(ProgramBuilder.any(ended), passed, attempt));
    }
    List<Operand> sends = new ArrayList<>();
    for (Expr.TriggerRef trigger : transition.on()) {
      Operand id = new Operand.Constant(Kind.LONG, trigger.index(), trigger.name());
      Operand unconsumed = new ExprLowering(program, root).lower(trigger);
      sends.add(
          new Operand.Logic(
              true,
              List.of(
                  new Operand.Compare(Relation.EQUAL, Operand.load(scratch.delivering), id),
                  unconsumed)));
    }
    ops.addAll(
        sends.isEmpty() ? attempt : List.of(new Op.If(new Operand.Logic(false, sends), attempt)));
  }

  private Operand guard(TransitionDef transition, ExprLowering exprs) {
    List<Operand> guards = new ArrayList<>();
    Cell acted = layout.clocks().acted(transition);
    if (acted != null) {
      guards.add(new Operand.Not(ProgramBuilder.isSet(acted)));
    }
    if (transition.after() != null) {
      guards.add(exprs.times().isDue(transition));
    }
    if (transition.when() != null) {
      guards.add(exprs.watched().lower(transition.when()));
    }
    return ProgramBuilder.all(guards);
  }

  /**
   * Tries weighted neighbours as one. Temporary slots hold the running total after each of them,
   * and then the number that is drawn and the place of the one that it picks.
   */
  private void draw(List<TransitionDef> group, ExprLowering exprs, Way way, List<Op> ops) {
    if (group.isEmpty()) {
      return;
    }
    int drawnSlot = program.calls.temporary(group.size());
    int picked = program.calls.temporary(group.size() + 1);
    ExprLowering inner = exprs.argument(group.size() + 2);
    Operand drawn = new Operand.Load(Kind.DOUBLE, drawnSlot);
    Operand total = Operand.ofDouble(0);
    List<Op> pick = new ArrayList<>();
    List<Op.Case> cases = new ArrayList<>();
    for (TransitionDef transition : group) {
      int slot = program.calls.temporary(cases.size());
      Operand place = Operand.ofLong(cases.size());
      Operand holds = guard(transition, inner);
      // Until the draw, its slot holds each weight in turn. If rounding or an infinite weight
      // leaves no total above the number drawn, the last to take part stays picked.
      List<Op> weigh = new ArrayList<>();
      weigh.add(new Op.Store(drawnSlot, inner.lower(Objects.requireNonNull(transition.weight()))));
      program.trace(Event.WEIGHED, drawnSlot, weigh);
      weigh.add(
          new Op.If(
              isAbove(drawn, Operand.ofDouble(0)),
              List.of(
                  new Op.Store(slot, new Operand.Arithmetic(Operator.ADD, total, drawn)),
                  new Op.Store(picked, place))));
      ops.add(new Op.Store(slot, total));
      attempt(transition, new Op.If(holds, weigh), ops);
      total = new Operand.Load(Kind.DOUBLE, slot);
      Operand infinite = isAbove(total, Operand.ofDouble(Double.MAX_VALUE));
      Operand wins = new Operand.Logic(false, List.of(isAbove(total, drawn), infinite));
      pick.add(new Op.If(wins, List.of(new Op.Store(picked, place))));
      cases.add(new Op.Case(cases.size(), "", take(transition, exprs, way)));
    }
    Collections.reverse(pick);
    pick.add(
        0, new Op.Store(drawnSlot, new Operand.Draw(Operand.ofDouble(0), total, Layout.RANDOM)));
    program.trace(Event.DRAWN, drawnSlot, pick);
    pick.add(new Op.Switch(picked, cases));
    ops.add(new Op.If(isAbove(total, Operand.ofDouble(0)), pick));
  }

  private static Operand isAbove(Operand one, Operand other) {
    return new Operand.Compare(Relation.GREATER, one, other);
  }

  /** Lowers what follows when a transition holds. While settling, it returns true if it moves. */
  private List<Op> take(TransitionDef transition, ExprLowering exprs, Way way) {
    List<Op> taken = ActionLowering.of(transition.actions(), exprs);
    Cell acted = layout.clocks().acted(transition);
    if (acted != null) {
      taken.add(0, ProgramBuilder.set(acted, true));
    } else if (transition.hasTarget()) {
      program.transitions.move(
          transition, exprs, () -> stayPut(transition, way, Event.PROMPTED), taken);
      if (way != Way.SETTLE) {
        afterMove(transition, way, taken);
      }
      taken.add(new Op.Return(way == Way.SETTLE));
    }
    List<Op> ops = new ArrayList<>();
    program.trace(Event.HELD, transition.id(), ops);
    StateDef ending = program.finals.aimedAt(transition);
    StateDef resting = ending != null ? ending : transition.targetKeptIfActive();
    if (resting == null) {
      ops.addAll(taken);
    } else {
      ops.add(new Op.If(new Operand.Not(program.isActive(resting)), taken, List.of(), true));
      boolean acts =
          ending == null
              && program.isCurrent()
              && !transition.actions().isEmpty()
              && transition.isPrompted();
      ops.addAll(ActionLowering.of(acts ? transition.actions() : List.of(), exprs));
      ops.addAll(stayPut(transition, way, acts ? Event.PROMPTED : Event.STAYED));
    }
    return List.copyOf(ops);
  }

  /** Ends the search with no move, and goes on inside the transition's state. */
  private List<Op> stayPut(TransitionDef transition, Way way, Event event) {
    List<Op> ops = new ArrayList<>();
    program.trace(event, transition.id(), ops);
    ops.add(
        program.run(
            way == Way.DELIVER ? Routine.DELIVER_INSIDE : Routine.STAY, transition.source()));
    ops.add(RETURN);
    return ops;
  }

  /**
   * Adds what a move leaves to do: settling, ticks on entry, and the rest of a source that stays.
   */
  private void afterMove(TransitionDef transition, Way way, List<Op> ops) {
    StateDef source = transition.source();
    boolean settles = transition.toBack() && instants.get(source.parent().id());
    boolean owesTick = transition.toBack() && fresh.get(source.parent().id());
    boolean survives = false;
    StateDef outermost = root;
    for (StateDef target : transition.targets()) {
      outermost = transition.commonAncestor(target).childToward(target);
      settles |= instants.get(outermost.id());
      owesTick |= fresh.get(outermost.id());
      survives |= source.encloses(target);
    }
    if (settles) {
      ops.add(program.run(Routine.SETTLE, root));
    }
    if (way == Way.STEP && (owesTick || (settles && !fresh.isEmpty()))) {
      // Only what was just entered is owed a tick, and often the search can begin right there.
      boolean known = !settles && transition.targets().size() == 1;
      ops.add(program.run(Routine.TICK_ON_ENTER, known ? outermost : root));
    }
    if (survives && way == Way.DELIVER) {
      ops.add(program.run(Routine.DELIVER_INSIDE, source));
    } else if (survives) {
      Operand undisturbed =
          new Operand.Logic(
              true,
              List.of(program.isActive(source), new Operand.Not(program.isJustEntered(source))));
      ops.add(new Op.If(undisturbed, List.of(program.run(Routine.STAY, source))));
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
        new Op.Store(layout.settled, NOW), new Op.Clear(layout.settled + 1, layout.endOfSettled));
  }

  void settleAll(List<Op> ops) {
    if (!instants.isEmpty()) {
      ops.add(program.run(Routine.SETTLE, root));
    }
  }

  /**
   * Adds the settling of every instant state that was just entered, except those with given ids.
   */
  void settleAllBut(BitSet spared, List<Op> ops) {
    ops.addAll(instants.isEmpty() ? List.of() : forgetSettled());
    for (int id = spared.nextSetBit(0); id >= 0; id = spared.nextSetBit(id + 1)) {
      if (layout.states().instantBit[id] != Layout.NONE) {
        ops.add(ProgramBuilder.setBit(layout.settled + 1, layout.states().instantBit[id], true));
      }
    }
    settleAll(ops);
  }

  List<Op> settleFirst(StateDef state) {
    List<Op> ops = new ArrayList<>();
    int id = state.id();
    if (state.isLeaf()) {
      ops.add(ProgramBuilder.setBit(layout.settled + 1, layout.states().instantBit[id], true));
      program.trace(Event.SETTLING, id, ops);
      ops.addAll(search(state, Way.SETTLE));
      ops.add(new Op.Return(true));
      Operand justEntered =
          scratch.touched[id] == Layout.NONE ? program.isJustEntered(state) : isTouched(state);
      Operand unsettled =
          new Operand.Not(
              ProgramBuilder.hasBit(layout.settled + 1, layout.states().instantBit[id]));
      return List.of(new Op.If(new Operand.Logic(true, List.of(justEntered, unsettled)), ops));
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

  /** Runs the {@code tick} actions that are owed to entering, by the step or by a delivery. */
  List<Op> tickOnEnter(StateDef state, Routine routine) {
    List<Op> ops = new ArrayList<>();
    int slot = layout.states().fresh[state.id()];
    if (slot != Layout.NONE) {
      List<Op> owed = ActionLowering.of(state.behaviour().tick(), program.acting(state));
      owed.add(0, new Op.Store(slot, ZERO));
      Operand mark = routine == Routine.TICK_ON_ENTER ? NOW : Primitive.SUBTRACT.of(ZERO, NOW);
      ops.add(new Op.If(new Operand.Compare(Relation.EQUAL, Operand.load(slot), mark), owed));
    }
    program.descend(state, routine, fresh, ops);
    return ops;
  }
}
