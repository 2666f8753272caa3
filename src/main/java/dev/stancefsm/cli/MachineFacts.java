package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.tools.check.Overlap;
import dev.stancefsm.internal.tools.check.TimerLengths;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code check} tells of a definition that loads. It does not keep the machine, so that a
 * folder of large ones fits in memory.
 *
 * @param needs what it asks of the game, in order of first use
 */
record MachineFacts(
    String file,
    String name,
    int tickRate,
    int states,
    List<Signature> needs,
    List<String> triggers,
    List<Length> timers,
    List<Clash> overlaps) {

  /**
   * How long a timer lasts.
   *
   * @param ticks null if it is worked out when the timer starts, or if it never ends
   */
  record Length(String timer, String lasts, @Nullable Long ticks, boolean endless) {}

  record Side(String text, Position position) {}

  /** An {@link Overlap}, in words. */
  record Clash(String state, Side first, Side second, List<String> example) {}

  static MachineFacts of(Model machine, List<Overlap> overlaps) {
    Map<String, Long> ticks = TimerLengths.of(machine);
    return new MachineFacts(
        machine.origin().file(),
        machine.name(),
        machine.tickRate(),
        machine.states().size() - 1,
        machine.gameNames(),
        machine.triggers().stream().map(TriggerDef::name).toList(),
        machine.timers().stream().map(timer -> length(timer, ticks.get(timer.name()))).toList(),
        overlaps.stream().map(MachineFacts::clash).toList());
  }

  private static Length length(TimerDef timer, @Nullable Long ticks) {
    boolean endless = ticks != null && Ticks.isForever(ticks);
    return new Length(timer.name(), ExprText.of(timer.lasts()), endless ? null : ticks, endless);
  }

  private static Clash clash(Overlap overlap) {
    return new Clash(
        overlap.second().source().label(),
        side(overlap.first()),
        side(overlap.second()),
        overlap.example());
  }

  private static Side side(TransitionDef transition) {
    return new Side(ExprText.heading(transition), transition.position());
  }
}
