package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.StateMachine;
import dev.stancefsm.Timer;

/** A timer as a bar, for the overlay. */
public final class Gauge {
  private final StateMachine<?> machine;
  private final Timer timer;
  private long previous;
  private long full = 1;

  Gauge(StateMachine<?> machine, String timer) {
    this.machine = machine;
    this.timer = machine.definition().timer(timer);
  }

  public long ticksLeft() {
    return machine.ticksLeft(timer);
  }

  /** Returns the part that is left, from 0 to 1. */
  public float fullness() {
    return Math.min(1, (float) ticksLeft() / full);
  }

  /** Call after each tick. A length is any expression, so it is learnt from each start. */
  void observe() {
    long left = ticksLeft();
    if (left > 0 && left >= previous) {
      full = left;
    }
    previous = left;
  }
}
