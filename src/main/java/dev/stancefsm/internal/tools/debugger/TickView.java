package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.tools.trace.Attempt;
import dev.stancefsm.internal.tools.trace.ConditionPart;
import dev.stancefsm.internal.tools.trace.Evaluation;
import dev.stancefsm.internal.tools.trace.TickRecord;
import dev.stancefsm.internal.tools.trace.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One tick in words, for the page's side panel.
 *
 * @param seen false if the machine did not get here by a tick that the debugger saw
 * @param timers the {@code start} of each timer, under the timer's name
 * @param mark what was done to the machine just before, or empty
 * @param answers what the game answered when it was asked
 * @param waiting the sends that were still waiting afterwards
 * @param switches the page's answers in that tick; none if there is a game
 */
record TickView(
    long tick,
    boolean seen,
    String failure,
    List<String> triggers,
    List<Try> transitions,
    List<Part> timers,
    List<String> actions,
    List<String> vars,
    String mark,
    List<String> answers,
    List<String> waiting,
    List<Tuning.Param> params,
    List<Switches.Switch> switches) {

  /**
   * What became of a transition.
   *
   * @param reason empty where the parts say it all
   * @param early whether its state was only just entered, so that it could not be tried yet
   */
  record Try(
      String key,
      String state,
      int priority,
      String target,
      String guard,
      String place,
      String outcome,
      String reason,
      boolean early,
      List<Part> parts) {}

  /**
   * A line of a condition.
   *
   * @param mark "yes" or "no" where being true is what the condition wants of it; otherwise empty
   */
  record Part(String text, String words, String mark, List<Part> parts) {}

  static TickView of(Replayer.Played played, WatchedMachine watched) {
    TickRecord record = played.record();
    Evaluation evaluation = record.evaluation();
    List<Try> transitions = new ArrayList<>();
    List<Part> timers = new ArrayList<>();
    if (evaluation != null) {
      evaluation
          .attempts()
          .forEach(
              attempt ->
                  transitions.add(
                      of(
                          attempt,
                          Views.key(attempt.transition(), record.machine(), watched.running()))));
      for (Evaluation.TimerStart timer : evaluation.timers()) {
        Value started = timer.start().value();
        String words = started != null && started.isTrue() ? "starts afresh" : "does not start";
        timers.add(new Part(timer.timer().name(), words, "", spread(timer.start(), true)));
      }
    }
    List<String> vars = new ArrayList<>();
    for (VarDef variable : record.machine().vars()) {
      vars.add(variable.name() + " = " + Timeline.brief(record.vars().get(variable.index())));
    }
    List<String> actions = new ArrayList<>();
    Set<String> answers = new LinkedHashSet<>();
    for (TickEvent.Called call : TickEvent.only(TickEvent.Called.class, record.during())) {
      if (call.isAction()) {
        actions.add(Timeline.brief(call));
      } else if (call.isQuestion()) {
        answers.add(Timeline.brief(call) + " = " + Timeline.brief(call.answer()));
      }
    }
    return new TickView(
        record.tick(),
        evaluation != null,
        played.failure(),
        record.triggers(),
        transitions,
        timers,
        actions,
        vars,
        played.mark(),
        List.copyOf(answers),
        waiting(played.machine()),
        Tuning.paramsOf(played.machine()),
        watched
            .ownSandbox()
            .map(sandbox -> sandbox.switchesIn(played.machine()))
            .orElse(List.of()));
  }

  /** Lists the sends that wait in a machine's queue. */
  static List<String> waiting(Instance machine) {
    List<String> lines = new ArrayList<>();
    SendQueue sends = machine.waitingSends();
    for (int send = 0; sends != null && send < sends.count(); send++) {
      TriggerDef trigger = machine.model().triggers().get(sends.trigger(send));
      List<String> fields = new ArrayList<>();
      for (VarDef field : trigger.fields()) {
        fields.add(Timeline.brief(field.value(sends.field(send, fields.size()))).toString());
      }
      long ticks = sends.ticksUntil(send, machine.tickCount());
      lines.add(
          trigger.name()
              + (fields.isEmpty() ? "" : "(" + String.join(", ", fields) + ")")
              + (Ticks.isForever(ticks)
                  ? ", never due"
                  : ", due in " + Words.count(ticks, "tick")));
    }
    return lines;
  }

  private static Try of(Attempt attempt, String key) {
    TransitionDef transition = attempt.transition();
    ConditionPart condition = attempt.condition();
    boolean partsSayAll =
        condition != null
            && attempt.verdict() != Attempt.Verdict.STAYED
            && (transition.after() == null || attempt.verdict() == Attempt.Verdict.FALSE);
    return new Try(
        key,
        transition.source().isRoot() ? "any state" : transition.source().path(),
        Views.priority(transition),
        target(transition),
        ExprText.guard(transition),
        transition.position().toString(),
        attempt.outcome().words(),
        partsSayAll ? "" : attempt.reason(),
        attempt.verdict() == Attempt.Verdict.JUST_ENTERED,
        condition == null ? List.of() : spread(condition, true));
  }

  private static String target(TransitionDef transition) {
    if (!transition.hasTarget()) {
      return "do " + String.join(", ", transition.actions().stream().map(ExprText::of).toList());
    }
    return "\u2192 "
        + (transition.toPrevious()
            ? (transition.toBack() ? TransitionDef.BACK : TransitionDef.PREVIOUS)
            : String.join(" | ", transition.written()));
  }

  /** An {@code and} needs no line of its own: its parts, one below another, read as one. */
  private static List<Part> spread(ConditionPart reading, boolean wanted) {
    return reading.expr() instanceof Expr.Logic logic && logic.all() && reading.value() != null
        ? inside(reading, wanted)
        : List.of(part(reading, wanted));
  }

  private static Part part(ConditionPart reading, boolean wanted) {
    Value value = reading.value();
    boolean marked = wanted && value != null && value.type() == ValueType.BOOLEAN;
    String mark = value == null || !marked ? "" : value.isTrue() ? "yes" : "no";
    String words = marked && !reading.parts().isEmpty() ? "" : reading.words();
    if (reading.expr() instanceof Expr.Not && value != null) {
      ConditionPart negated = reading.parts().get(0);
      return negated.parts().isEmpty()
          ? new Part(reading.text(), negated.text() + ": " + negated.words(), mark, List.of())
          : new Part(reading.text(), words, mark, List.of(part(negated, false)));
    }
    return new Part(reading.text(), words, mark, inside(reading, wanted));
  }

  private static List<Part> inside(ConditionPart reading, boolean wanted) {
    List<Part> parts = new ArrayList<>();
    for (ConditionPart part : reading.parts()) {
      if (reading.expr() instanceof Expr.ConditionRef) {
        parts.addAll(spread(part, wanted));
      } else if (!(part.expr() instanceof Expr.Literal)) {
        parts.add(part(part, wanted && reading.expr() instanceof Expr.Logic));
      }
    }
    return parts;
  }
}
