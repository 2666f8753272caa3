package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.examples.platformer.physics.Solid;
import java.util.List;

/** The scene, left to right: a stretch for each thing that the controller can do. */
public final class Level {
  /** A caption that floats over a stretch. */
  public record Sign(float x, float y, String title, String hint) {}

  public static final double WIDTH = 190;
  public static final double DEPTH = -30;

  public static final List<Solid> SOLIDS =
      List.of(
          ground(-30, 0, 40, 40),
          ground(0, 16, 0, 0),
          ground(16, 22.5, -2.5, -2.5),
          ground(22.5, 27, 0, 0),
          ground(27, 30, 1, 1),
          ground(30, 33, 2, 2),
          ground(33, 44, 3, 3),
          Solid.box(37, 42, 5.6, 6.6),
          ground(44, 52, 3, 7),
          ground(52, 54, 7, 7),
          ground(54, 58, 7, 5),
          ground(58, 63, 5, 5),
          ground(63, 68, 9.25, 9.25),
          ground(68, 74, 13.5, 13.5),
          ground(74, 102, 13.5, 1),
          ground(102, 144, 1, 1),
          Solid.box(106, 114, 2, 8),
          Solid.box(120.5, 122.5, 4, 30),
          ground(144, 147, 1, 2),
          ground(147, WIDTH, 2, 2),
          ground(WIDTH, WIDTH + 30, 40, 40));

  public static final Solid GATE = Solid.box(121.1, 121.9, 1, 4);

  public static final List<Sign> SIGNS =
      List.of(
          new Sign(8, 4, "PIVOT", "run, then turn round"),
          new Sign(19.2f, 6.2f, "COYOTE TIME", "jump just after the edge"),
          new Sign(29.5f, 6, "BUFFERED JUMPS", "press just before you land"),
          new Sign(39.5f, 8.2f, "CEILING", "a bump ends the jump"),
          new Sign(49.5f, 10, "SLOPES", "the Surface layer changes, the action does not"),
          new Sign(60, 11.6f, "LEDGES", "jump to hang, and again to climb"),
          new Sign(77, 16, "LONG SLIDE", "it lasts while you face downhill"),
          new Sign(102, 5.5f, "TUNNEL", "only a slide fits"),
          new Sign(117.3f, 5.5f, "DOOR", "press E"),
          new Sign(127, 5.8f, "SWORD", "J three times for the combo"),
          new Sign(136, 5.8f, "GUARDS", "one calls the other"),
          new Sign(151, 6.4f, "ARCHER", "B for bullet time"),
          new Sign(161, 6.4f, "DASH", "tap a direction twice"),
          new Sign(179, 7.2f, "BOSS", "boss.yaml"));

  private Level() {}

  private static Solid ground(double left, double right, double topLeft, double topRight) {
    return new Solid(left, right, DEPTH, topLeft, topRight);
  }
}
