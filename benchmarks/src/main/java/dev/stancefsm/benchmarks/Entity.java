package dev.stancefsm.benchmarks;

/**
 * One character. A switch keeps its state in the character's own fields, as people write it; a
 * library's machine is an object that the character holds.
 */
abstract class Entity {
  /** Hands the body one tick's input, and runs the tick. */
  abstract void tick(int input);

  /** Ticks a crowd of its kind once. A kind may have a loop of its own, as it would in a game. */
  void tickAll(Entity[] all, int frame) {
    short[] tape = tape();
    for (int i = 0; i < all.length; i++) {
      all[i].tick(Tape.input(tape, i, frame));
    }
  }

  /** Returns the inputs that its kind plays. */
  short[] tape() {
    return Tape.INPUTS;
  }

  /** Names the innermost active states. */
  abstract String state();

  /** Sums up what the actions have done to the body. */
  abstract long checksum();
}
