package dev.stancefsm.benchmarks;

/** The movement machine as one switch, which is asked once a tick. */
final class SwitchMovement extends HandWritten {
  private Move state = Move.IDLE;

  @Override
  void tick(int input) {
    begin(input, state == Move.BULLET_JUMP);
    switch (state) {
      case IDLE -> idle();
      case RUN -> run();
      case SLIDE -> slide();
      case BULLET_JUMP -> bulletJump();
      case AIM_GLIDE -> aimGlide();
      case WALL_RUN -> wallRun();
      case FALL -> fall();
    }
  }

  private void idle() {
    if (canJump()) {
      jump();
    } else if (!grounded()) {
      fly(Move.FALL, GRAVITY);
    } else if (moving()) {
      state = Move.RUN;
    }
  }

  private void run() {
    if (canJump()) {
      jump();
    } else if (!grounded()) {
      fly(Move.FALL, GRAVITY);
    } else if (canSlide()) {
      state = Move.SLIDE;
    } else if (!moving()) {
      state = Move.IDLE;
    }
  }

  private void slide() {
    if (canJump()) {
      jump();
    } else if (!grounded()) {
      fly(Move.FALL, GRAVITY);
    } else if (!canSlide()) {
      state = Move.RUN;
    }
  }

  private void bulletJump() {
    if (aiming() && !grounded()) {
      fly(Move.AIM_GLIDE, GLIDE_GRAVITY);
    } else if (verticalSpeed <= 0) {
      fly(Move.FALL, GRAVITY);
    } else {
      applyGravity(GRAVITY);
    }
  }

  private void aimGlide() {
    if (canJump()) {
      jump();
    } else if (grounded()) {
      state = Move.IDLE;
    } else if (!aiming()) {
      fly(Move.FALL, GRAVITY);
    } else {
      applyGravity(GLIDE_GRAVITY);
    }
  }

  private void wallRun() {
    if (jumpBuffered()) {
      jump();
    } else if (!canWallRun()) {
      fly(Move.FALL, GRAVITY);
    } else {
      applyGravity(WALL_GRAVITY);
    }
  }

  private void fall() {
    if (canJump()) {
      jump();
    } else if (grounded()) {
      state = Move.IDLE;
    } else if (canWallRun()) {
      fly(Move.WALL_RUN, WALL_GRAVITY);
    } else if (aiming()) {
      fly(Move.AIM_GLIDE, GLIDE_GRAVITY);
    } else {
      applyGravity(GRAVITY);
    }
  }

  private void jump() {
    takeOff();
    fly(Move.BULLET_JUMP, GRAVITY);
  }

  private void fly(Move next, double gravity) {
    state = next;
    applyGravity(gravity);
  }

  @Override
  String state() {
    return state.name();
  }
}
