package dev.stancefsm.benchmarks;

/** What a game keeps for each character: its body, and whatever runs its states. */
abstract class Entity {
  /** Hands the body one tick's input, and runs the tick. */
  abstract void tick(int input);

  /** Names the innermost active states. */
  abstract String state();

  /** Sums up what the actions have done to the body. */
  abstract long checksum();
}
