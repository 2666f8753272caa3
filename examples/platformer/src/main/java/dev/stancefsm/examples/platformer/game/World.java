package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.StateMachine;
import dev.stancefsm.examples.platformer.bindings.enemy.EnemySentryMachine.HitKind;
import dev.stancefsm.examples.platformer.bindings.enemy.EnemySentryMachine.Variants;
import dev.stancefsm.examples.platformer.bindings.hero.HeroMachine;
import dev.stancefsm.examples.platformer.bindings.sword.SwordMachine;
import dev.stancefsm.examples.platformer.physics.Body;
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
  public final Flow flow;
  public final Hero hero;
  public final Sword sword;
  public final Gun gun;
  public final Door door;
  public final List<Enemy> guards;
  public final Enemy archer;
  public final Enemy boss;
  public final List<Enemy> enemies;

  /** Every machine, in the order that they are ticked. */
  public final List<StateMachine<?>> machines;

  private final List<StateMachine<?>> inLevel;
  private final List<Button> pressed = new ArrayList<>();

  private final Set<Button> held = EnumSet.noneOf(Button.class);
  private final List<Probe> shown = new ArrayList<>();
  private final Tape beginning = new Tape();
  private int tick;
  private boolean moved;

  World(Cast cast) {
    flow = new Flow(this, cast.flow);
    hero = new Hero(this, cast.hero);
    sword = new Sword(this, cast.sword);
    gun = new Gun(this, cast.weapon);
    door = new Door(cast.door);
    guards =
        List.of(
            new Enemy(this, cast.guard, Variants.ROOKIE, new Body(132, 1, 0.45, 1.4), 1),
            new Enemy(this, cast.guard, Variants.LOOKOUT, new Body(140, 1, 0.45, 1.4), 3));
    archer = new Enemy(this, cast.archer, "", new Body(151, 2, 0.45, 1.4), 2);
    boss = new Enemy(this, cast.boss, "", new Body(179, 2, 0.8, 2.5), 4);
    enemies = List.of(guards.get(0), guards.get(1), archer, boss);
    List<StateMachine<?>> all =
        new ArrayList<>(
            List.of(flow.machine, hero.machine, sword.machine, gun.machine, door.machine));
    enemies.forEach(enemy -> all.add(enemy.machine));
    machines = List.copyOf(all);
    inLevel = machines.subList(1, machines.size());
    transfer(beginning.saving());
    machines.forEach(StateMachine::start);
  }

  /** Returns the ticks of play since the level was loaded. */
  public int tick() {
    return tick;
  }

  public boolean isInBulletTime() {
    return hero.machine.isTagged(HeroMachine.Tags.BULLET_TIME);
  }

  /** Returns how much of a tick a shot flies in each. The enemies all have one pace. */
  public double paceOf(Shots.Shot shot) {
    return shot.hostile ? archer.pace() : 1;
  }

  /** Returns a name that tells a machine from the others of its definition. */
  public String nameOf(StateMachine<?> machine) {
    int guard = guards.indexOf(machine.context());
    return machine.definition().name() + (guard < 0 ? "" : " " + (guard + 1));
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

  /** A press is kept for the next tick, however short it was. */
  void press(Button button) {
    if (held.add(button)) {
      pressed.add(button);
    }
    if (isHeld(Button.REWIND)) {
      pressed.clear();
    }
  }

  void release(Button button) {
    held.remove(button);
  }

  /**
   * One tick. The flow's actions do the rest, so what is pressed under a menu reaches only that.
   */
  void step() {
    moved = false;
    for (Button button : pressed) {
      switch (button) {
        case CONFIRM -> flow.machine.send(flow.confirm);
        case CANCEL -> flow.machine.send(flow.cancel);
        case OPTIONS -> flow.machine.send(flow.options);
        case QUIT -> flow.machine.send(flow.quit);
        default -> {}
      }
    }
    flow.machine.tick();
    pressed.clear();
  }

  /** One tick of play: the machines decide, then physics carries it out. */
  void stepLevel() {
    effects.moveTo(++tick);
    for (Button button : pressed) {
      switch (button) {
        case JUMP -> HeroMachine.sendJump(hero.machine);
        case SLIDE -> HeroMachine.sendSlide(hero.machine);
        case FOCUS -> HeroMachine.sendFocus(hero.machine);
        case SLASH -> SwordMachine.sendSlash(sword.machine);
        case FIRE -> gun.machine.send(gun.attack);
        case RELOAD -> gun.machine.send(gun.reload);
        case USE -> door.useFrom(hero.body);
        default -> {}
      }
    }
    if (sword.stopsTheWorld()) {
      // The sword pauses itself and goes on listening. The others keep their presses for later.
      sword.machine.tick();
      return;
    }
    moved = true;
    terrain.shutGate(door.machine.isTagged("solid"));
    hero.body.beginTick();
    enemies.forEach(enemy -> enemy.body.beginTick());

    inLevel.forEach(StateMachine::tick);

    hero.body.step(terrain, DT);
    enemies.forEach(Enemy::step);
    shots.all().forEach(this::fly);
    door.animate();
    hero.coyote.observe();
    hero.jumpBuffer.observe();
  }

  /**
   * Returns whether the bodies had a step in the latest tick, as under a menu or a hit-stop they do
   * not.
   */
  boolean moved() {
    return moved;
  }

  void resetLevel() {
    transfer(beginning.restoring());
    inLevel.forEach(StateMachine::reset);
  }

  void restart() {
    flow.machine.reset();
    resetLevel();
  }

  /** Saves or restores all but the machines, which have snapshots of their own. */
  void transfer(Tape tape) {
    tick = tape.pass(tick);
    moved = tape.pass(moved);
    sword.angle = tape.pass(sword.angle);
    flow.transfer(tape);
    hero.transfer(tape);
    door.transfer(tape);
    shots.transfer(tape);
    enemies.forEach(enemy -> enemy.transfer(tape));
    effects.moveTo(tick);
  }

  private void fly(Shots.Shot shot) {
    if (shot.ticksLeft <= 0) {
      return;
    }
    double pace = paceOf(shot);
    shot.ticksLeft -= pace;
    shot.x += shot.speedX * DT * pace;
    shot.y += shot.speedY * DT * pace;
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
      if (enemy.body.contains(shot.x, shot.y) && enemy.hurt(1, HitKind.PLAIN)) {
        return true;
      }
    }
    return false;
  }
}
