package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import java.util.ArrayList;
import java.util.List;

/** Lowers actions, as seen from the place of some expressions. */
record ActionLowering(ProgramBuilder program, ExprLowering exprs)
    implements Action.Visitor<List<Op>> {
  static List<Op> of(List<Action> actions, ExprLowering exprs) {
    List<Op> ops = new ArrayList<>();
    for (Action action : actions) {
      ops.addAll(action.accept(new ActionLowering(exprs.program(), exprs)));
    }
    return ops;
  }

  @Override
  public List<Op> call(Action.Call action) {
    return List.of(new Op.Do(program.calls.call(Kind.NOTHING, action.call(), exprs)));
  }

  @Override
  public List<Op> assign(Action.Assign action) {
    Expr value =
        action.operator() == null
            ? action.value()
            : new Expr.Arithmetic(action.operator(), action.target(), action.value());
    List<Op> ops = new ArrayList<>();
    ops.add(
        new Op.Store(
            program.layout.variable(action.target().index()),
            exprs.stored(value, action.target().words())));
    program.trace(Event.ASSIGNED, action.target().index(), ops);
    return ops;
  }

  @Override
  public List<Op> start(Action.Start action) {
    return start(program, program.machine.timers().get(action.timer().index()));
  }

  /** Starts a timer. Unless its length is a plain constant, all that start it share a procedure. */
  static List<Op> start(ProgramBuilder program, TimerDef timer) {
    String name = "start_timer " + timer.name();
    Operand shared = program.find(name);
    if (shared != null) {
      return List.of(new Op.Do(shared));
    }
    Operand length =
        new ExprLowering(program, timer.owner())
            .with(ExprLowering.Mode.MAYBE_INACTIVE)
            .times()
            .length(timer.lasts(), 1);
    Cell cell = program.layout.cell(Cell.Kind.TIMER, timer.index());
    List<Op> ops = new ArrayList<>();
    ops.add(
        new Op.Store(
            cell.slot(),
            Primitive.ADD.of(
                Operand.load(cell.clock().slot()), TimeLowering.on(cell.clock(), length))));
    forgetMissedEnd(program, timer, ops);
    program.trace(Event.TIMER_STARTED, timer.index(), ops);
    boolean plain = length instanceof Operand.Constant && timer.lasts().operands().isEmpty();
    return plain && ops.size() <= 2 ? ops : List.of(new Op.Do(program.define(name, ops)));
  }

  private static void forgetMissedEnd(ProgramBuilder program, TimerDef timer, List<Op> ops) {
    for (Cell bit : program.layout.clocks().missed(timer.name())) {
      ops.add(ProgramBuilder.set(bit, false));
    }
  }

  @Override
  public List<Op> conditional(Action.If action) {
    return List.of(
        new Op.If(
            exprs.lower(action.when()), of(action.then(), exprs), of(action.otherwise(), exprs)));
  }

  @Override
  public List<Op> send(Action.Send action) {
    int trigger = action.trigger().index();
    if (!program.layout.isDelivered(trigger)) {
      return List.of(
          ProgramBuilder.update(
              Layout.triggerSlot(trigger), Primitive.OR, Layout.waitingBit(trigger)));
    }
    List<Op> ops = new ArrayList<>();
    for (VarDef field : program.machine.triggers().get(trigger).fields()) {
      int place = ops.size();
      Expr value = place < action.fields().size() ? action.fields().get(place) : field.expr();
      ops.add(
          new Op.Store(
              program.calls.temporary(place), exprs.argument(place).stored(value, field.words())));
    }
    ops.add(
        new Op.Do(new Operand.Request(Operand.Verb.ENQUEUE, trigger, program.calls.temporary(0))));
    return ops;
  }

  @Override
  public List<Op> consume(Action.Consume action) {
    List<Op> ops = new ArrayList<>();
    for (Expr target : action.targets()) {
      ops.add(new Op.If(exprs.lower(target), makeFalse(target)));
      if (target instanceof Expr.TimerRef timer) {
        forget(program.machine.timers().get(timer.index()), ops);
      }
    }
    return ops;
  }

  /** A timer that is not running may still have just ended, or be some steps into its sequence. */
  private void forget(TimerDef timer, List<Op> ops) {
    int firstStep = program.layout.firstStep[timer.index()];
    ProgramBuilder.clear(firstStep, firstStep + timer.steps().size(), ops);
    Cell ended = program.layout.named(Cell.Kind.SAMPLE, timer.name());
    if (ended != null) {
      ops.add(new Op.Store(ended.slot(), ProgramBuilder.ZERO));
      forgetMissedEnd(program, timer, ops);
    }
  }

  private List<Op> makeFalse(Expr timerOrTrigger) {
    List<Op> ops = new ArrayList<>();
    if (timerOrTrigger instanceof Expr.TimerRef timer) {
      ops.add(new Op.Store(program.layout.timer(timer.index()), ProgramBuilder.ENDED_NOW));
      program.trace(Event.TIMER_CONSUMED, timer.index(), ops);
    } else {
      int trigger = ((Expr.TriggerRef) timerOrTrigger).index();
      ops.add(
          ProgramBuilder.update(
              Layout.triggerSlot(trigger), Primitive.AND, ~Layout.trueBit(trigger)));
      program.trace(Event.TRIGGER_CONSUMED, trigger, ops);
    }
    return ops;
  }
}
