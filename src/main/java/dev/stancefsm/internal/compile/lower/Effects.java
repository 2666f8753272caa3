package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Whole;
import java.util.ArrayList;
import java.util.List;

/** Lowers actions. */
final class Effects {
  private Effects() {}

  static List<Op> of(List<Action> actions, Terms terms) {
    Build build = terms.build();
    List<Op> ops = new ArrayList<>();
    for (Action action : actions) {
      if (action instanceof Action.Call call) {
        ops.add(new Op.Do(build.calls.call(call.call(), terms)));
      } else if (action instanceof Action.Assign assign) {
        Expr value =
            assign.operator() == null
                ? assign.value()
                : new Expr.Arithmetic(assign.operator(), assign.target(), assign.value());
        ops.add(new Op.Store(build.layout.variable(assign.target().index()), terms.bits(value)));
      } else if (action instanceof Action.Start start) {
        ops.addAll(start(build, build.machine.timers().get(start.timer().index())));
      } else if (action instanceof Action.Send send) {
        int trigger = send.trigger().index();
        ops.add(
            Build.update(
                Layout.triggerSlot(trigger), Whole.Operation.OR, Layout.waitingBit(trigger)));
      } else {
        for (Expr target : ((Action.Consume) action).targets()) {
          ops.add(consume(target, terms));
        }
      }
    }
    return ops;
  }

  static List<Op> start(Build build, TimerDef timer) {
    String name = "start_timer_" + timer.index();
    Integer shared = build.find(name);
    if (shared != null) {
      return List.of(new Op.Run(shared));
    }
    Whole length = new Terms(build, build.machine.root()).length(timer.lasts(), 1);
    List<Op> ops = new ArrayList<>();
    ops.add(
        new Op.Store(
            build.layout.timer(timer.index()),
            new Whole.Binary(Whole.Operation.ADD, Build.NOW, length)));
    build.trace(Event.TIMER_STARTED, timer.index(), ops);
    boolean simple = length instanceof Whole.Literal && timer.lasts().operands().isEmpty();
    return simple ? ops : List.of(new Op.Run(build.define(name, ops)));
  }

  private static Op consume(Expr target, Terms terms) {
    Build build = terms.build();
    List<Op> ops = new ArrayList<>();
    if (target instanceof Expr.TimerRef timer) {
      Whole consumedNow =
          new Whole.Binary(Whole.Operation.SUBTRACT, new Whole.Literal(-1), Build.NOW);
      ops.add(new Op.Store(build.layout.timer(timer.index()), consumedNow));
      build.trace(Event.TIMER_CONSUMED, timer.index(), ops);
    } else {
      int trigger = ((Expr.TriggerRef) target).index();
      ops.add(
          Build.update(Layout.triggerSlot(trigger), Whole.Operation.AND, ~Layout.trueBit(trigger)));
      build.trace(Event.TRIGGER_CONSUMED, trigger, ops);
    }
    return new Op.If(terms.test(target), ops);
  }
}
