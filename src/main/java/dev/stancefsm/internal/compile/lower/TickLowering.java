package dev.stancefsm.internal.compile.lower;

import static dev.stancefsm.internal.compile.lower.ProgramBuilder.NOW;
import static dev.stancefsm.internal.compile.lower.ProgramBuilder.ZERO;

import dev.stancefsm.internal.compile.lower.ExprLowering.Mode;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.SampleDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The order of a tick, and its parts up to the step: triggers, pauses, samples and timers. */
final class TickLowering {
  private final ProgramBuilder program;
  private final Layout layout;
  private final Scratch scratch;
  private final StateDef root;

  /** The ids of the states that have, or enclose one that has, {@code frame} actions. */
  private final BitSet frames = new BitSet();

  /** Likewise for {@code paused}. */
  private final BitSet pauses = new BitSet();

  TickLowering(ProgramBuilder program) {
    this.program = program;
    this.layout = program.layout;
    this.scratch = layout.scratch;
    this.root = program.machine.root();
    for (StateDef state : program.machine.states()) {
      ProgramBuilder.markUpward(frames, state, !state.behaviour().frame().isEmpty());
      ProgramBuilder.markUpward(pauses, state, state.behaviour().paused() != null);
    }
  }

  List<Op> start() {
    List<Op> ops = new ArrayList<>();
    // A machine that has run may be restored to a snapshot from before its start.
    forgetSensors(ops);
    program.steps.beginPhase(false, ops);
    ops.add(program.run(Routine.ENTER, root));
    program.steps.settleAll(ops);
    return ops;
  }

  List<Op> stop() {
    List<Op> ops = new ArrayList<>();
    forgetSensors(ops);
    ops.add(program.run(Routine.EXIT, root));
    return betweenTicks(ops);
  }

  /** The host has set the waiting bit and the fields of each queued send that is due. */
  List<Op> tick() {
    List<Op> ops = new ArrayList<>();
    ops.add(ProgramBuilder.update(Layout.TICK, Primitive.ADD, 1));
    forgetSensors(ops);
    for (int slot = Layout.FIRST_TRIGGERS; slot < layout.firstTimer; slot++) {
      ops.add(ProgramBuilder.update(slot, Primitive.SHIFT_LEFT, Layout.TRIGGERS_PER_SLOT));
    }
    pause(ops);
    sample(ops);
    for (TimerDef timer : program.machine.timers()) {
      readStart(timer, ops);
    }
    program.steps.deliverAll(ops);
    program.steps.beginPhase(false, ops);
    ops.add(program.run(Routine.STEP, root));
    return ops;
  }

  void forgetSensors(List<Op> ops) {
    ProgramBuilder.clear(layout.firstSensors, layout.endOfSensors, ops);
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

  /**
   * Reads every pause, and only then applies them. Time passes as the tick count goes up, so what
   * is paused has its own tick numbers moved on with it.
   */
  private void pause(List<Op> ops) {
    ProgramBuilder.clear(scratch.firstPaused, scratch.end, ops);
    List<Op> apply = new ArrayList<>();
    List<Op> hold = new ArrayList<>();
    int lastBit = Layout.NONE;
    for (TimerDef timer : program.machine.timers()) {
      if (timer.paused() != null) {
        int bit = scratch.timerPaused[timer.index()];
        if (program.traced || bit != lastBit) {
          readPause(timer, timer.paused(), ops);
        }
        if (bit != lastBit) {
          // The timers that share a bit are neighbours, and all add to this list.
          hold = new ArrayList<>();
          apply.add(new Op.If(ProgramBuilder.hasBit(scratch.firstPaused, bit), hold));
          lastBit = bit;
        }
        hold.add(holdCountdown(layout.timer(timer.index())));
        for (int step = 0; step < timer.steps().size(); step++) {
          hold.add(holdCountdown(layout.firstStep[timer.index()] + step));
        }
      }
    }
    if (!pauses.isEmpty()) {
      ops.add(program.run(Routine.READ_PAUSES, root));
      apply.add(program.run(Routine.APPLY_PAUSES, root));
    }
    ops.addAll(apply);
  }

  private void readPause(TimerDef timer, Expr paused, List<Op> ops) {
    List<Op> note = new ArrayList<>();
    note.add(ProgramBuilder.setBit(scratch.firstPaused, scratch.timerPaused[timer.index()], true));
    program.trace(Event.TIMER_PAUSED, timer.index(), note);
    program.trace(Event.READING_PAUSE, 0, ops);
    ExprLowering exprs =
        new ExprLowering(program, timer.owner()).with(Mode.MAYBE_INACTIVE).with(Mode.LAST_TICK);
    ops.add(new Op.If(exprs.watched().lower(paused), note));
  }

  private static Op holdCountdown(int slot) {
    return new Op.If(
        new Operand.Compare(Relation.AT_MOST, NOW, Operand.load(slot)),
        List.of(ProgramBuilder.update(slot, Primitive.ADD, 1)));
  }

  List<Op> readPauses(StateDef state) {
    List<Op> inside = new ArrayList<>();
    program.descend(state, Routine.READ_PAUSES, pauses, inside);
    Expr paused = state.behaviour().paused();
    if (paused == null) {
      return inside;
    }
    List<Op> note =
        new ArrayList<>(
            List.of(ProgramBuilder.setBit(scratch.firstPaused, scratch.paused[state.id()], true)));
    program.trace(Event.PAUSED, state.id(), note);
    List<Op> ops = new ArrayList<>();
    program.trace(Event.READING_PAUSE, 0, ops);
    ops.add(
        new Op.If(
            new ExprLowering(program, state).with(Mode.LAST_TICK).watched().lower(paused),
            note,
            inside));
    return ops;
  }

  List<Op> applyPauses(StateDef state) {
    List<Op> inside = new ArrayList<>();
    program.descend(state, Routine.APPLY_PAUSES, pauses, inside);
    int bit = scratch.paused[state.id()];
    return bit == Layout.NONE
        ? inside
        : List.of(
            new Op.If(
                ProgramBuilder.hasBit(scratch.firstPaused, bit),
                List.of(program.run(Routine.HOLD_AGE, state)),
                inside));
  }

  /**
   * Returns the slots with the ages of a state and of those inside it; null if they depend on which
   * are active. Siblings share their slots, so often they do not.
   */
  private @Nullable List<Integer> ages(StateDef state) {
    List<Integer> slots = ownAge(state);
    List<Integer> first = null;
    for (StateDef child : state.children()) {
      List<Integer> inside = ages(child);
      if (inside == null || (state.isExclusive() && first != null && !inside.equals(first))) {
        return null;
      } else if (first == null || state.isLayered()) {
        first = inside;
        slots.addAll(inside);
      }
    }
    return slots;
  }

  private List<Integer> ownAge(StateDef state) {
    List<Integer> slots = new ArrayList<>();
    if (StateSlots.hasOwnAge(state)) {
      slots.add(layout.states().entered(state));
    }
    return slots;
  }

  List<Op> holdAge(StateDef state) {
    List<Op> ops = new ArrayList<>();
    List<Integer> slots = ages(state);
    if (slots == null) {
      slots = ownAge(state);
      program.descend(state, Routine.HOLD_AGE, null, ops);
    }
    for (int slot : slots) {
      ops.add(ProgramBuilder.update(slot, Primitive.ADD, 1));
    }
    return ops;
  }

  /**
   * Notes the timers that have just ended, and then each name's change. See {@link
   * Cell.Type#SPELL}.
   */
  private void sample(List<Op> ops) {
    List<Op> names = new ArrayList<>();
    for (SampleDef sample : program.machine.samples()) {
      int slot = layout.sample(sample.index());
      List<Op> end = List.of(new Op.Store(slot, Primitive.SUBTRACT.of(Operand.ofLong(-1), NOW)));
      if (sample.subject() instanceof Expr.TimerRef timer) {
        ops.add(new Op.If(ProgramBuilder.isNow(layout.timer(timer.index())), end));
        continue;
      }
      Operand was = new Operand.Compare(Relation.GREATER, Operand.load(slot), ZERO);
      Operand is =
          new Operand.Logic(
              true,
              List.of(
                  program.isActive(sample.owner()),
                  new ExprLowering(program, sample.owner()).lower(sample.subject())));
      List<Op> begin = List.of(new Op.Store(slot, Primitive.ADD.of(NOW, Operand.ofLong(1))));
      names.add(
          new Op.If(is, List.of(new Op.If(was, List.of(), begin)), List.of(new Op.If(was, end))));
    }
    ops.addAll(names);
  }

  private void readStart(TimerDef timer, List<Op> ops) {
    if (timer.start() == null) {
      return;
    }
    ExprLowering exprs = new ExprLowering(program, timer.owner());
    int steps = timer.steps().size();
    List<Op> read = new ArrayList<>();
    program.trace(Event.READING_TIMER, timer.index(), read);
    for (int step = 0; step < steps; step++) {
      read.add(
          new Op.Store(
              program.calls.temporary(step),
              exprs.argument(step).watched().lower(timer.steps().get(step))));
    }

    Operand last = exprs.argument(steps).watched().lower(timer.start());
    read.add(
        steps == 0
            ? new Op.If(last, ActionLowering.start(program, timer))
            : advance(timer, last, exprs));
    ops.addAll(
        timer.owner().isRoot() ? read : List.of(new Op.If(program.isActive(timer.owner()), read)));
  }

  /**
   * Advances a sequence, whose earlier conditions are in temporary slots. A step's slot has the
   * deadline of the latest attempt to have come that far. Going from the last step to the first
   * keeps an attempt from taking two in one tick.
   */
  private Op advance(TimerDef timer, Operand last, ExprLowering exprs) {
    int first = layout.firstStep[timer.index()];
    int steps = timer.steps().size();
    List<Op> complete = new ArrayList<>(List.of(new Op.Clear(first, first + steps)));
    complete.addAll(ActionLowering.start(program, timer));
    List<Op> advance = new ArrayList<>();
    for (int step = steps - 1; step >= 0; step--) {
      Operand deadline =
          step > 0
              ? Operand.load(first + step - 1)
              : Primitive.ADD.of(
                  Primitive.ADD.of(NOW, Operand.ofLong(1)),
                  exprs.length(Objects.requireNonNull(timer.within()), 0));
      advance.add(
          new Op.If(
              ProgramBuilder.hasBits(program.calls.temporary(step), 1),
              List.of(new Op.Store(first + step, deadline))));
    }
    Operand inTime = new Operand.Compare(Relation.LESS, NOW, Operand.load(first + steps - 1));
    return new Op.If(new Operand.Logic(true, List.of(last, inTime)), complete, advance);
  }

  List<Op> frame(StateDef state) {
    List<Op> ops =
        ActionLowering.of(
            state.behaviour().frame(), new ExprLowering(program, state).with(Mode.FRAME));
    program.descend(state, Routine.FRAME, frames, ops);
    return ops;
  }
}
