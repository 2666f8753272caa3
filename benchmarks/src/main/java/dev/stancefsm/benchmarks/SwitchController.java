package dev.stancefsm.benchmarks;

/**
 * definitions/character-controller.yaml as a switch for each layer, with its params as constants.
 */
final class SwitchController extends Entity {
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

  private final Hero body = new Hero();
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
    body.input = input;
    now++;
    if (body.grounded() && action != Action.JUMPING) {
      coyote = now + 6;
    }
    if (body.has(Tape.JUMP)) {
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
    if (body.grounded() && Math.abs(body.slopeAngle()) >= 5 && action != Action.JUMPING) {
      onSlope = true;
      body.alignToGround(body.slopeAngle());
    } else if (onSlope) {
      onSlope = false;
      body.alignToGround(0);
    }
  }

  private void idle() {
    if (canJump()) {
      change(Action.JUMPING);
    } else if (!body.grounded()) {
      change(Action.FALLING);
    } else if (canSlide()) {
      change(Action.SLIDE);
    } else if (body.move() != 0) {
      change(Action.WALK);
    } else {
      body.accelerate(0, 70);
    }
  }

  private void walk() {
    if (canJump()) {
      change(Action.JUMPING);
    } else if (!body.grounded()) {
      change(Action.FALLING);
    } else if (canSlide()) {
      change(Action.SLIDE);
    } else if (skidding() && Math.abs(body.speed) >= WALK_SPEED * 0.75) {
      change(Action.DIRECTIONAL_PIVOT);
    } else if (body.move() == 0) {
      change(Action.IDLE);
    } else {
      steer(60);
    }
  }

  private void jumping() {
    if (body.ceiling()) {
      body.verticalSpeed = 0;
      change(Action.FALLING);
    } else if (body.verticalSpeed <= 0) {
      change(Action.FALLING);
    } else {
      if (!(body.jumpHeld() && now - entered < 24)) {
        riseGravity = GRAVITY;
      }
      fly(riseGravity);
    }
  }

  private void falling() {
    if (canJump()) {
      change(Action.JUMPING);
    } else if (body.grounded()) {
      body.effect("land");
      change(Action.IDLE);
    } else if (body.atEdge() && !lettingGo() && now >= regrabWait) {
      change(Action.EDGE_HOLD);
    } else {
      fly(GRAVITY);
    }
  }

  private void slide() {
    boolean free = now >= slideLock;
    if (!body.grounded()) {
      change(Action.FALLING);
    } else if (canJump() && free) {
      change(Action.JUMPING);
    } else if (((pullingBack() && free) || (now - entered >= 27 && !downhill()))
        && !body.ceiling()) {
      change(Action.IDLE);
    } else {
      if (pullingBack() && free) {
        body.face(body.move());
      }
      if (downhill()) {
        body.accelerate(body.facing * 17, 12);
      } else {
        body.accelerate(body.facing * 6, 14);
      }
      body.effect("slide");
    }
  }

  private void edgeHold() {
    if (now < jumpBuffer) {
      change(Action.JUMPING);
    } else if (lettingGo() || !body.atEdge()) {
      change(Action.FALLING);
    }
  }

  private void pivot() {
    if (canJump()) {
      change(Action.JUMPING);
    } else if (!body.grounded()) {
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
      case FALLING -> body.verticalSpeed = 0;
      case EDGE_HOLD -> regrabWait = now + 15;
      case SLIDE -> {
        body.stand();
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
      case EDGE_HOLD -> body.grabEdge();
      case JUMPING -> {
        jumpBuffer = 0;
        coyote = 0;
        jumpCooldown = now + 12;
        riseGravity = 28;
        body.verticalSpeed = 14;
        body.effect("jump");
        fly(riseGravity);
      }
      case SLIDE -> {
        slideLock = now + 12;
        body.crouch();
        body.speed = body.facing * 14;
        body.effect("slide");
      }
      case DIRECTIONAL_PIVOT -> {
        body.face(body.move());
        skid();
      }
    }
  }

  private void steer(double acceleration) {
    body.face(body.move());
    body.accelerate(body.move() * WALK_SPEED, acceleration);
  }

  private void fly(double gravity) {
    steer(AIR_ACCELERATION);
    body.applyGravity(gravity, TOP_FALL_SPEED);
  }

  private void skid() {
    body.accelerate(0, 45);
    body.effect("pivot");
  }

  private boolean canJump() {
    return now < jumpBuffer && now < coyote && now >= jumpCooldown && !body.ceiling();
  }

  private boolean canSlide() {
    return body.has(Tape.SLIDE) && now >= slideCooldown;
  }

  private boolean pullingBack() {
    return body.move() * body.facing < 0;
  }

  private boolean lettingGo() {
    return body.downHeld() || pullingBack();
  }

  private boolean skidding() {
    return body.move() * body.speed < 0;
  }

  private boolean downhill() {
    return onSlope && body.slopeAngle() * body.facing < 0;
  }

  @Override
  String state() {
    return action + (onSlope ? " ON_SLOPE" : " NORMAL");
  }

  @Override
  long checksum() {
    return body.checksum();
  }
}
