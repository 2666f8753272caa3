package dev.stancefsm.benchmarks;

import dev.stancefsm.Registry;
import dev.stancefsm.Type;
import java.util.Arrays;
import java.util.List;

/** The game's side of the character controller. Every action leaves a mark on the checksum. */
abstract class Hero extends Entity {
  private static final double DT = 1.0 / 60;

  int input = Tape.GROUNDED;
  double facing = 1;
  double speed;
  double verticalSpeed;
  private double tilt;
  private int marks;

  double move() {
    return has(Tape.MOVING) ? (has(Tape.LEFTWARD) ? -1 : 1) : 0;
  }

  double slopeAngle() {
    return has(Tape.SLOPE) ? 20 : 0;
  }

  boolean grounded() {
    return has(Tape.GROUNDED);
  }

  boolean jumpHeld() {
    return !has(Tape.AIMING);
  }

  boolean downHeld() {
    return has(Tape.CROUCHING);
  }

  boolean atEdge() {
    return has(Tape.AT_WALL);
  }

  boolean ceiling() {
    return has(Tape.CEILING);
  }

  boolean has(int bit) {
    return (input & bit) != 0;
  }

  void accelerate(double towards, double rate) {
    speed += (towards - speed) * rate * (DT / 8);
  }

  void applyGravity(double strength, double topSpeed) {
    verticalSpeed = Math.max(verticalSpeed - strength * DT, -topSpeed);
  }

  void face(double direction) {
    if (direction != 0) {
      facing = direction;
    }
  }

  void alignToGround(double degrees) {
    tilt += degrees + 1;
  }

  void effect(String name) {
    mark(name.hashCode());
  }

  void crouch() {
    mark(1);
  }

  void stand() {
    mark(2);
  }

  void grabEdge() {
    mark(3);
  }

  private void mark(int what) {
    marks = 31 * marks + what;
  }

  @Override
  final long checksum() {
    return Arrays.hashCode(new double[] {facing, speed, verticalSpeed, tilt, marks});
  }

  static Registry<Hero> registry() {
    List<Type> one = List.of(Type.NUMBER);
    List<Type> two = List.of(Type.NUMBER, Type.NUMBER);
    return Registry.<Hero>builder()
        .number("move", Hero::move)
        .number("slope_angle", Hero::slopeAngle)
        .number("facing", hero -> hero.facing)
        .number("speed", hero -> hero.speed)
        .number("vertical_speed", hero -> hero.verticalSpeed)
        .predicate("grounded", Hero::grounded)
        .predicate("jump_held", Hero::jumpHeld)
        .predicate("down_held", Hero::downHeld)
        .predicate("at_edge", Hero::atEdge)
        .predicate("ceiling", Hero::ceiling)
        .action("accelerate", two, (hero, args) -> hero.accelerate(args.number(0), args.number(1)))
        .action(
            "apply_gravity", two, (hero, args) -> hero.applyGravity(args.number(0), args.number(1)))
        .action("set_speed", one, (hero, args) -> hero.speed = args.number(0))
        .action("set_vertical_speed", one, (hero, args) -> hero.verticalSpeed = args.number(0))
        .action("face", one, (hero, args) -> hero.face(args.number(0)))
        .action("align_to_ground", one, (hero, args) -> hero.alignToGround(args.number(0)))
        .action("effect", List.of(Type.TEXT), (hero, args) -> hero.effect(args.text(0)))
        .action("crouch", Hero::crouch)
        .action("stand", Hero::stand)
        .action("grab_edge", Hero::grabEdge)
        .action("animate_fall", two, (hero, args) -> {})
        .build();
  }
}
