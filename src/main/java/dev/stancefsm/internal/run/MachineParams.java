package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import java.util.Objects;

/**
 * The params that one machine has values of its own for. While it has any, all its params are in
 * its slots, and it runs code that reads them there.
 */
public final class MachineParams {
  private MachineParams() {}

  /** Gives a machine its own value of a param, as {@link Value#bits()} of the param's type. */
  public static void set(MachineCore machine, Cell param, long bits) {
    machine.requireIdle("change a param");
    if (machine.wiring.model().pinned().contains(param.name())) {
      throw new IllegalArgumentException(
          "param "
              + Words.quote(param.name())
              + " decides a target, a tag or a listed word, which a definition's machines share; use Definition.withParams");
    }
    if (!machine.wiring.tunable) {
      take(machine, machine.wiring.executable.initialSlots(), true);
    }
    machine.slots[machine.layout().ownSlot(param)] |= Layout.ownBit(param);
    machine.slots[param.slot()] = bits;
    retuned(machine, param);
  }

  /** Has a param follow the definition again. */
  public static void reset(MachineCore machine, Cell param) {
    machine.requireIdle("change a param");
    if (isOwn(machine, param)) {
      machine.slots[machine.layout().ownSlot(param)] &= ~Layout.ownBit(param);
      machine.slots[param.slot()] = machine.wiring.executable.initialSlots()[param.slot()];
      retuned(machine, param);
    }
  }

  private static void retuned(MachineCore machine, Cell param) {
    derive(machine, machine.status == MachineCore.CREATED);
    if (!hasOwn(machine)) {
      machine.rewire(machine.wiring.forOwnParams(false));
    }
    for (Probe probe : machine.wiring.probes) {
      probe.retuned(Instance.of(machine), param);
    }
  }

  /**
   * Works out the params that are made from others and, if asked, the vars that start from them.
   */
  static void derive(MachineCore machine, boolean vars) {
    machine.runOtherCode(
        machine.wiring.executable.code(Executable.Use.DERIVE, true), vars, machine.status);
  }

  static void afterClear(MachineCore machine, boolean keepOwn) {
    long[] initial = machine.wiring.executable.initialSlots();
    if (keepOwn && hasOwn(machine)) {
      int starts = machine.layout().firstStartOfVar();
      System.arraycopy(
          initial, starts, machine.slots, starts, machine.layout().endOfParams() - starts);
      derive(machine, true);
    } else {
      take(machine, initial, false);
    }
  }

  /** Gives a machine the params in some slots if any is to be its own, or else the definition's. */
  static void take(MachineCore machine, long[] from, boolean own) {
    if (own || machine.wiring.tunable) {
      machine.rewire(machine.wiring.forOwnParams(own));
    }
    if (machine.wiring.tunable) {
      copy(machine.layout(), own ? from : machine.wiring.executable.initialSlots(), machine.slots);
    }
  }

  static void copy(Layout layout, long[] from, long[] to) {
    System.arraycopy(
        from, layout.firstOwn(), to, layout.firstOwn(), layout.endOfParams() - layout.firstOwn());
  }

  static boolean hasOwn(MachineCore machine) {
    return machine.wiring.tunable && machine.layout().isAnyOwn(machine.slots);
  }

  static boolean isOwn(MachineCore machine, Cell param) {
    return machine.wiring.tunable && machine.layout().isOwn(machine.slots, param);
  }

  /** Returns the value that a param has for a machine, as {@link Value#bits()}. */
  public static long bits(MachineCore machine, Cell param) {
    return param.read(
        machine.wiring.tunable ? machine.slots : machine.wiring.executable.initialSlots());
  }

  static Value value(MachineCore machine, String name) {
    NameIndex directory = machine.wiring.executable.nameIndex();
    ParamDef param = directory.param(name);
    Value shared =
        param.chosen()
            ? Objects.requireNonNull(Constants.of(param.expr(), other -> value(machine, other)))
            : param.value();
    Cell cell = directory.cell(Cell.Kind.PARAM, name);
    return cell == null ? shared : Value.ofBits(shared.type(), bits(machine, cell));
  }

  /** Returns the starting value that a var or a field has for a machine. */
  static long startingBits(MachineCore machine, VarDef each) {
    int slot = machine.wiring.tunable ? machine.layout().startOf(each) : Layout.NONE;
    return slot == Layout.NONE ? each.initial().bits() : machine.slots[slot];
  }
}
