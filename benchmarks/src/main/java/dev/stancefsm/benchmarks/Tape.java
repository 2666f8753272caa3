package dev.stancefsm.benchmarks;

import java.util.SplittableRandom;

/** The seeded inputs. Every entity of a kind reads the same tape, each from a place of its own. */
final class Tape {
  static final int GROUNDED = 1;
  static final int MOVING = 1 << 1;
  static final int LEFTWARD = 1 << 2;
  static final int CROUCHING = 1 << 3;
  static final int AIMING = 1 << 4;
  static final int AT_WALL = 1 << 5;
  static final int CEILING = 1 << 6;
  static final int SLOPE = 1 << 7;
  static final int JUMP = 1 << 8;
  static final int SLIDE = 1 << 9;

  static final int LENGTH = 1 << 16;
  private static final int STRIDE = 7919;
  static final short[] INPUTS = new short[LENGTH];

  static {
    SplittableRandom random = new SplittableRandom(1);
    hold(random, GROUNDED, 100, 60);
    hold(random, MOVING, 100, 50);
    hold(random, LEFTWARD, 120, 120);
    hold(random, CROUCHING, 40, 130);
    hold(random, AIMING, 40, 100);
    hold(random, AT_WALL, 40, 130);
    hold(random, CEILING, 25, 340);
    hold(random, SLOPE, 100, 255);
    hold(random, JUMP, 1, 185);
    hold(random, SLIDE, 1, 185);
  }

  private Tape() {}

  static int input(short[] tape, int entity, int frame) {
    return tape[(entity * STRIDE + frame) & (LENGTH - 1)];
  }

  /** Turns one input on and off, for random spells of given mean lengths in ticks. */
  private static void hold(SplittableRandom random, int input, int ticksOn, int ticksOff) {
    boolean on = false;
    for (int tick = 0; tick < LENGTH; tick++) {
      on ^= random.nextInt(on ? ticksOn : ticksOff) == 0;
      INPUTS[tick] = (short) (INPUTS[tick] | (on ? input : 0));
    }
  }
}
