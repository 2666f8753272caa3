package dev.stancefsm.internal.compile.lower;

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

/** The order of a tick, and its parts up to the step: triggers, samples and timers. */
final class TickLowering {
  private final ProgramBuilder program;
  private final Layout layout;

  private final StateDef root;

  /** The ids of the states that have, or enclose one that has, {@code frame} actions. */
  private final BitSet frames = new BitSet();

  TickLowering(ProgramBuilder program) {
    this.program = program;
    this.layout = program.layout;

    this.root = program.machine.root();
    for (StateDef state : program.machine.states()) {
      ProgramBuilder.markUpward(frames, state, !state.behaviour().frame().isEmpty());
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
    program.clocks.readAndAdvance(ops);
    sample(ops);
    program.clocks.noteMissed(ops);
    for (TimerDef timer : program.machine.timers()) {
      readStart(timer, ops);
    }
    program.steps.deliverAll(ops);
    program.steps.beginPhase(false, ops);
    ops.add(program.run(Routine.STEP, root));
    program.clocks.forgetMissed(ops);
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
   * Notes the timers that have just ended, and then each name's change. See {@link
   * Cell.Type#TRUE_FOR}.
   */
  private void sample(List<Op> ops) {
    List<Op> names = new ArrayList<>();
    for (SampleDef sample : program.machine.samples()) {
      int slot = layout.sample(sample.index());
      List<Op> end = new ArrayList<>(List.of(new Op.Store(slot, ProgramBuilder.ENDED_NOW)));
      if (sample.subject() instanceof Expr.TimerRef timer) {
        // Any other clock has noted its timers' ends as it advanced.
        if (layout.cell(Cell.Kind.TIMER, timer.index()).clock().isSteady()) {
          ops.add(new Op.If(ProgramBuilder.isNow(layout.timer(timer.index())), end));
        }
        continue;
      }
      Operand was = new Operand.Compare(Relation.GREATER, Operand.load(slot), ZERO);
      Operand is =
          new Operand.Logic(
              true,
              List.of(
                  program.isActive(sample.owner()),
                  new ExprLowering(program, sample.owner()).lower(sample.subject())));
      List<Op> begin = new ArrayList<>(List.of(new Op.Store(slot, justAfter(Clock.STEADY))));
      Cell time = layout.named(Cell.Kind.TIME, sample.name());
      if (time != null) {
        begin.add(new Op.Store(time.slot(), justAfter(time.clock())));
        end.add(new Op.Store(time.slot(), ZERO));
      }
      names.add(
          new Op.If(is, List.of(new Op.If(was, List.of(), begin)), List.of(new Op.If(was, end))));
    }
    ops.addAll(names);
  }

  private static Operand justAfter(Clock clock) {
    return Primitive.ADD.of(Operand.load(clock.slot()), Operand.ofLong(1));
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
    List<Operand> listens = new ArrayList<>();
    if (!timer.owner().isRoot()) {
      listens.add(program.isActive(timer.owner()));
    }
    program.clocks.addListening(timer, listens);
    ops.addAll(listens.isEmpty() ? read : List.of(new Op.If(ProgramBuilder.all(listens), read)));
  }

  /**
   * Advances a sequence, whose earlier conditions are in temporary slots. A step's slot has the
   * deadline of the latest attempt to have come that far. Going from the last step to the first
   * keeps an attempt from taking two in one tick.
   */
  private Op advance(TimerDef timer, Operand last, ExprLowering exprs) {
    int first = layout.firstStep[timer.index()];
    int steps = timer.steps().size();
    Clock clock = layout.cell(Cell.Kind.TIMER, timer.index()).clock();
    List<Op> complete = new ArrayList<>(List.of(new Op.Clear(first, first + steps)));
    complete.addAll(ActionLowering.start(program, timer));
    List<Op> advance = new ArrayList<>();
    for (int step = steps - 1; step >= 0; step--) {
      Operand deadline =
          step > 0
              ? Operand.load(first + step - 1)
              : Primitive.ADD.of(
                  justAfter(clock),
                  TimeLowering.on(
                      clock, exprs.times().length(Objects.requireNonNull(timer.within()), 0)));
      advance.add(
          new Op.If(
              ProgramBuilder.hasBits(program.calls.temporary(step), 1),
              List.of(new Op.Store(first + step, deadline))));
    }
    Operand inTime =
        new Operand.Compare(
            Relation.LESS, Operand.load(clock.slot()), Operand.load(first + steps - 1));
    return new Op.If(new Operand.Logic(true, List.of(last, inTime)), complete, advance);
  }

  /** The host has made every trigger false. */
  List<Op> frame(StateDef state) {
    List<Op> ops =
        ActionLowering.of(
            state.behaviour().frame(),
            new ExprLowering(program, state).with(Mode.FRAME).with(Mode.UNSENSED));
    program.descend(state, Routine.FRAME, frames, ops);
    return ops;
  }
}
