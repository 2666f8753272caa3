package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Ticks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} tells of a definition that loads. It does not keep the machine, so that a
 * folder of large ones fits in memory.
 *
 * @param needs what it asks of the game, in order of first use
 * @param overlaps null if they were not looked for
 */
public record MachineFacts(
    String file,
    String name,
    int tickRate,
    int states,
    List<Signature> needs,
    List<String> triggers,
    List<Length> timers,
    List<Expr.VarRef> vars,
    List<Expr.VarRef> fields,
    @Nullable List<Overlaps.Overlap> overlaps) {
  /**
   * How long a timer lasts.
   *
   * @param ticks null if it is worked out when the timer starts, or if it never ends
   */
  public record Length(String timer, String lasts, @Nullable Long ticks, boolean endless) {}

  public static MachineFacts of(Model machine, boolean withOverlaps) {
    Quantities quantities = new Quantities(machine, Quantities.Params.FIXED);
    List<Length> timers = new ArrayList<>();
    for (TimerDef timer : machine.timers()) {
      Long ticks = Encoder.ticks(quantities, timer);
      boolean endless = ticks != null && Ticks.isForever(ticks);
      timers.add(
          new Length(timer.name(), ExprText.of(timer.lasts()), endless ? null : ticks, endless));
    }
    return new MachineFacts(
        machine.origin().file(),
        machine.name(),
        machine.tickRate(),
        machine.states().size() - 1,
        machine.gameNames(),
        machine.triggers().stream().map(TriggerDef::name).collect(Collectors.toList()),
        timers,
        machine.vars().stream().map(VarDef::reference).collect(Collectors.toList()),
        machine.fields().stream().map(VarDef::reference).collect(Collectors.toList()),
        withOverlaps ? Overlaps.find(machine) : null);
  }
}
