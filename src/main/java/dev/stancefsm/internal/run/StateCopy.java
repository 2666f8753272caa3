package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Layout;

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

  public final SendQueue sends = new SendQueue();
  public Phase phase = Phase.CREATED;
  public boolean hasOwnParams;

  /** Makes the state of a machine that has just been created. */
  public StateCopy(Executable executable) {
    slots = executable.initialSlots().clone();
    sends.clear(executable.sendWidth());
  }

  /** Returns a new copy of a machine that is between ticks. */
  public static StateCopy of(Instance machine) {
    StateCopy copy = new StateCopy(machine.executable());
    machine.copyTo(copy);
    return copy;
  }
}
