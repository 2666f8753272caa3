package example;

import java.util.Arrays;

/** One player's computer. It guesses the other's inputs, and plays again when a guess was wrong. */
final class Peer {
  /** How many ticks a peer may run ahead of the inputs that it has. */
  static final int WINDOW = 12;

  final Match match;
  private final int side;
  private final int[] local;

  /** The other's input for each tick: real below {@code confirmed}, and a guess from there on. */
  private final int[] remote;

  /** The state before each of the last ticks, reused round and round. */
  private final Match.Checkpoint[] checkpoints = new Match.Checkpoint[WINDOW];

  private int tick;
  private int confirmed;
  private int firstWrong = Integer.MAX_VALUE;
  int ticksPlayedAgain;

  Peer(int side, int ticks) {
    this.side = side;
    this.match = new Match();
    this.local = new int[ticks];
    this.remote = new int[ticks];
    Arrays.setAll(checkpoints, unused -> match.newCheckpoint());
  }

  int tick() {
    return tick;
  }

  /** A peer that is too far ahead waits, since it could not roll back far enough. */
  boolean canAdvance() {
    return tick < local.length && tick - confirmed < WINDOW;
  }

  /** Takes the other's next input. They arrive late, but in order. */
  void receive(int input) {
    if (confirmed < tick && remote[confirmed] != input) {
      firstWrong = Math.min(firstWrong, confirmed);
    }
    remote[confirmed++] = input;
  }

  /** Goes back to the first wrong guess, if there is one, and plays up to the present again. */
  void correct() {
    if (firstWrong < tick) {
      match.restore(checkpoints[firstWrong % WINDOW]);
      for (int again = firstWrong; again < tick; again++) {
        play(again);
        ticksPlayedAgain++;
      }
    }
    firstWrong = Integer.MAX_VALUE;
  }

  void advance(int input) {
    local[tick] = input;
    play(tick++);
  }

  private void play(int number) {
    if (number >= confirmed) {
      // The guess: the stick stays where it was last seen, and nothing is pressed.
      remote[number] = confirmed == 0 ? 0 : remote[confirmed - 1] & Match.STICK;
    }
    match.saveTo(checkpoints[number % WINDOW]);
    match.tick(
        side == 0 ? local[number] : remote[number], side == 0 ? remote[number] : local[number]);
  }
}
