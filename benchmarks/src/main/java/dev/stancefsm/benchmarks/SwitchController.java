package dev.stancefsm.benchmarks;

/**
 * definitions/character-controller.yaml as a switch for each layer, with its params as constants.
 */
final class SwitchController extends Hero {
  private enum Action {
    IDLE,
    WALK,
    JUMPING,
    FALLING,
    SLIDE,
    EDGE_HOLD,
    DIRECTIONAL_PIVOT
  }

  private static final double WALK_SPEED = 8;
  private static final double AIR_ACCELERATION = 42;
  private static final double GRAVITY = 60;
  private static final double TOP_FALL_SPEED = 24;

  private Action action = Action.IDLE;
  private boolean onSlope;
  private double riseGravity;
  private int now;
  private int entered;

  /** Each timer is the first tick in which it is false. */
  private int coyote;

  private int jumpBuffer;
  private int jumpCooldown;
  private int slideCooldown;
  private int slideLock;
  private int regrabWait;

  @Override
  void tick(int input) {
    this.input = input;
    now++;
    if (grounded() && action != Action.JUMPING) {
      coyote = now + 6;
    }
    if (has(Tape.JUMP)) {
      jumpBuffer = now + 9;
    }
    switch (action) {
      case IDLE -> idle();
      case WALK -> walk();
      case JUMPING -> jumping();
      case FALLING -> falling();
      case SLIDE -> slide();
      case EDGE_HOLD -> edgeHold();
      case DIRECTIONAL_PIVOT -> pivot();
    }
    if (grounded() && Math.abs(slopeAngle()) >= 5 && action != Action.JUMPING) {
      onSlope = true;
      alignToGround(slopeAngle());
    } else if (onSlope) {
      onSlope = false;
      alignToGround(0);
    }
  }

  private void idle() {
    if (canJump()) {
      change(Action.JUMPING);
    } else if (!grounded()) {
      change(Action.FALLING);
    } else if (canSlide()) {
      change(Action.SLIDE);
    } else if (move() != 0) {
      change(Action.WALK);
    } else {
      accelerate(0, 70);
    }
  }

  private void walk() {
    if (canJump()) {
      change(Action.JUMPING);
    } else if (!grounded()) {
      change(Action.FALLING);
    } else if (canSlide()) {
      change(Action.SLIDE);
    } else if (skidding() && Math.abs(speed) >= WALK_SPEED * 0.75) {
      change(Action.DIRECTIONAL_PIVOT);
    } else if (move() == 0) {
      change(Action.IDLE);
    } else {
      steer(60);
    }
  }

  private void jumping() {
    if (ceiling()) {
      verticalSpeed = 0;
      change(Action.FALLING);
    } else if (verticalSpeed <= 0) {
      change(Action.FALLING);
    } else {
      if (!(jumpHeld() && now - entered < 24)) {
        riseGravity = GRAVITY;
      }
      fly(riseGravity);
    }
  }

  private void falling() {
    if (canJump()) {
      change(Action.JUMPING);
    } else if (grounded()) {
      effect("land");
      change(Action.IDLE);
    } else if (atEdge() && !lettingGo() && now >= regrabWait) {
      change(Action.EDGE_HOLD);
    } else {
      fly(GRAVITY);
    }
  }

  private void slide() {
    boolean free = now >= slideLock;
    if (!grounded() && ceiling()) {
      applyGravity(GRAVITY, TOP_FALL_SPEED);
    }
    if (!grounded() && !ceiling()) {
      change(Action.FALLING);
    } else if (canJump() && free) {
      change(Action.JUMPING);
    } else if (((pullingBack() && free) || (now - entered >= 27 && !downhill())) && !ceiling()) {
      change(Action.IDLE);
    } else {
      if (pullingBack() && free) {
        face(move());
      }
      if (downhill()) {
        accelerate(facing * 17, 12);
      } else {
        accelerate(facing * 6, 14);
      }
      effect("slide");
    }
  }

  private void edgeHold() {
    if (now < jumpBuffer) {
      change(Action.JUMPING);
    } else if (lettingGo() || !atEdge()) {
      change(Action.FALLING);
    }
  }

  private void pivot() {
    if (canJump()) {
      change(Action.JUMPING);
    } else if (!grounded()) {
      change(Action.FALLING);
    } else if (now - entered >= 6 && !skidding()) {
      change(Action.IDLE);
    } else {
      skid();
    }
  }

  /** Exits the state, enters the next and runs its first tick. */
  private void change(Action next) {
    switch (action) {
      case FALLING -> verticalSpeed = 0;
      case EDGE_HOLD -> regrabWait = now + 15;
      case SLIDE -> {
        stand();
        slideCooldown = now + 21;
      }
      default -> {}
    }
    action = next;
    entered = now;
    switch (next) {
      case IDLE -> idle();
      case WALK -> steer(60);
      case FALLING -> fly(GRAVITY);
      case EDGE_HOLD -> grabEdge();
      case JUMPING -> {
        jumpBuffer = 0;
        coyote = 0;
        jumpCooldown = now + 12;
        riseGravity = 28;
        verticalSpeed = 14;
        effect("jump");
        fly(riseGravity);
      }
      case SLIDE -> {
        slideLock = now + 12;
        crouch();
        speed = facing * 14;
        effect("slide");
      }
      case DIRECTIONAL_PIVOT -> {
        face(move());
        skid();
      }
    }
  }

  private void steer(double acceleration) {
    face(move());
    accelerate(move() * WALK_SPEED, acceleration);
  }

  private void fly(double gravity) {
    steer(AIR_ACCELERATION);
    applyGravity(gravity, TOP_FALL_SPEED);
  }

  private void skid() {
    accelerate(0, 45);
    effect("pivot");
  }

  private boolean canJump() {
    return now < jumpBuffer && now < coyote && now >= jumpCooldown && !ceiling();
  }

  private boolean canSlide() {
    return has(Tape.SLIDE) && now >= slideCooldown;
  }

  private boolean pullingBack() {
    return move() * facing < 0;
  }

  private boolean lettingGo() {
    return downHeld() || pullingBack();
  }

  private boolean skidding() {
    return move() * speed < 0;
  }

  private boolean downhill() {
    return onSlope && slopeAngle() * facing < 0;
  }

  @Override
  String state() {
    return action + (onSlope ? " ON_SLOPE" : " NORMAL");
  }
}
