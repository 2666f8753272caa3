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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Warns of a length of time with no unit that looks like a count of ticks. */
final class BareDurations {
  /** Less than this is as likely to be meant as seconds, unless it is frame data. */
  private static final int LEAST = 6;

  private static final Pattern COUNT = Pattern.compile("(?i)(frames|ticks)$");
  private static final Pattern FRAME_DATA =
      Pattern.compile("(?i)(startup|windup|active|recovery|(hit|block)_?(stop|stun|lag))$");

  /**
   * A number used as a length of time, and the name of the param, timer or state that it is for.
   */
  private record Duration(Expr.Literal literal, String name, Position position) {}

  /** Each is taken out when it is met, so that it is reported once. */
  private final Map<String, ParamDef> params = new HashMap<>();

  private final List<Duration> found = new ArrayList<>();

  private BareDurations(Model machine) {
    machine.params().forEach(param -> params.put(param.name(), param));
    machine.timers().forEach(timer -> add(timer.lasts(), timer.name(), timer.position()));
    machine.timers().forEach(timer -> add(timer.within(), "", timer.position()));
    machine.conditions().forEach(named -> addCompared(named.body(), named.position()));
    for (TransitionDef transition : machine.transitions()) {
      add(transition.after(), transition.source().name(), transition.position());
      addCompared(transition.when(), transition.position());
    }
    Walk.actions(machine, Action.If.class)
        .forEach(action -> addCompared(action.when(), action.position()));
  }

  static void report(Model machine, Problems problems) {
    List<Duration> all = new BareDurations(machine).found;
    boolean countsInTicks =
        all.stream().anyMatch(each -> each.literal.spelling().contains("tick"))
            && all.stream()
                .allMatch(each -> isBare(each) || each.literal.spelling().contains("tick"));
    for (Duration each : all) {
      boolean frameData =
          COUNT.matcher(each.name).find()
              || (countsInTicks && FRAME_DATA.matcher(each.name).find());
      if (isBare(each) && each.literal.value().number() >= (frameData ? 1 : LEAST)) {
        String digits = each.literal.spelling();
        problems.add(
            Code.BARE_DURATION,
            each.position,
            digits + " has no unit, so it means " + digits + " seconds, not ticks",
            "Write '" + digits + " ticks', or '" + digits + "s' if seconds are meant.");
      }
    }
  }

  private static boolean isBare(Duration duration) {
    return duration.literal.spelling().chars().allMatch(c -> c >= '0' && c <= '9');
  }

  private void addCompared(@Nullable Expr condition, Position at) {
    for (Expr.Compare compare : Walk.parts(condition, Expr.Compare.class)) {
      if (compare.inTicks()) {
        compare.operands().forEach(side -> add(side, "", at));
      }
    }
  }

  private void add(@Nullable Expr duration, String name, Position at) {
    ParamDef param = duration instanceof Expr.ParamRef named ? params.remove(named.name()) : null;
    if (param != null && param.expr() instanceof Expr.Literal) {
      add(param.expr(), param.name(), param.written().position());
    } else if (duration instanceof Expr.Choice choice) {
      add(choice.then(), name, at);
      add(choice.otherwise(), name, at);
    } else if (duration instanceof Expr.Literal literal) {
      found.add(new Duration(literal, name, at));
    }
  }
}
