package dev.stancefsm.benchmarks;

/** The timers and conditions that the switch and both peers need beside their states. */
abstract class HandWritten extends Acrobat {
  static final double GRAVITY = 30;
  static final double GLIDE_GRAVITY = 5;
  static final double WALL_GRAVITY = 10;

  private static final double JUMP_IMPULSE = 14;
  private static final int COYOTE_TICKS = 6;
  private static final int BUFFER_TICKS = 9;

  /** Each timer is the first tick in which it is false, so none needs counting down. */
  private int coyote;

  private int jumpBuffer;
  private int now;

  final void begin(int input, boolean jumping) {
    this.input = input;
    now++;
    if (grounded() && !jumping) {
      coyote = now + COYOTE_TICKS;
    }
    if (pressedJump()) {
      jumpBuffer = now + BUFFER_TICKS;
    }
  }

  final boolean jumpBuffered() {
    return now < jumpBuffer;
  }

  final boolean canJump() {
    return jumpBuffered() && now < coyote;
  }

  final boolean canSlide() {
    return moving() && crouching();
  }

  final boolean canWallRun() {
    return touchingWall() && moving() && !grounded();
  }

  final void takeOff() {
    jumpBuffer = 0;
    coyote = 0;
    impulse(JUMP_IMPULSE);
  }
}
