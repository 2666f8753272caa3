package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.examples.platformer.physics.Body;
import dev.stancefsm.examples.platformer.physics.Solid;
import dev.stancefsm.examples.platformer.physics.Terrain;
import org.jspecify.annotations.Nullable;

/** The hero's sensors: the costly looks at the terrain, each of which keeps what it found. */
final class Senses {
  private static final double SKIN = 0.02;

  /** How far above the feet a hanging hero's hands are. */
  private static final double HANDS = 1.2;

  private static final double LOWEST_GRIP = 1.05;
  private static final double HIGHEST_GRIP = 1.55;
  private static final double REACH = 0.15;
  private static final double LEAST_DROP = 0.3;

  final Probe ground = new Probe();
  final Probe ceiling = new Probe();
  final Probe edge = new Probe();
  double slopeAngle;

  private final World world;
  private final Body body;
  private @Nullable Solid ledge;

  Senses(World world, Body body) {
    this.world = world;
    this.body = body;
  }

  void probeGround() {
    Solid floor = world.terrain.floor(body.left(), body.right(), body.y);
    boolean hit = false;
    slopeAngle = 0;
    if (floor != null && body.y - floor.topUnder(body.left(), body.right()) < Terrain.TOUCH) {
      hit = body.verticalSpeed <= 0;
      slopeAngle = floor.angleUnder(body.left(), body.right());
    }
    ground.set(world.tick(), body.left(), body.y - SKIN, body.right(), body.y - SKIN, hit);
  }

  void probeCeiling() {
    double head = body.y + body.standingHeight + SKIN;
    boolean hit = world.terrain.ceilingHeight(body.left(), body.right(), body.y) < head;
    ceiling.set(world.tick(), body.left(), head, body.right(), head, hit);
  }

  /** Looks down past the hands for the top of a wall, with a drop under the feet. */
  void probeEdge() {
    Terrain terrain = world.terrain;
    double x = body.x + body.facing * (body.halfWidth + REACH);
    double high = body.y + HIGHEST_GRIP;
    double low = body.y + LOWEST_GRIP;
    Solid top = terrain.floor(x, x, high);
    boolean hit =
        top != null
            && top.topAt(x) >= low
            && !terrain.isSolid(x, high)
            && body.y - terrain.floorHeight(body.left(), body.right(), body.y) > LEAST_DROP;
    ledge = hit ? top : null;
    edge.set(world.tick(), x, high, x, low, hit);
  }

  /** Hangs the body from the edge that is within reach, if there is one. */
  void moveToEdge() {
    // An action cannot need a sensor, and an edited file may call this without asking at_edge.
    probeEdge();
    if (ledge != null) {
      double wall = body.facing > 0 ? ledge.left() : ledge.right();
      body.x = wall - body.facing * body.halfWidth;
      body.y = ledge.topAt(wall) - HANDS;
      body.speed = 0;
    }
  }
}
