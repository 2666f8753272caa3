package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Definition;
import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import dev.stancefsm.Type;
import dev.stancefsm.Var;
import dev.stancefsm.examples.platformer.physics.Body;
import dev.stancefsm.examples.platformer.physics.Tape;
import java.util.List;

/** One class and one registry serve the boss, and every enemy made from definitions/parts. */
public final class Enemy {
  private static final List<Type> NUMBER = List.of(Type.NUMBER);

  static final Registry<Enemy> REGISTRY =
      Registry.<Enemy>builder()
          .sensor("sight", Enemy::look, e -> e.world.show(e.sight))
          .sensor("footing", Enemy::feelAhead, e -> e.world.show(e.footing))
          .predicate("player_visible", e -> e.sight.hit)
          .needs("sight")
          .predicate("blocked", e -> e.footing.hit)
          .needs("footing")
          .number("player_distance", e -> StrictMath.hypot(e.toHeroX(), e.toHeroY()))
          .action("walk", NUMBER, (e, a) -> e.move(a.number(0), false))
          .action("lunge", NUMBER, (e, a) -> e.move(a.number(0), true))
          .action("shoot", NUMBER, (e, a) -> e.shoot(a.number(0)))
          .action("shout", NUMBER, (e, a) -> e.shout(a.number(0)))
          .action("turn_around", e -> e.body.face(-e.body.facing))
          .action("face_player", e -> e.body.face(e.toHeroX()))
          .action("effect", List.of(Type.TEXT), (e, a) -> e.world.effects.add(a.text(0), e.body))
          .build();

  private static final double EYES = 1;
  private static final double GRAVITY = 60;
  private static final double BEAT = 3;

  public final Body body;
  public final StateMachine<Enemy> machine;

  private final Trigger hit;

  private final World world;
  private final Var health;
  private final double post;
  private final Probe sight = new Probe();
  private final Probe footing = new Probe();

  /** Whether touching the hero hurts: from a lunge until it lands or the enemy walks again. */
  private boolean bladeOut;

  Enemy(World world, HotReload<Enemy> file, Body body, long seed) {
    Definition<Enemy> definition = file.definition();
    this.world = world;
    this.body = body;
    body.face(-1);
    post = body.x;
    hit = definition.trigger("hit");
    health = definition.variable("health");
    machine = file.track(definition.create(this).seed(seed));
  }

  public int health() {
    return (int) machine.getNumber(health);
  }

  /** Returns its innermost state, in the last layer if it has layers. */
  public State doing() {
    List<State> active = machine.activeStates();
    return active.get(active.size() - 1);
  }

  /** Sends it a hit, and returns whether it was alive to take one. */
  boolean hurt(double damage, String kind) {
    if (machine.isFinished()) {
      return false;
    }
    machine.prepare(hit).with("damage", damage).with("kind", kind).send();
    return true;
  }

  void step() {
    boolean resting = body.y <= world.terrain.floorHeight(body.left(), body.right(), body.y);
    body.verticalSpeed = resting ? 0 : body.verticalSpeed - GRAVITY * World.DT;
    body.step(world.terrain, World.DT);
    if (bladeOut && Math.abs(toHeroX()) < body.halfWidth + 0.55 && Math.abs(toHeroY()) < 1) {
      bladeOut = false;
      world.hero.knockBack(body.facing);
    }
  }

  void transfer(Tape tape) {
    body.transfer(tape);
    bladeOut = tape.pass(bladeOut);
  }

  private void move(double speed, boolean attacking) {
    body.speed = body.facing * speed;
    bladeOut = attacking;
  }

  private void shoot(double speed) {
    double angle = StrictMath.atan2(toHeroY(), toHeroX());
    world.shots.launch(
        body.x, body.y + EYES, speed * StrictMath.cos(angle), speed * StrictMath.sin(angle), true);
  }

  /** The call waits in the others' machines, so a rewind takes it back with them. */
  private void shout(double delay) {
    for (Enemy other : world.guards) {
      if (other != this) {
        other.machine.prepare("alerted").after(delay).send();
      }
    }
  }

  private void look() {
    double eyes = body.y + EYES;
    double dy = toHeroY() + world.hero.body.height() / 2 - EYES;
    double clear = world.terrain.clearFraction(body.x, eyes, body.x + toHeroX(), eyes + dy);
    sight.set(
        world.tick(), body.x, eyes, body.x + toHeroX() * clear, eyes + dy * clear, clear == 1);
  }

  /** Feels for the end of its beat, a wall or a drop. */
  private void feelAhead() {
    double x = body.x + body.facing * (body.halfWidth + 0.3);
    boolean blocked =
        (x - post) * body.facing > BEAT
            || world.terrain.isSolid(x, body.y + 0.5)
            || !world.terrain.isSolid(x, body.y - 0.5);
    footing.set(world.tick(), x, body.y + 0.5, x, body.y - 0.5, blocked);
  }

  private double toHeroX() {
    return world.hero.body.x - body.x;
  }

  private double toHeroY() {
    return world.hero.body.y - body.y;
  }
}
