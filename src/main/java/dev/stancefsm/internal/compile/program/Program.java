package dev.stancefsm.internal.compile.program;

import java.util.List;

/**
 * Procedures over one array of slots. No procedure calls itself, even through others.
 *
 * @param slots how long the array must be
 * @param texts how many text arguments can be waiting for their calls at once
 * @param fillsArguments whether any call has arguments that are not constants
 */
public record Program(
    List<Procedure> procedures, List<Site> sites, int slots, int texts, boolean fillsArguments) {
  public static final int START = 0;
  public static final int TICK = 1;
  public static final int FRAME = 2;

  /** A list of operations. It returns false if it reaches its end. Names are unique. */
  public record Procedure(String name, List<Op> body) {}
}
