package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names the slots of a layout, for a {@link Listing}. One that states share has each of its uses.
 */
record SlotNames(Model machine, Layout layout, boolean tunable) {
  String of(int slot) {
    if (slot >= layout.firstOwn()) {
      return ofParamOrTemporary(slot);
    }
    Set<String> uses = new LinkedHashSet<>();
    for (Cell cell : layout.cells()) {
      if (cell.slot() == slot) {
        uses.add(
            cell.type() == Cell.Type.BIT
                ? "triggers" + (slot - Layout.FIRST_TRIGGERS)
                : cell.kind() == Cell.Kind.HISTORY ? "history(" + cell.state() + ")" : cell.name());
      }
    }
    for (StateDef state : machine.states()) {
      for (Map.Entry<String, Integer> use : slotsOf(state).entrySet()) {
        if (use.getValue() == slot) {
          uses.add(use.getKey() + "(" + state + ")");
        }
      }
    }
    return uses.isEmpty() ? ofScratch(slot) : String.join("|", uses);
  }

  private String ofParamOrTemporary(int slot) {
    if (!tunable || slot >= layout.endOfParams()) {
      return "temp" + (slot - (tunable ? layout.endOfParams() : layout.firstOwn()));
    }
    for (Cell param : layout.params()) {
      if (param.slot() == slot) {
        return param.name();
      }
    }
    return "tuning" + (slot - layout.firstOwn());
  }

  private Map<String, Integer> slotsOf(StateDef state) {
    Map<String, Integer> slots = new LinkedHashMap<>();
    if (state.isLayer()) {
      slots.put("layer", layout.states().lane(state));
    }
    if (state.isExclusive()) {
      slots.put("child", layout.states().lane(state.initial()));
      slots.put("child_entered", layout.states().entered(state.initial()));
    }
    if ((state.isRoot() || state.isLayer()) && StateSlots.hasOwnAge(state)) {
      slots.put("entered", layout.states().entered(state));
    }
    slots.put("previous", layout.states().memory(state));
    slots.put("scale", layout.states().scale[state.id()]);
    slots.put("entered_in", layout.states().enteredIn[state.id()]);
    slots.put("fresh", layout.states().fresh[state.id()]);
    slots.put("led_into", layout.states().overruledAt[state.id()]);
    for (TransitionDef transition : state.transitions()) {
      slots.put("wait" + transition.id(), layout.states().waitSlot(transition));
    }
    return slots;
  }

  private String ofScratch(int slot) {
    if (slot < Layout.FIRST_TRIGGERS) {
      return List.of("now", "random", "seed").get(slot);
    } else if (slot >= layout.endOfSettled && slot < layout.kept()) {
      ClockSlots clocks = layout.clocks();
      String use =
          slot < clocks.firstActed
              ? "paused"
              : slot < clocks.firstMissed
                  ? "acted"
                  : slot < clocks.endOfMissed ? "missed" : "clock";
      return use + (slot - layout.endOfSettled);
    } else if (slot < layout.kept()) {
      return slot == layout.settled ? "settled_in" : "settled" + (slot - layout.settled - 1);
    } else if (slot < layout.endOfSensors) {
      return "sensed" + (slot - layout.firstSensors);
    }
    if (slot >= layout.scratch.end) {
      return slot == layout.frameLength() ? "frame_length" : "frame_lag";
    }
    return layout.scratch.name(slot);
  }
}
