package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Tells which of a machine's numbers stand for a time. The engine itself knows only seconds. */
public final class Durations {
  private final int tickRate;

  /** The params, vars and fields that do, though a param may be written as bare seconds. */
  private final Set<String> names = new HashSet<>();

  public Durations(Model machine) {
    tickRate = machine.tickRate();
    Stream.concat(
            machine.transitions().stream().map(TransitionDef::after),
            machine.timers().stream().flatMap(timer -> Stream.of(timer.lasts(), timer.within())))
        .forEach(
            time -> {
              if (time instanceof Expr.ParamRef param) {
                names.add(param.name());
              }
            });
    machine.params().stream()
        .sorted(Comparator.comparingInt(ParamDef::rank))
        .forEach(param -> note(param.name(), param.expr()));
    machine.varsAndFields().forEach(each -> note(each.name(), each.expr()));
  }

  private void note(String name, Expr value) {
    if (includes(value)) {
      names.add(name);
    }
  }

  public boolean includes(String name) {
    return names.contains(name);
  }

  public boolean includes(Expr expr) {
    if (expr.type() != ValueType.NUMBER
        || expr instanceof Expr.Ask
        || (expr instanceof Expr.Arithmetic sum
            && sum.operator() == Operator.DIVIDE
            && includes(sum.right()))) {
      return false;
    }
    boolean isName =
        expr instanceof Expr.ParamRef
            || expr instanceof Expr.VarRef
            || expr instanceof Expr.FieldRef;
    return isName
        ? names.contains(ExprText.of(expr))
        : expr instanceof Expr.Literal number
            ? hasUnit(number.spelling())
            : expr instanceof Expr.Member
                || expr instanceof Expr.StateTime
                || expr.operands().stream().anyMatch(this::includes);
  }

  public static boolean hasUnit(String number) {
    return Character.isLetter(number.charAt(number.length() - 1));
  }

  /** Spells seconds as a designer would: as they are if that is short, and otherwise in ticks. */
  public String spell(double seconds) {
    String plain = Words.number(seconds);
    double ticks = Ticks.snap(seconds, tickRate);
    if (!Double.isFinite(seconds) || plain.matches("-?\\d+(\\.\\d{1,3})?")) {
      return Double.isFinite(seconds) ? plain + "s" : plain;
    }
    return ticks == Math.rint(ticks)
        ? Words.count((long) ticks, "tick")
        : Words.number(Math.rint(seconds * 1000) / 1000) + "s";
  }
}
