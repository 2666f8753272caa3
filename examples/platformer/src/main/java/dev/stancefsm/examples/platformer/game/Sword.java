package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Definition;
import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Timer;
import dev.stancefsm.Trigger;
import dev.stancefsm.Type;
import dev.stancefsm.examples.platformer.physics.Body;
import java.util.List;

/** The hero's sword, run by sword.yaml, which has the combo and the hit-stop. */
public final class Sword {
  static final Registry<Sword> REGISTRY =
      Registry.<Sword>builder()
          .predicate("disarmed", s -> s.world.hero.machine.isTagged("hands_busy"))
          .action("pose", List.of(Type.NUMBER), (s, a) -> s.angle = a.number(0))
          .action(
              "strike",
              List.of(Type.NUMBER, Type.TEXT, Type.NUMBER),
              (s, a) -> s.strike(a.number(0), a.text(1), a.number(2)))
          .build();

  public final StateMachine<Sword> machine;

  /** Of the blade, in degrees up from straight ahead. */
  public double angle;

  final Trigger slash;
  private final Trigger landed;
  private final Timer hitStop;
  private final World world;

  Sword(World world, HotReload<Sword> file) {
    Definition<Sword> definition = file.definition();
    this.world = world;
    slash = definition.trigger("slash");
    landed = definition.trigger("landed");
    hitStop = definition.timer("hit_stop");
    machine = file.track(definition.create(this));
  }

  boolean stopsTheWorld() {
    return machine.ticksLeft(hitStop) > 0;
  }

  private void strike(double damage, String kind, double reach) {
    Body hero = world.hero.body;
    for (Enemy enemy : world.enemies) {
      Body body = enemy.body;
      double ahead = (body.x - hero.x) * hero.facing;
      boolean touches =
          ahead > -body.halfWidth
              && ahead < reach + body.halfWidth
              && body.y < hero.y + hero.height()
              && hero.y < body.y + body.height();
      if (touches && enemy.hurt(damage, kind)) {
        machine.send(landed);
        world.effects.add("spark", body.x, hero.y + 1, hero.facing);
      }
    }
  }
}
