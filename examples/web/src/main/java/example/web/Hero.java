package example.web;

import dev.stancefsm.Registry;
import dev.stancefsm.Type;
import java.util.List;

/** A body among ledges, in tiles with up positive. Every decision is in hero.yaml. */
public final class Hero {
  static final double WIDTH = 24;
  static final double HEIGHT = 13.5;
  static final double RADIUS = 0.4;
  private static final double TICK = 1.0 / 60;

  /** A floor that can be jumped through from below. */
  record Ledge(double left, double right, double top) {}

  static final List<Ledge> LEDGES =
      List.of(
          new Ledge(0, 8, 2),
          new Ledge(12, 24, 2),
          new Ledge(17, 22, 4.5),
          new Ledge(12, 15, 7),
          new Ledge(1, 5, 7));

  public static final Registry<Hero> REGISTRY =
      Registry.<Hero>builder()
          .predicate("grounded", hero -> hero.grounded)
          .predicate("left", hero -> hero.left)
          .predicate("right", hero -> hero.right)
          .predicate("jump_held", hero -> hero.jumpHeld)
          .number("vertical_speed", hero -> hero.rise)
          .action("run", List.of(Type.NUMBER), (hero, args) -> hero.speed = args.number(0))
          .action("rise", List.of(Type.NUMBER), (hero, args) -> hero.rise = args.number(0))
          .action("fall", List.of(Type.NUMBER), (hero, args) -> hero.rise -= args.number(0) * TICK)
          .action("paint", List.of(Type.TEXT), (hero, args) -> hero.colour = args.text(0))
          .build();

  public boolean left;
  public boolean right;
  public boolean jumpHeld;

  double x = 3;
  double y = 2;
  String colour = "white";
  private double speed;
  private double rise;
  private boolean grounded = true;

  /** Moves for one tick. Falling out of the world, or a speed that is no number, starts over. */
  public void move() {
    double before = y;
    x = Math.max(RADIUS, Math.min(x + speed * TICK, WIDTH - RADIUS));
    y = Math.min(y + rise * TICK, 2 * HEIGHT);
    grounded = false;
    for (Ledge ledge : LEDGES) {
      boolean over = x + RADIUS > ledge.left() && x - RADIUS < ledge.right();
      if (over && before >= ledge.top() && y <= ledge.top()) {
        y = ledge.top();
        rise = 0;
        grounded = true;
      }
    }
    if (y < -2 || Double.isNaN(x + y)) {
      x = 3;
      y = 4;
      speed = 0;
      rise = 0;
    }
  }
}
