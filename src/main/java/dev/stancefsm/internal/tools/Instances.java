package dev.stancefsm.internal.tools;

import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.run.Facades;
import dev.stancefsm.internal.run.Instance;

/** Lets a tool in another package reach the inside of a game's machine, with no public way in. */
public final class Instances {
  private Instances() {}

  public static Instance of(StateMachine<?> machine) {
    return Facades.open(machine);
  }
}
