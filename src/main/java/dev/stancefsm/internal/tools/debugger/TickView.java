package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Durations;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.play.trace.Attempt;
import dev.stancefsm.internal.play.trace.ConditionPart;
import dev.stancefsm.internal.play.trace.Evaluation;
import dev.stancefsm.internal.play.trace.Pause;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.TickEvent;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * One tick in words, for the page's side panel.
 *
 * @param seen false if the machine did not get here by a tick that the debugger saw
 * @param timers the {@code start} of each timer, under the timer's name
 * @param mark what was done to the machine just before, or empty
 * @param edited whether the definition has been edited since
 * @param deliveries the sends that were delivered, with their fields
 * @param pauses what was paused, and why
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
    boolean edited,
    List<String> deliveries,
    List<String> pauses,
    List<String> answers,
    List<String> waiting,
    List<Tuning.Param> params,
    List<Switches.Switch> switches) {

  /**
   * What became of a transition.
   *
   * @param reason what the parts do not say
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

  static TickView of(Replayer.Played played, long index, WatchedMachine watched) {
    TickRecord record = played.record();
    Durations durations = watched.durations();
    Evaluation evaluation = record.evaluation();
    List<Try> transitions = new ArrayList<>();
    List<Part> timers = new ArrayList<>();
    if (evaluation != null) {
      for (Attempt attempt : evaluation.attempts()) {
        transitions.add(
            of(
                attempt,
                record.deliveries(),
                Views.key(attempt.transition(), record.machine(), watched.running()),
                durations));
      }
      evaluation.timers().forEach(timer -> timers.add(of(timer, durations)));
    }
    List<String> vars = new ArrayList<>();
    for (VarDef variable : record.machine().vars()) {
      vars.add(
          variable.name()
              + " = "
              + Tuning.words(variable.name(), record.vars().get(variable.index()), durations));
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
        !record.machine().origin().hasTextOf(watched.running().origin()),
        record.deliveries().stream().map(send -> words(send, durations)).toList(),
        pauses(record),
        List.copyOf(answers),
        waiting(record, durations),
        Tuning.paramsOf(played.machine(), durations),
        watched.ownSandbox().map(sandbox -> sandbox.switchesIn(index)).orElse(List.of()));
  }

  /**
   * A pause goes by the timers as the tick before left them, so a count of its own would be one
   * more than the timeline's. Paused timers are told only if they are running.
   */
  private static List<String> pauses(TickRecord record) {
    List<String> lines = new ArrayList<>();
    for (Pause pause : record.pauses()) {
      TimerDef own = pause.timer();
      ConditionPart cause = pause.condition();
      if (own == null && cause != null && cause.expr() instanceof Expr.TimerRef timer) {
        long left = Math.max(0, record.timers().get(timer.index()));
        String count =
            left == 0
                ? "this is the last tick"
                : Ticks.isForever(left) ? "it has no end" : Words.count(left, "tick") + " left";
        lines.add(pause.name() + " is paused by " + timer.name() + ": " + count);
      } else if (own == null || record.timers().get(own.index()) > 0) {
        lines.add(own == null ? pause.words() : pause.name() + " is paused");
      }
    }
    return lines;
  }

  /** Returns a send as {@link Timeline#brief} does, but with a unit on each duration. */
  static String words(TickEvent.Sent send, Durations durations) {
    StringJoiner fields = new StringJoiner(", ", "(", ")").setEmptyValue("");
    send.fields()
        .forEach(
            (name, value) ->
                fields.add(
                    name
                        + ": "
                        + (durations.includes(send.trigger() + "." + name)
                            ? durations.spell(value.number())
                            : Timeline.brief(value))));
    return send.trigger() + fields;
  }

  /** Lists the sends that wait in a machine's queue. */
  static List<String> waiting(TickRecord record, Durations durations) {
    List<String> lines = new ArrayList<>();
    record.waiting().forEach(send -> lines.add(words(send, durations) + ", " + Timeline.due(send)));
    if (record.allWaiting() > lines.size()) {
      lines.add(Words.count(record.allWaiting() - lines.size(), "more send"));
    }
    return lines;
  }

  private static Part of(Evaluation.TimerStart timer, Durations durations) {
    List<Part> steps = new ArrayList<>();
    for (ConditionPart step : timer.steps()) {
      steps.add(new Part("step " + (steps.size() + 1), "", "", spread(step, true, durations)));
    }
    return new Part(
        timer.timer().name(),
        timer.words(),
        timer.words().startsWith("starts") ? "yes" : "",
        steps.size() == 1 ? steps.get(0).parts() : steps);
  }

  private static Try of(
      Attempt attempt, List<TickEvent.Sent> sends, String key, Durations durations) {
    TransitionDef transition = attempt.transition();
    ConditionPart condition = attempt.condition();
    boolean partsSayAll =
        condition != null
            && attempt.verdict() != Attempt.Verdict.STAYED
            && (transition.after() == null || attempt.verdict() == Attempt.Verdict.FALSE);
    String reason = partsSayAll ? String.join("; ", attempt.circumstances()) : attempt.reason();
    for (TickEvent.Sent send : sends) {
      reason = reason.replace(Timeline.brief(send), words(send, durations));
    }
    return new Try(
        key,
        transition.source().isRoot() ? "any state" : transition.source().path(),
        Views.priority(transition),
        target(transition),
        ExprText.guard(transition),
        transition.position().toString(),
        attempt.outcome().words(),
        reason,
        attempt.verdict() == Attempt.Verdict.JUST_ENTERED,
        condition == null ? List.of() : spread(condition, true, durations));
  }

  private static String target(TransitionDef transition) {
    if (!transition.hasTarget()) {
      return "do " + String.join(", ", transition.actions().stream().map(ExprText::of).toList());
    }
    return "\u2192 " + (transition.toBack() ? TransitionDef.BACK : transition.writtenTargets());
  }

  /** An {@code and} needs no line of its own: its parts, one below another, read as one. */
  private static List<Part> spread(ConditionPart reading, boolean wanted, Durations durations) {
    return reading.expr() instanceof Expr.Logic logic && logic.all() && reading.value() != null
        ? inside(reading, wanted, durations)
        : List.of(part(reading, wanted, durations));
  }

  private static Part part(ConditionPart reading, boolean wanted, Durations durations) {
    Value value = reading.value();
    boolean marked = wanted && value != null && value.type() == ValueType.BOOLEAN;
    String mark = value == null || !marked ? "" : value.isTrue() ? "yes" : "no";
    String words = marked && !reading.parts().isEmpty() ? "" : reading.words();
    if (value != null
        && value.type() == ValueType.NUMBER
        && !Expr.Compare.countsTicks(reading.expr())) {
      words =
          durations.includes(reading.expr())
              ? durations.spell(value.number())
              : Timeline.brief(value).toString();
    }
    if (reading.expr() instanceof Expr.Not && value != null) {
      ConditionPart negated = reading.parts().get(0);
      return negated.parts().isEmpty()
          ? new Part(reading.text(), negated.text() + ": " + negated.words(), mark, List.of())
          : new Part(reading.text(), words, mark, List.of(part(negated, false, durations)));
    }
    return new Part(reading.text(), words, mark, inside(reading, wanted, durations));
  }

  private static List<Part> inside(ConditionPart reading, boolean wanted, Durations durations) {
    List<Part> parts = new ArrayList<>();
    for (ConditionPart part : reading.parts()) {
      if (reading.expr() instanceof Expr.ConditionRef) {
        parts.addAll(spread(part, wanted, durations));
      } else if (!(part.expr() instanceof Expr.Literal)) {
        parts.add(part(part, wanted && reading.expr() instanceof Expr.Logic, durations));
      }
    }
    return parts;
  }
}
