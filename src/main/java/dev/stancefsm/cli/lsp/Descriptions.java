package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Durations;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says in a line or two what a name stands for, as plain text. */
final class Descriptions {
  private final Model machine;

  private final Durations durations;

  Descriptions(Model machine) {
    this.machine = machine;
    this.durations = new Durations(machine);
  }

  static String ticks(double seconds, int tickRate) {
    long ticks = Ticks.length(seconds, tickRate, 0);
    return Ticks.isForever(ticks) ? "forever" : Words.count(ticks, "tick");
  }

  static String of(Signature name) {
    return name.kind().id() + " " + name.usage();
  }

  static String of(StateDef state) {
    return (state.isLayer() ? "layer " : "state ") + state.path();
  }

  String of(Reference.Declared name) {
    String head = name.kind() + " " + name.name();
    Stream<String> rest =
        switch (name.kind()) {
          case PARAM ->
              machine.params().stream()
                  .filter(param -> param.name().equals(name.name()))
                  .map(param -> " = " + withValue(param.expr(), durations.includes(param.name())));
          case VAR, FIELD ->
              machine.varsAndFields().stream()
                  .filter(held -> held.name().equals(name.name()))
                  .map(held -> ": " + start(held));
          case TRIGGER ->
              machine.triggers().stream()
                  .filter(
                      trigger -> trigger.name().equals(name.name()) && !trigger.fields().isEmpty())
                  .map(
                      trigger ->
                          trigger.fields().stream()
                              .map(
                                  field ->
                                      field.name().substring(name.name().length() + 1)
                                          + ": "
                                          + start(field))
                              .collect(Collectors.joining(", ", "(", ")")));
          case TIMER ->
              machine.timers().stream()
                  .filter(timer -> timer.name().equals(name.name()))
                  .map(this::timer);
          case CONDITION, VALUE ->
              machine.conditions().stream()
                  .filter(named -> named.name().equals(name.name()))
                  .map(named -> " = " + ExprText.of(named.body()));
        };
    return head + rest.findFirst().orElse("");
  }

  private static String start(VarDef held) {
    return held.words().isEmpty() ? held.initial().toString() : held.words().toString();
  }

  private String timer(TimerDef timer) {
    String start =
        Stream.concat(timer.steps().stream(), Stream.ofNullable(timer.start()))
            .map(ExprText::of)
            .collect(Collectors.joining(", then "));
    return ": lasts "
        + withValue(timer.lasts(), true)
        + (start.isEmpty() ? "" : "\nstarts on " + start)
        + (timer.within() == null ? "" : ", within " + withValue(timer.within(), true));
  }

  private String withValue(Expr expr, boolean isTime) {
    Value value = Constants.of(expr);
    String text = ExprText.of(expr);
    if (value == null) {
      return text;
    }
    return text
        + (expr instanceof Expr.Literal ? "" : " = " + value)
        + (isTime && value.type() == ValueType.NUMBER
            ? " (" + ticks(value.number(), machine.tickRate()) + ")"
            : "");
  }
}
