package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Paces;
import dev.stancefsm.internal.compile.model.PauseParts;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import java.util.List;

/**
 * The slots that deliveries and pauses need inside a tick. They mean nothing between ticks, and a
 * machine that has neither has none of them.
 *
 * <p>Such a tick has phases: each delivery, and then the step. An age of 0 no longer tells that a
 * state was entered in the present phase, so a bit does.
 */
final class Scratch {
  /** By trigger. */
  final boolean[] delivered;

  final boolean hasDeliveries;

  /** The trigger that is being delivered. */
  final int delivering;

  /**
   * What entering puts in a state's {@link StateSlots#fresh} slot: the tick, negated in a delivery.
   */
  final int freshMark;

  final int firstTouched;
  final int firstPaused;
  final int endOfPaused;

  /** Where the fields are kept as sends arrive, if a freeze may put those back. */
  final int fieldsBefore;

  final int end;

  /** By state id: a bit that is set once this phase has entered it, or led inside it. */
  final int[] touched;

  /**
   * By state id: a bit that is set if it is frozen in this tick. Only a state whose {@code paused}
   * has both {@link dev.stancefsm.internal.compile.model.PauseParts} has one.
   */
  final int[] frozen;

  /** By timer: a bit that is set if its own {@code paused} holds in this tick. */
  final int[] timerPaused;

  Scratch(Model machine, Paces paces, ClockSlots clocks, int first) {
    delivered = new boolean[machine.triggers().size()];
    touched = Layout.none(machine.states().size());
    frozen = Layout.none(machine.states().size());
    timerPaused = Layout.none(machine.timers().size());
    boolean any = !machine.fields().isEmpty();
    for (TriggerDef trigger : machine.triggers()) {
      delivered[trigger.index()] = !trigger.fields().isEmpty();
    }
    int touchable = 0;
    for (TransitionDef transition : machine.transitions()) {
      for (Expr.TriggerRef trigger : transition.on()) {
        any = true;
        delivered[trigger.index()] = true;
        int id = transition.source().id();
        touched[id] = touched[id] == Layout.NONE ? touchable++ : touched[id];
      }
    }
    int bits = 0;
    boolean pauses = false;
    boolean freezes = false;
    for (StateDef state : machine.states()) {
      if (state.behaviour().paused() != null) {
        PauseParts parts = PauseParts.of(state, machine.semantics());
        pauses = true;
        freezes |= parts.freezing() != null;
        frozen[state.id()] =
            parts.freezing() == null || parts.ordinary() == null ? Layout.NONE : bits++;
      }
    }
    for (StateDef state : any || pauses ? machine.states() : List.<StateDef>of()) {
      if (state.traits().instant() && touched[state.id()] == Layout.NONE) {
        touched[state.id()] = touchable++;
      }
    }
    for (TimerDef timer : machine.timers()) {
      int with = clocks.pausesWith[timer.index()];
      if (paces.of(timer).timer() != null) {
        timerPaused[timer.index()] = with == timer.index() ? bits++ : timerPaused[with];
      }
    }
    hasDeliveries = any;
    delivering = any ? first : Layout.NONE;
    freshMark = any ? first + 1 : Layout.NONE;
    firstTouched = any ? first + 2 : first;
    firstPaused = firstTouched + Layout.words(touchable);
    endOfPaused = firstPaused + Layout.words(bits);
    fieldsBefore = freezes ? endOfPaused : Layout.NONE;
    end = endOfPaused + (freezes ? machine.fields().size() : 0);
  }

  /** Names a slot for a listing. */
  String name(int slot) {
    if (slot < firstTouched) {
      return slot == delivering ? "delivering" : "fresh_mark";
    }
    return slot < firstPaused
        ? "touched" + (slot - firstTouched)
        : "pause_bits" + (slot - firstPaused);
  }
}
