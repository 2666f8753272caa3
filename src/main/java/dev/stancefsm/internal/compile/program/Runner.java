package dev.stancefsm.internal.compile.program;

/** A program that is ready to run. It keeps no state, so any number of threads may share it. */
public abstract class Runner {
  public abstract void start(long[] slots, Object context, Host host);

  public abstract void tick(long[] slots, Object context, Host host);

  public abstract void frame(long[] slots, Object context, Host host);
}
