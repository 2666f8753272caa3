package dev.stancefsm.internal.tools.prove.search;

import java.util.List;

/** Ends a search that can neither find a play nor show that there is none. */
public final class Undecided extends Exception {
  private static final long serialVersionUID = 1;

  /** What stopped it. */
  public enum Cause {
    EFFORT,
    /** A play needs numbers that were not found, and that may not exist. */
    NUMBERS,
    /** No seed was found for a play's dice. */
    DICE,
    /** More sends can wait at once than the search has room for. */
    QUEUE,
    /** The engine did not play what the search found. */
    REPLAY
  }

  public final Cause why;

  /** No play with fewer ticks after its start is one of those sought. */
  public final int depth;

  /** The inputs that may be any number, and of which it knew too little. */
  public final transient List<String> numbers;

  public Undecided(Cause why, int depth, List<String> numbers) {
    super(null, null, false, false);
    this.why = why;
    this.depth = depth;
    this.numbers = numbers;
  }
}
