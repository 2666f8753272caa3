package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Warns of a length of time with no unit that looks like a count of ticks. */
final class BareDurations {
  /** Less than this is as likely to be meant as seconds. */
  private static final int LEAST = 6;

  /** Each is taken out when it is checked, so that it is reported once. */
  private final Map<String, ParamDef> params = new HashMap<>();

  private final Problems problems;

  private BareDurations(Problems problems) {
    this.problems = problems;
  }

  static void report(Model machine, Problems problems) {
    BareDurations durations = new BareDurations(problems);
    machine.params().forEach(param -> durations.params.put(param.name(), param));
    machine.timers().forEach(timer -> durations.check(timer.lasts(), timer.position()));
    machine
        .conditions()
        .forEach(named -> durations.checkComparisons(named.body(), named.position()));
    for (TransitionDef transition : machine.transitions()) {
      durations.check(transition.after(), transition.position());
      durations.checkComparisons(transition.when(), transition.position());
    }
    Walk.actions(machine, Action.If.class)
        .forEach(action -> durations.checkComparisons(action.when(), action.position()));
  }

  private void checkComparisons(@Nullable Expr condition, Position at) {
    for (Expr.Compare compare : Walk.parts(condition, Expr.Compare.class)) {
      if (compare.inTicks()) {
        compare.operands().forEach(side -> check(side, at));
      }
    }
  }

  private void check(@Nullable Expr duration, Position at) {
    ParamDef param = duration instanceof Expr.ParamRef named ? params.remove(named.name()) : null;
    if (param != null && param.expr() instanceof Expr.Literal) {
      check(param.expr(), param.written().position());
    } else if (duration instanceof Expr.Choice choice) {
      check(choice.then(), at);
      check(choice.otherwise(), at);
    } else if (duration instanceof Expr.Literal literal
        && literal.value().number() >= LEAST
        && literal.spelling().chars().allMatch(c -> c >= '0' && c <= '9')) {
      String digits = literal.spelling();
      problems.add(
          Code.BARE_DURATION,
          at,
          digits + " has no unit, so it means " + digits + " seconds, not ticks",
          "Write '" + digits + " ticks', or '" + digits + "s' if seconds are meant.");
    }
  }
}
