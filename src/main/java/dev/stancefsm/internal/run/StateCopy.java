package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Layout;
import org.jspecify.annotations.Nullable;

/**
 * A machine's whole state, apart from the machine: what a snapshot holds, and what a save is made
 * from and into. Reusable; nothing but making one allocates.
 */
public final class StateCopy {
  /** Where a machine is in its life. */
  public enum Phase {
    CREATED,
    STARTED,
    STOPPED
  }

  /** As a {@link Layout} has them. Those of the params count only if some are the machine's own. */
  public final long[] slots;

  /** A {@link SendQueue}. */
  public long[] sends;

  public Phase phase = Phase.CREATED;
  public boolean hasOwnParams;

  /** Makes the state of a machine that has just been created. */
  public StateCopy(Executable executable) {
    slots = executable.initialSlots().clone();
    long[] room = new long[Math.max(executable.queueSlots(), SendQueue.words(0, 0))];
    sends = SendQueue.emptied(room, executable.sendWidth());
  }

  /** Returns a new copy of a machine that is between ticks. */
  public static StateCopy of(Instance machine) {
    StateCopy copy = new StateCopy(machine.executable());
    copy.takeFrom(machine.core());
    return copy;
  }

  public void takeFrom(MachineCore machine) {
    machine.requireUnbroken("be saved");
    System.arraycopy(machine.slots, 0, slots, 0, machine.layout().kept());
    if (machine.queue != Sends.NONE) {
      sends = SendQueue.copy(Sends.waiting(machine), sends);
    } else {
      SendQueue.dropLast(sends, SendQueue.count(sends));
    }
    phase = machine.phase();
    hasOwnParams = MachineParams.hasOwn(machine);
    if (hasOwnParams) {
      MachineParams.copy(machine.layout(), machine.slots, slots);
    }
  }

  /** Puts this back in a machine of the same definition. */
  public void restore(MachineCore machine) {
    machine.requireIdle("be restored");
    giveTo(machine);
    machine.replaced();
  }

  /**
   * Moves a machine to the definition that this is of. Of the params, this need have only the
   * machine's own.
   *
   * @param repair null if the state lacks nothing
   */
  public void install(MachineCore machine, Executable next, @Nullable Repair repair) {
    machine.requireIdle("be restored");
    Sends.clear(machine);
    machine.rewire(machine.wiring.movedTo(next));
    giveTo(machine);
    if (hasOwnParams) {
      MachineParams.derive(machine, false);
    }
    if (repair != null) {
      machine.runOtherCode(repair.code(machine.wiring.tunable), true, MachineCore.READY);
    }
    machine.replaced();
  }

  private void giveTo(MachineCore machine) {
    Sends.clear(machine);
    MachineParams.take(machine, slots, hasOwnParams);
    System.arraycopy(slots, 0, machine.slots, 0, machine.layout().kept());
    Sends.restore(machine, sends);
    machine.status =
        phase == Phase.STARTED
            ? MachineCore.READY
            : phase == Phase.CREATED ? MachineCore.CREATED : MachineCore.STOPPED;
  }
}
