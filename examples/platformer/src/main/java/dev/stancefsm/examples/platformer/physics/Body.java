package dev.stancefsm.examples.platformer.physics;

/** An upright box that moves at the speeds it is given, and stops at solids. */
public final class Body {
  /** A rise or drop up to this is walked over, which keeps a body on the ground across slopes. */
  private static final double STEP = 0.3;

  /** A faster move is made in parts, so that no tuning of speeds can skip a slope or a wall. */
  private static final double LONGEST_MOVE = 0.3;

  private static final double TOP_SPEED = 200;
  private static final double CROUCHED_HEIGHT = 0.8;

  public final double halfWidth;
  public final double standingHeight;

  /** The middle of the feet. */
  public double x;

  public double y;

  /** Along the ground, which rises to the right by {@link #tilt} degrees. */
  public double speed;

  public double verticalSpeed;
  public double tilt;
  public int facing = 1;
  public boolean crouching;

  private double previousX;
  private double previousY;

  public Body(double x, double y, double halfWidth, double standingHeight) {
    this.x = x;
    this.y = y;
    this.halfWidth = halfWidth;
    this.standingHeight = standingHeight;
    beginTick();
  }

  public double left() {
    return x - halfWidth;
  }

  public double right() {
    return x + halfWidth;
  }

  public double height() {
    return crouching ? CROUCHED_HEIGHT : standingHeight;
  }

  public boolean contains(double pointX, double pointY) {
    return pointX > left() && pointX < right() && pointY > y && pointY < y + height();
  }

  /** Returns where to draw it, a fraction of the way through the latest tick. */
  public float drawnX(double fraction) {
    return (float) (previousX + (x - previousX) * fraction);
  }

  public float drawnY(double fraction) {
    return (float) (previousY + (y - previousY) * fraction);
  }

  public void face(double direction) {
    if (direction != 0) {
      facing = direction > 0 ? 1 : -1;
    }
  }

  /** Changes the speed towards a target, by no more than a limit. */
  public void approach(double target, double limit) {
    speed += Math.max(-limit, Math.min(limit, target - speed));
  }

  /** Call before anything moves the body in a tick: drawing starts from here. */
  public void beginTick() {
    previousX = x;
    previousY = y;
  }

  /** Moves for one tick. A wall takes the speed away; the vertical speed is left to the owner. */
  public void step(Terrain terrain, double dt) {
    speed = bounded(speed);
    verticalSpeed = bounded(verticalSpeed);
    double dx = speed * StrictMath.cos(Math.toRadians(tilt)) * dt;
    double dy = verticalSpeed * dt;
    int parts = 1 + (int) (Math.abs(dx) / LONGEST_MOVE);
    for (int i = 0; i < parts; i++) {
      boolean sticks = dy <= 0 && y - terrain.floorHeight(left(), right(), y) < Terrain.TOUCH;
      // A body that was told to stand under a low ceiling stays low until there is room.
      double height = Math.min(height(), terrain.ceilingHeight(left(), right(), y) - y);
      moveAcross(terrain, dx / parts, height);
      double floor = terrain.floorHeight(left(), right(), y);
      double highest = terrain.ceilingHeight(left(), right(), y) - height;
      y = sticks && y - floor <= STEP ? floor : Math.max(floor, Math.min(highest, y + dy / parts));
    }
  }

  private void moveAcross(Terrain terrain, double dx, double height) {
    double from = x;
    double climbTo = y;
    x += dx;
    for (Solid solid : terrain.solids()) {
      // A gate that shut on the body lets it walk out.
      boolean wasInside = solid.overlaps(from - halfWidth, from + halfWidth, y, y + height);
      if (wasInside || !solid.overlaps(left(), right(), y, y + height)) {
        continue;
      }
      double top = solid.topUnder(left(), right());
      if (top - y <= STEP) {
        climbTo = Math.max(climbTo, top);
      } else {
        x = dx > 0 ? solid.left() - halfWidth : solid.right() + halfWidth;
        speed = 0;
      }
    }
    y = climbTo;
  }

  // A designer's expression can divide by zero, and a position must survive that.
  private static double bounded(double speed) {
    return Double.isNaN(speed) ? 0 : Math.max(-TOP_SPEED, Math.min(TOP_SPEED, speed));
  }

  public void transfer(Tape tape) {
    x = tape.pass(x);
    y = tape.pass(y);
    previousX = tape.pass(previousX);
    previousY = tape.pass(previousY);
    speed = tape.pass(speed);
    verticalSpeed = tape.pass(verticalSpeed);
    tilt = tape.pass(tilt);
    facing = tape.pass(facing);
    crouching = tape.pass(crouching);
  }
}
