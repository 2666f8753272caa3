package dev.stancefsm;

import dev.stancefsm.internal.run.Failure;

/**
 * Game code threw while a machine was running it; the cause is what it threw. Unless that was in a
 * frame, the machine refuses to tick until it is restored, loaded or reset.
 */
public final class MachineException extends RuntimeException {
  private final String file;
  private final int line;
  private final String state;
  private final long tick;

  MachineException(Failure failure) {
    super(failure.getMessage(), failure.getCause());
    this.file = failure.position().file();
    this.line = failure.position().line();
    this.state = failure.state();
    this.tick = failure.tick();
  }

  /** Returns the file that made the call. */
  public String file() {
    return file;
  }

  /** Returns the line of the call, from 1. */
  public int line() {
    return line;
  }

  /** Returns the path of the state that made the call, or the machine's name for the root. */
  public String state() {
    return state;
  }

  /** Returns the tick that was running; starting is tick 0. */
  public long tick() {
    return tick;
  }
}
