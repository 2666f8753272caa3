package dev.stancefsm.benchmarks;

import dev.stancefsm.Registry;
import dev.stancefsm.Type;
import java.util.List;

/** The game's side of the movement machine. It does next to nothing, so as to hide no overhead. */
abstract class Acrobat extends Entity {
  int input = Tape.GROUNDED;
  double verticalSpeed;

  public boolean grounded() {
    return (input & Tape.GROUNDED) != 0;
  }

  public boolean moving() {
    return (input & Tape.MOVING) != 0;
  }

  public boolean crouching() {
    return (input & Tape.CROUCHING) != 0;
  }

  public boolean aiming() {
    return (input & Tape.AIMING) != 0;
  }

  public boolean touchingWall() {
    return (input & Tape.AT_WALL) != 0;
  }

  boolean pressedJump() {
    return (input & Tape.JUMP) != 0;
  }

  public void impulse(double speed) {
    verticalSpeed = speed;
  }

  public void applyGravity(double strength) {
    verticalSpeed -= strength * (1.0 / 60);
  }

  @Override
  final long checksum() {
    return Double.doubleToLongBits(verticalSpeed);
  }

  static Registry<Acrobat> registry() {
    List<Type> number = List.of(Type.NUMBER);
    return Registry.<Acrobat>builder()
        .predicate("grounded", Acrobat::grounded)
        .predicate("moving", Acrobat::moving)
        .predicate("crouching", Acrobat::crouching)
        .predicate("aiming", Acrobat::aiming)
        .predicate("touching_wall", Acrobat::touchingWall)
        .number("vertical_speed", acrobat -> acrobat.verticalSpeed)
        .action("impulse", number, (acrobat, args) -> acrobat.impulse(args.number(0)))
        .action("apply_gravity", number, (acrobat, args) -> acrobat.applyGravity(args.number(0)))
        .build();
  }
}
