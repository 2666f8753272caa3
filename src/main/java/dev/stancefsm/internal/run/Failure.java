package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;

/** Game code threw while a machine was running. The cause is what it threw. */
public final class Failure extends RuntimeException {
  private final Position position;
  private final String state;
  private final long tick;

  Failure(Position position, String state, long tick, String what, Throwable cause) {
    super(
        Words.plain(
            position
                + ": "
                + what
                + " failed in state "
                + Words.quote(state)
                + " at tick "
                + tick
                + ": "
                + cause),
        cause,
        false,
        false);
    this.position = position;
    this.state = state;
    this.tick = tick;
  }

  public Position position() {
    return position;
  }

  public String state() {
    return state;
  }

  public long tick() {
    return tick;
  }
}
