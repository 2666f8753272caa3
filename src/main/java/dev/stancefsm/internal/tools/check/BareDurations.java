package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Warns of a length of time with no unit that looks like a count of ticks. It follows a length
 * through sums and choices, and through the params, values, vars and fields that it is made of.
 */
final class BareDurations {
  /** Less than this is as likely to be meant as seconds, unless it is frame data. */
  private static final int MIN = 6;

  /** From here on it may be milliseconds, as other tools count. */
  private static final int MIN_MILLISECONDS = 100;

  private static final Pattern COUNT = Pattern.compile("(?i)(frames|ticks)$");
  private static final Pattern FRAME_DATA =
      Pattern.compile("(?i)(startup|windup|active|recovery|(hit|block)_?(stop|stun|lag))$");

  /** An expression that a name is given, and where. */
  private record Given(Expr value, Position position) {}

  /**
   * A number used as a length of time.
   *
   * @param name that of the param, timer or state that it is for
   * @param besideTicks whether it is added to a count of ticks, or weighed against one
   */
  private record Duration(
      Expr.Literal literal, String name, Position position, boolean besideTicks) {}

  private final Problems problems;
  private final Map<String, List<Given>> given = new HashMap<>();
  private final Map<String, Boolean> inTicks = new HashMap<>();
  private final Set<String> followed = new HashSet<>();
  private final List<Duration> found = new ArrayList<>();

  private BareDurations(Model machine, Problems problems) {
    this.problems = problems;
    machine.params().forEach(param -> give(param.name(), param.expr(), param.written().position()));
    machine.conditions().forEach(named -> give(named.name(), named.body(), named.position()));
    machine.varsAndFields().forEach(each -> give(each.name(), each.expr(), each.position()));
    for (Action.Assign assign : Walk.actions(machine, Action.Assign.class)) {
      give(assign.target().name(), assign.value(), assign.position());
    }
    for (Action.Send send : Walk.actions(machine, Action.Send.class)) {
      for (int i = 0; i < send.fields().size(); i++) {
        give(
            machine.triggers().get(send.trigger().index()).fields().get(i).name(),
            send.fields().get(i),
            send.position());
      }
    }
    machine.timers().forEach(timer -> add(timer.lasts(), timer.name(), timer.position(), false));
    machine.timers().forEach(timer -> add(timer.within(), "", timer.position(), false));
    machine.timers().forEach(timer -> addCompared(timer.start(), timer.position()));
    machine.conditions().forEach(named -> addCompared(named.body(), named.position()));
    for (TransitionDef transition : machine.transitions()) {
      add(transition.after(), transition.source().name(), transition.position(), false);
      addCompared(transition.when(), transition.position());
    }
    Walk.actions(machine, Action.If.class)
        .forEach(action -> addCompared(action.when(), action.position()));
  }

  static void report(Model machine, Problems problems) {
    List<Duration> all = new BareDurations(machine, problems).found;
    boolean countsInTicks =
        all.stream().anyMatch(each -> isTicks(each.literal))
            && all.stream().allMatch(each -> isBare(each.literal) || isTicks(each.literal));
    for (Duration each : all) {
      boolean frameData =
          each.besideTicks
              || COUNT.matcher(each.name).find()
              || (countsInTicks && FRAME_DATA.matcher(each.name).find());
      double number = each.literal.value().number();
      if (isBare(each.literal) && number >= (frameData ? 1 : MIN)) {
        String digits = each.literal.spelling();
        String plural = number == 1 ? "" : "s";
        String others = number >= MIN_MILLISECONDS ? " or '" + digits + "ms'" : "";
        problems.add(
            Code.BARE_DURATION,
            each.position,
            digits
                + " has no unit, so it means "
                + digits
                + " second"
                + plural
                + ", not "
                + (number == 1 ? "1 tick" : "ticks"),
            "Write '"
                + digits
                + " tick"
                + plural
                + "'"
                + others
                + ", or '"
                + digits
                + "s' if seconds are meant.");
      }
    }
  }

  private void give(String name, Expr value, Position at) {
    given.computeIfAbsent(name, unused -> new ArrayList<>()).add(new Given(value, at));
  }

  private static boolean isBare(Expr.Literal literal) {
    return literal.spelling().chars().allMatch(c -> c >= '0' && c <= '9');
  }

  private static boolean isTicks(Expr.Literal literal) {
    return literal.spelling().matches(".*[0-9] ?(tick|f).*");
  }

  private void addCompared(@Nullable Expr condition, Position at) {
    for (Expr.Compare compare : Walk.parts(condition, Expr.Compare.class)) {
      if (compare.inTicks()) {
        compare.operands().forEach(side -> add(side, "", at, false));
      }
    }
  }

  private void add(@Nullable Expr duration, String name, Position at, boolean besideTicks) {
    String own = nameOf(duration);
    if (duration instanceof Expr.Literal literal) {
      found.add(new Duration(literal, name, at, besideTicks));
    } else if (duration != null && own != null && followed.add(own)) {
      boolean ofTheGame = duration instanceof Expr.Ask || duration instanceof Expr.FieldRef;
      if (ofTheGame && COUNT.matcher(own).find() && !hasTicks(duration)) {
        problems.add(
            Code.BARE_DURATION,
            at,
            Words.quote(own) + " sounds like a count, but here it is taken as seconds",
            "Write '" + ExprText.of(duration) + " * 1 tick'.");
        return;
      }
      given
          .getOrDefault(own, List.of())
          .forEach(
              each -> add(each.value(), own, each.position(), besideTicks || hasTicks(duration)));
    } else if (duration != null && own == null) {
      List<Expr> lengths = lengthsIn(duration);
      boolean anyTicks =
          lengths.stream().anyMatch(this::hasTicks) && !(duration instanceof Expr.Choice);
      lengths.forEach(part -> add(part, name, at, besideTicks || anyTicks));
    }
  }

  /** Returns the parts of a length that are lengths too. */
  private List<Expr> lengthsIn(Expr length) {
    if (length instanceof Expr.Choice choice) {
      return List.of(choice.then(), choice.otherwise());
    } else if (length instanceof Expr.Arithmetic product
        && product.operator() == Operator.MULTIPLY) {
      // A name times a whole number has whatever unit the name has.
      List<Expr> named =
          product.operands().stream()
              .filter(side -> !(side instanceof Expr.Literal factor && isBare(factor)))
              .collect(Collectors.toList());
      return named.size() == 1 && !(named.get(0) instanceof Expr.Literal) ? named : List.of();
    }
    boolean passesOn =
        length instanceof Expr.Draw
            || (length instanceof Expr.Arithmetic sum && sum.operator().isAdditive())
            || (length instanceof Expr.Apply apply
                && List.of(MathFunction.MIN, MathFunction.MAX, MathFunction.CLAMP)
                    .contains(apply.function()));
    return passesOn ? length.operands() : List.of();
  }

  /** Returns whether ticks are written anywhere in a length, or in what its names are given. */
  private boolean hasTicks(Expr length) {
    String name = nameOf(length);
    if (name == null) {
      return length instanceof Expr.Literal literal
          ? isTicks(literal)
          : length.operands().stream().anyMatch(this::hasTicks);
    } else if (inTicks.putIfAbsent(name, false) == null) {
      inTicks.put(
          name,
          given.getOrDefault(name, List.of()).stream().anyMatch(each -> hasTicks(each.value())));
    }
    return inTicks.getOrDefault(name, false);
  }

  private static @Nullable String nameOf(@Nullable Expr expr) {
    if (expr instanceof Expr.ParamRef param) {
      return param.name();
    } else if (expr instanceof Expr.VarRef variable) {
      return variable.name();
    } else if (expr instanceof Expr.FieldRef field) {
      return field.name();
    } else if (expr instanceof Expr.ConditionRef named) {
      return named.condition().name();
    }
    return expr instanceof Expr.Ask ask ? ask.call().function().name() : null;
  }
}
