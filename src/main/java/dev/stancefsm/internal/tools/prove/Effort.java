package dev.stancefsm.internal.tools.prove;

import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import java.util.function.LongConsumer;

/**
 * How hard to try, in terms that are the same on every computer.
 *
 * @param steps for one search
 * @param nodes the most that diagrams may have at once, each of which takes 20 bytes
 * @param progress is told now and then what percentage of the steps is used
 */
public record Effort(long steps, int nodes, LongConsumer progress) {
  private static final long DEFAULT_STEPS = 60_000_000;
  private static final int DEFAULT_NODES = 1 << 22;

  public static final Effort DEFAULT = times(1, percent -> {});

  /** Returns a multiple of the usual effort. */
  public static Effort times(int times, LongConsumer progress) {
    return new Effort(DEFAULT_STEPS * times, DEFAULT_NODES * Math.min(times, 4), progress);
  }

  /** Returns room for diagrams, with these steps allowed. */
  public Atoms atoms() {
    Bdd bdd = new Bdd(nodes, progress);
    bdd.allow(steps);
    return new Atoms(bdd);
  }
}
