package dev.stancefsm.testing;

import dev.stancefsm.Definition;
import dev.stancefsm.FileSource;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.compile.value.SplitMix;

/**
 * The seeded runs whose checksums are committed. Every JVM must give them, and so must a browser.
 */
public final class LongRun {
  private LongRun() {}

  /**
   * The second machine has templates, fields, deliveries, sequences, pauses and weights too, and
   * the third has time scales.
   */
  public static String checksums(FileSource fixtures) {
    int most = Integer.getInteger("long.run.ticks", Integer.MAX_VALUE);
    return play("long-run.yaml", fixtures, Math.min(most, 10_000))
        + play("long-run-2.yaml", fixtures, Math.min(most, 3000))
        + play("long-run-3.yaml", fixtures, Math.min(most, 1000));
  }

  private static String play(String file, FileSource fixtures, int ticks) {
    Definition<RandomGame> definition = Definition.load(file, fixtures, RandomGame.REGISTRY);
    RandomGame game = new RandomGame(2026);
    StateMachine<RandomGame> machine = definition.create(game).seed(2026);
    StringBuilder sums = new StringBuilder();
    long everyTick = 0;
    for (int tick = 1; tick <= ticks; tick++) {
      game.tick(machine);
      everyTick = SplitMix.fold(SplitMix.fold(everyTick, machine.checksum()), game.log.toString());
      game.log.clear();
      if (tick % 1000 == 0) {
        sums.append(
            tick
                + " "
                + Long.toHexString(machine.checksum())
                + " "
                + Long.toHexString(SplitMix.fold(everyTick, machine.save()))
                + "\n");
      }
    }
    return sums.toString();
  }
}
