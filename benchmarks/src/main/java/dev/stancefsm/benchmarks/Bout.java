package dev.stancefsm.benchmarks;

import java.util.SplittableRandom;

/** The fighter's tape: a player's gestures, some of them fumbled, and an opponent's blows. */
final class Bout {
  static final int FORWARD = 1;
  static final int BACKWARD = 1 << 1;
  static final int DOWN = 1 << 2;
  static final int PUNCH = 1 << 3;
  static final int KICK = 1 << 4;
  static final int IN_REACH = 1 << 5;
  static final int NEW_ROUND = 1 << 6;

  /** The bits from here up count the hits that arrive in the tick. */
  private static final int HITS = 7;

  /** The bits from here up are their force. */
  private static final int FORCE = 9;

  private static final int ROUND_TICKS = 2048;

  static final short[] INPUTS = new Bout().play();

  private final SplittableRandom random = new SplittableRandom(1);
  private final short[] inputs = new short[Tape.LENGTH];
  private int tick;

  private Bout() {}

  static int hits(int input) {
    return (input >> HITS) & 3;
  }

  static int damage(int input) {
    return 3 + (input >> FORCE);
  }

  static int knockback(int input) {
    return 1 + (input >> FORCE) / 3;
  }

  private short[] play() {
    while (tick < inputs.length) {
      int button = random.nextBoolean() ? PUNCH : KICK;
      switch (random.nextInt(8)) {
        case 0 -> hold(DOWN, 4).hold(DOWN | FORWARD, 12).press(FORWARD, PUNCH);
        case 1 -> hold(BACKWARD, 70).press(FORWARD, KICK);
        case 2 -> hold(FORWARD, 5).hold(0, 10).hold(FORWARD, 16).press(FORWARD, button);
        case 3 -> press(0, PUNCH).hold(0, 16).press(0, PUNCH).hold(0, 20).press(0, PUNCH);
        case 4 ->
            press(0, button)
                .hold(0, 12)
                .hold(DOWN, 3)
                .hold(DOWN | FORWARD, 3)
                .press(FORWARD, PUNCH);
        default -> press(random.nextInt(3) == 0 ? FORWARD : random.nextInt(2) * DOWN, button);
      }
      hold(random.nextInt(3), 100);
    }
    for (int i = 0; i < inputs.length; i++) {
      int hits = random.nextInt(300) > 0 ? 0 : random.nextInt(5) > 0 ? 1 : 2;
      int reach = i % 256 < 160 ? IN_REACH : 0;
      int round = i % ROUND_TICKS == 0 ? NEW_ROUND : 0;
      inputs[i] =
          (short) (inputs[i] | reach | round | (hits << HITS) | (random.nextInt(14) << FORCE));
    }
    return inputs;
  }

  private Bout press(int stick, int button) {
    return hold(stick | button, 1);
  }

  /** Holds for a random number of ticks, from one up to the most. */
  private Bout hold(int input, int most) {
    for (int left = 1 + random.nextInt(most); left > 0 && tick < inputs.length; left--) {
      inputs[tick++] = (short) input;
    }
    return this;
  }
}
