package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.StateSlots;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.StateCopy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Brings the slots of a snapshot of format 1 or 2 up to date. Those have each slot where it is now,
 * but lack the {@link ClockSlots}, and count every time on the tick count.
 */
public final class OldSnapshots {
  private OldSnapshots() {}

  public static void upgrade(Model machine, Layout layout, StateCopy copy) {
    long[] slots = copy.slots;
    long tick = slots[Layout.TICK];
    Arrays.fill(slots, layout.endOfSettled, layout.kept(), 0);
    layout.clocks().setAll(slots, tick);
    for (Cell time : layout.cells(Cell.Kind.TIME)) {
      time.write(
          slots,
          Objects.requireNonNull(layout.named(Cell.Kind.SAMPLE, time.name())).read(slots) - 1);
    }
    StateSlots states = layout.states();
    for (StateDef state : machine.states()) {
      if (copy.phase == StateCopy.Phase.STARTED && states.isActive(slots, state)) {
        Cell age = states.age(state);
        if (StateSlots.hasOwnAge(state)) {
          age.write(slots, tick - slots[states.entered(state)]);
        }
        for (TransitionDef transition : state.transitions()) {
          Cell acted = layout.clocks().acted(transition);
          if (acted != null
              && age.read(slots) >= Math.max(1, waitOf(transition, machine, layout, copy))) {
            acted.write(slots, 1);
          }
        }
      }
    }
    SendQueue.shift(copy.sends, slots[layout.sendClock().slot()] - tick);
  }

  private static long waitOf(
      TransitionDef transition, Model machine, Layout layout, StateCopy copy) {
    Map<String, Value> params = new HashMap<>();
    for (ParamDef param : machine.params()) {
      Cell cell = copy.hasOwnParams ? layout.named(Cell.Kind.PARAM, param.name()) : null;
      params.put(
          param.name(),
          cell == null ? param.value() : Value.ofBits(param.value().type(), cell.read(copy.slots)));
    }
    Value seconds = Constants.of(Objects.requireNonNull(transition.after()), params::get);
    return seconds == null
        ? layout.states().waitLength(copy.slots, transition)
        : Ticks.length(seconds.number(), machine.tickRate(), 0);
  }
}
