package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Definition;
import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Var;
import dev.stancefsm.examples.platformer.bindings.enemy.EnemyBindings;
import dev.stancefsm.examples.platformer.bindings.enemy.EnemySentryMachine;
import dev.stancefsm.examples.platformer.bindings.enemy.EnemySentryMachine.HitKind;
import dev.stancefsm.examples.platformer.physics.Body;
import dev.stancefsm.examples.platformer.physics.Tape;
import java.util.List;

/** One class and one registry serve the boss, and every enemy made from definitions/parts. */
public final class Enemy implements EnemyBindings {
  static final Registry<Enemy> REGISTRY =
      Registry.<Enemy>builder()
          .include(EnemyBindings.REGISTRY)
          .sensor("sight", Enemy::look, e -> e.world.show(e.sight))
          .neededBy("player_visible")
          .sensor("footing", Enemy::feelAhead, e -> e.world.show(e.footing))
          .neededBy("blocked")
          .build();

  private static final double EYES = 1;
  private static final double GRAVITY = 60;
  private static final double BEAT = 3;

  public final Body body;
  public final StateMachine<Enemy> machine;

  /** Seconds into its wind-up. A frame action drives it, so no tick may read it. */
  public float crouched;

  private final World world;
  private final Var health;
  private final Var pace;
  private final double post;
  private final Probe sight = new Probe();
  private final Probe footing = new Probe();

  /** Whether touching the hero hurts: from a lunge until it lands or the enemy walks again. */
  private boolean bladeOut;

  Enemy(World world, HotReload<Enemy> file, String variant, Body body, long seed) {
    // A designer may have renamed the row since the game started.
    Definition<Enemy> definition =
        file.definition().variants().getOrDefault(variant, file.definition());
    this.world = world;
    this.body = body;
    body.face(-1);
    post = body.x;
    health = definition.variable(EnemySentryMachine.Vars.HEALTH);
    pace = definition.variable("pace");
    machine = file.track(definition.create(this).seed(seed));
  }

  public int health() {
    return (int) machine.getNumber(health);
  }

  /** Returns the value that scales its machine's time, which its body must keep to as well. */
  double pace() {
    return machine.getNumber(pace);
  }

  /** Returns its innermost state, in the last layer if it has layers. */
  public State doing() {
    List<State> active = machine.activeStates();
    return active.get(active.size() - 1);
  }

  /** Sends it a hit, and returns whether it was alive to take one. */
  boolean hurt(double damage, HitKind kind) {
    if (machine.isFinished()) {
      return false;
    }
    // Every enemy's file has this trigger and these kinds, so the sentry's send serves them all.
    EnemySentryMachine.sendHit(machine, damage, kind);
    return true;
  }

  void step() {
    double seconds = World.DT * pace();
    boolean resting = body.y <= world.terrain.floorHeight(body.left(), body.right(), body.y);
    body.verticalSpeed = resting ? 0 : body.verticalSpeed - GRAVITY * seconds;
    body.step(world.terrain, seconds);
    if (bladeOut && Math.abs(toHeroX()) < body.halfWidth + 0.55 && Math.abs(toHeroY()) < 1) {
      bladeOut = false;
      world.hero.knockBack(body.facing);
    }
  }

  void transfer(Tape tape) {
    body.transfer(tape);
    bladeOut = tape.pass(bladeOut);
  }

  @Override
  public boolean playerVisible() {
    return sight.hit;
  }

  @Override
  public boolean bulletTime() {
    return world.isInBulletTime();
  }

  @Override
  public boolean blocked() {
    return footing.hit;
  }

  @Override
  public double playerDistance() {
    return StrictMath.hypot(toHeroX(), toHeroY());
  }

  @Override
  public void walk(double speed) {
    body.speed = body.facing * speed;
    bladeOut = false;
  }

  @Override
  public void crouch(double seconds) {
    crouched = (float) seconds;
  }

  @Override
  public void lunge(double speed) {
    body.speed = body.facing * speed;
    bladeOut = true;
  }

  @Override
  public void turnAround() {
    body.face(-body.facing);
  }

  @Override
  public void facePlayer() {
    body.face(toHeroX());
  }

  @Override
  public void effect(String name) {
    world.effects.add(name, body);
  }

  @Override
  public void shoot(double speed) {
    double angle = StrictMath.atan2(toHeroY(), toHeroX());
    world.shots.launch(
        body.x, body.y + EYES, speed * StrictMath.cos(angle), speed * StrictMath.sin(angle), true);
  }

  /** The call waits in the others' machines, so a rewind takes it back with them. */
  @Override
  public void shout(double delay) {
    for (Enemy other : world.guards) {
      if (other != this) {
        EnemySentryMachine.prepareAlerted(other.machine).after(delay).send();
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
