package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.List;
import java.util.Objects;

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
  final int end;

  /** By state id: a bit that is set once this phase has entered it, or led inside it. */
  final int[] touched;

  /**
   * By state id, and by timer: a bit that is set if it is paused in this tick. Neighbouring timers
   * with one condition share theirs.
   */
  final int[] paused;

  final int[] timerPaused;

  Scratch(Model machine, int first) {
    delivered = new boolean[machine.triggers().size()];
    touched = Layout.none(machine.states().size());
    paused = Layout.none(machine.states().size());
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
    int pausable = 0;
    for (StateDef state : machine.states()) {
      paused[state.id()] = state.behaviour().paused() == null ? Layout.NONE : pausable++;
    }
    for (StateDef state : any || pausable > 0 ? machine.states() : List.<StateDef>of()) {
      if (state.traits().instant() && touched[state.id()] == Layout.NONE) {
        touched[state.id()] = touchable++;
      }
    }
    TimerDef last = null;
    for (TimerDef timer : machine.timers()) {
      if (timer.paused() != null) {
        timerPaused[timer.index()] =
            last != null && pauseTogether(last, timer) ? pausable - 1 : pausable++;
        last = timer;
      }
    }
    hasDeliveries = any;
    delivering = any ? first : Layout.NONE;
    freshMark = any ? first + 1 : Layout.NONE;
    firstTouched = any ? first + 2 : first;
    firstPaused = firstTouched + Layout.words(touchable);
    end = firstPaused + Layout.words(pausable);
  }

  private static boolean pauseTogether(TimerDef one, TimerDef other) {
    return one.owner().id() == other.owner().id()
        && Objects.equals(one.paused(), other.paused())
        && Walk.parts(one.paused(), Expr.Draw.class).isEmpty()
        && Walk.parts(one.paused(), Expr.Chance.class).isEmpty();
  }

  /** Names a slot for a listing. */
  String name(int slot) {
    if (slot < firstTouched) {
      return slot == delivering ? "delivering" : "fresh_mark";
    }
    return slot < firstPaused ? "touched" + (slot - firstTouched) : "paused" + (slot - firstPaused);
  }
}
