package dev.stancefsm.benchmarks;

import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Checks that the contenders do the same work, without which their times would mean nothing. */
final class Agreement {
  private static final int ENTITIES = 200;
  private static final int TICKS = 1_000;

  /**
   * What a crowd did.
   *
   * @param checksum of every entity's state and body after every tick
   * @param changes the share of ticks that ended in another state
   */
  record Play(long checksum, double changes, Set<String> states) {}

  private Agreement() {}

  /** Returns the play that all of a machine's contenders agree on, or throws. */
  static Play check(Machine machine) {
    Play expected = play(machine.spawner(Contender.SWITCH));
    for (Contender contender : machine.contenders()) {
      if (!play(machine.spawner(contender)).equals(expected)) {
        throw new IllegalStateException(
            machine
                + ": '"
                + contender.title
                + "' does not end on the switch's checksum."
                + " If a file in definitions/ was edited, make the same edit in its hand-written versions.");
      }
    }
    return expected;
  }

  static Play play(Supplier<Entity> spawner) {
    Crowd crowd = new Crowd(spawner, ENTITIES);
    String[] states = new String[ENTITIES];
    Arrays.setAll(states, crowd::state);
    Set<String> seen = new TreeSet<>();
    long checksum = 0;
    int changes = 0;
    for (int tick = 0; tick < TICKS; tick++) {
      crowd.tick();
      for (int i = 0; i < ENTITIES; i++) {
        String state = crowd.state(i);
        changes += state.equals(states[i]) ? 0 : 1;
        states[i] = state;
        seen.add(state);
        checksum =
            Long.rotateLeft(checksum * 31 + state.hashCode(), 17) + crowd.entities[i].checksum();
      }
    }
    return new Play(checksum, (double) changes / (ENTITIES * TICKS), seen);
  }
}
