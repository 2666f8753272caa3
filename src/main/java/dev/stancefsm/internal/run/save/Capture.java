package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.OldState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads a machine's slots into names. */
final class Capture {
  private static final int OUTLINED_STATES = 16;

  private final Model machine;
  private final Layout layout;
  private final long[] slots;
  private final List<Saved.Active> active = new ArrayList<>();
  private final List<Saved.Memory> previous = new ArrayList<>();

  Capture(Executable executable, long[] slots) {
    this.machine = executable.model();
    this.layout = executable.layout();
    this.slots = slots;
  }

  Saved saved(boolean started) {
    if (started) {
      walk(machine.root());
    }
    List<Saved.Memory> history = new ArrayList<>();
    for (Cell cell : layout.cells()) {
      if (cell.kind() == Cell.Kind.HISTORY) remember(cell.state(), (int) cell.read(slots), history);
    }
    Map<String, Long> timers = new LinkedHashMap<>();
    for (TimerDef timer : machine.timers()) {
      if (layout.ticksLeft(slots, timer.index()) > 0) {
        timers.put(timer.name(), layout.ticksLeft(slots, timer.index()));
      }
    }
    Map<String, Value> vars = new LinkedHashMap<>();
    for (VarDef variable : machine.vars()) {
      vars.put(
          variable.name(),
          Value.ofBits(variable.initial().type(), slots[layout.variable(variable.index())]));
    }
    List<String> triggers = new ArrayList<>();
    for (TriggerDef trigger : machine.triggers()) {
      if (layout.isWaiting(slots, trigger.index())) {
        triggers.add(trigger.name());
      }
    }
    return new Saved(
        machine.name(),
        machine.named(),
        outline(machine),
        machine.tickRate(),
        started,
        slots[Layout.TICK],
        slots[Layout.RANDOM],
        slots[Layout.SEED],
        active,
        started ? waits(machine.root()) : List.of(),
        history,
        previous,
        timers,
        vars,
        triggers);
  }

  static List<String> outline(Model machine) {
    return machine.index().names().stream().limit(OUTLINED_STATES).collect(Collectors.toList());
  }

  private void walk(StateDef state) {
    if (!state.isRoot()) {
      active.add(
          new Saved.Active(OldState.of(machine, state), layout.age(slots, state), waits(state)));
    }
    for (Cell cell : layout.cells(state)) {
      if (cell.kind() == Cell.Kind.PREVIOUS)
        remember(cell.state(), (int) cell.read(slots), previous);
    }
    StateDef only = layout.activeChild(slots, state);
    for (StateDef child : only == null ? state.children() : List.of(only)) {
      walk(child);
    }
  }

  private List<Saved.Wait> waits(StateDef state) {
    List<Saved.Wait> waits = new ArrayList<>();
    for (TransitionDef transition : state.transitions()) {
      if (transition.after() != null && layout.waitSlot(transition) != Layout.NONE) {
        waits.add(
            new Saved.Wait(ExprText.of(transition.after()), layout.waitLength(slots, transition)));
      }
    }
    return waits;
  }

  private void remember(StateDef state, int id, List<Saved.Memory> memories) {
    if (id != 0) {
      memories.add(
          new Saved.Memory(
              state.isRoot() ? null : OldState.of(machine, state),
              machine.states().get(id).name()));
    }
  }
}
