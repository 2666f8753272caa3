package dev.stancefsm.internal.tools.prove.logic;

/** Ends work that has used up its steps, or its room. */
public final class OutOfEffort extends RuntimeException {
  private static final long serialVersionUID = 1;

  public OutOfEffort() {
    super(null, null, false, false);
  }
}
