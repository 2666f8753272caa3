package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.StateMachine;
import dev.stancefsm.examples.platformer.physics.Tape;
import dev.stancefsm.examples.platformer.physics.Terrain;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Everything that a tick changes. The same buttons in the same ticks give the same world. */
public final class World {
  public static final int TICK_RATE = 60;
  static final double DT = 1.0 / TICK_RATE;

  public final Terrain terrain = new Terrain(Level.SOLIDS, Level.GATE);
  public final Effects effects = new Effects();
  public final Shots shots = new Shots();
  public final Hero hero;
  public final Gun gun;
  public final Door door;
  public final Enemy guard;
  public final Enemy archer;
  public final List<Enemy> enemies;

  /** Every machine, in the order that they are ticked. */
  public final List<StateMachine<?>> machines;

  private final Set<Button> held = EnumSet.noneOf(Button.class);
  private final List<Probe> shown = new ArrayList<>();
  private final Tape beginning = new Tape();
  private int tick;

  World(Cast cast) {
    hero = new Hero(this, cast.hero);
    gun = new Gun(this, cast.weapon);
    door = new Door(cast.door);
    guard = new Enemy(this, cast.guard, 133, 1, 1);
    archer = new Enemy(this, cast.archer, 151, 2, 2);
    enemies = List.of(guard, archer);
    machines = List.of(hero.machine, gun.machine, door.machine, guard.machine, archer.machine);
    transfer(beginning.saving());
    machines.forEach(StateMachine::start);
  }

  public int tick() {
    return tick;
  }

  /** Returns the probes of every machine's sensors, as their debug-draw hooks give them. */
  public List<Probe> probes() {
    shown.clear();
    machines.forEach(StateMachine::drawSensors);
    return shown;
  }

  void show(Probe probe) {
    shown.add(probe);
  }

  boolean isHeld(Button button) {
    return held.contains(button);
  }

  int stick() {
    return (isHeld(Button.RIGHT) ? 1 : 0) - (isHeld(Button.LEFT) ? 1 : 0);
  }

  /** A press is sent at once, and the machine keeps it for its next tick however short it was. */
  void press(Button button) {
    if (!held.add(button) || isHeld(Button.REWIND)) {
      return;
    }
    switch (button) {
      case JUMP -> hero.machine.send(hero.jump);
      case SLIDE -> hero.machine.send(hero.slide);
      case FIRE -> gun.machine.send(gun.attack);
      case RELOAD -> gun.machine.send(gun.reload);
      case USE -> door.useFrom(hero.body);
      case LEFT, RIGHT, DOWN, REWIND -> {}
    }
  }

  void release(Button button) {
    held.remove(button);
  }

  /** One tick: the machines decide, then physics carries it out. */
  void step() {
    effects.moveTo(++tick);
    terrain.shutGate(door.machine.isTagged("solid"));
    hero.body.beginTick();
    enemies.forEach(enemy -> enemy.body.beginTick());

    machines.forEach(StateMachine::tick);

    hero.body.step(terrain, DT);
    enemies.forEach(Enemy::step);
    shots.all().forEach(this::fly);
    door.animate();
    hero.coyote.observe();
    hero.jumpBuffer.observe();
  }

  void restart() {
    transfer(beginning.restoring());
    machines.forEach(StateMachine::reset);
  }

  /** Saves or restores all but the machines, which have snapshots of their own. */
  void transfer(Tape tape) {
    tick = tape.pass(tick);
    hero.body.transfer(tape);
    door.transfer(tape);
    shots.transfer(tape);
    enemies.forEach(enemy -> enemy.transfer(tape));
    effects.moveTo(tick);
  }

  private void fly(Shots.Shot shot) {
    if (shot.ticksLeft == 0) {
      return;
    }
    shot.ticksLeft--;
    shot.x += shot.speedX * DT;
    shot.y += shot.speedY * DT;
    if (terrain.isSolid(shot.x, shot.y) || strike(shot)) {
      shot.ticksLeft = 0;
      effects.add("spark", shot.x, shot.y, shot.speedX > 0 ? 1 : -1);
    }
  }

  private boolean strike(Shots.Shot shot) {
    if (shot.hostile) {
      boolean struck = hero.body.contains(shot.x, shot.y);
      if (struck) {
        hero.knockBack(shot.speedX);
      }
      return struck;
    }
    for (Enemy enemy : enemies) {
      if (enemy.body.contains(shot.x, shot.y) && !enemy.machine.isFinished()) {
        enemy.machine.send(enemy.hit);
        return true;
      }
    }
    return false;
  }
}
