package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.HotReload;
import dev.stancefsm.StateMachine;
import dev.stancefsm.examples.platformer.bindings.enemy.EnemySentryMachine.HitKind;
import dev.stancefsm.examples.platformer.bindings.hero.HeroMachine;
import dev.stancefsm.examples.platformer.bindings.sword.SwordBindings;
import dev.stancefsm.examples.platformer.bindings.sword.SwordMachine;
import dev.stancefsm.examples.platformer.physics.Body;

/** The hero's sword, run by sword.yaml, which has the combo and the hit-stop. */
public final class Sword implements SwordBindings {
  public final StateMachine<Sword> machine;

  /** Of the blade, in degrees up from straight ahead. */
  public double angle;

  private final World world;

  Sword(World world, HotReload<Sword> file) {
    this.world = world;
    machine = file.track(file.definition().create(this));
  }

  boolean stopsTheWorld() {
    return machine.ticksLeft(SwordMachine.Timers.HIT_STOP) > 0;
  }

  @Override
  public boolean disarmed() {
    return world.hero.machine.isTagged(HeroMachine.Tags.HANDS_BUSY);
  }

  @Override
  public void pose(double degrees) {
    angle = degrees;
  }

  @Override
  public void strike(double damage, String kind, double reach) {
    Body hero = world.hero.body;
    for (Enemy enemy : world.enemies) {
      Body body = enemy.body;
      double ahead = (body.x - hero.x) * hero.facing;
      boolean touches =
          ahead > -body.halfWidth
              && ahead < reach + body.halfWidth
              && body.y < hero.y + hero.height()
              && hero.y < body.y + body.height();
      if (touches && enemy.hurt(damage, HitKind.of(kind))) {
        SwordMachine.sendLanded(machine);
        world.effects.add("spark", body.x, hero.y + 1, hero.facing);
      }
    }
  }
}
