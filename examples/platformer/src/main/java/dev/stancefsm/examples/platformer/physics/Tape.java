package dev.stancefsm.examples.platformer.physics;

import java.util.Arrays;

/**
 * The game's own numbers at one moment. An entity passes each field through the tape, as in {@code
 * x = tape.pass(x)}, so that one method both saves and restores and the two cannot disagree.
 */
public final class Tape {
  private double[] numbers = new double[0];
  private int next;
  private boolean saving;

  /** Goes back to the start, to be written over. */
  public Tape saving() {
    next = 0;
    saving = true;
    return this;
  }

  /** Goes back to the start, to be read. */
  public Tape restoring() {
    next = 0;
    saving = false;
    return this;
  }

  public double pass(double value) {
    if (saving) {
      if (next == numbers.length) {
        numbers = Arrays.copyOf(numbers, 2 * next + 64);
      }
      numbers[next] = value;
    }
    return numbers[next++];
  }

  public int pass(int value) {
    return (int) pass((double) value);
  }

  public boolean pass(boolean value) {
    return pass(value ? 1 : 0) == 1;
  }
}
