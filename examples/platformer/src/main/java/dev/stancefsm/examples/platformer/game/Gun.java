package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Definition;
import dev.stancefsm.EnumView;
import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import dev.stancefsm.Type;
import dev.stancefsm.Var;
import dev.stancefsm.examples.platformer.bindings.hero.HeroMachine;
import dev.stancefsm.examples.platformer.physics.Body;
import java.util.List;

/** The hero's weapon, run by weapon.yaml, which also keeps the ammunition. */
public final class Gun {
  /** Checked against the file when the game starts, so the two cannot drift apart unnoticed. */
  private enum Phase {
    READY,
    ATTACKING,
    COOLDOWN,
    RELOADING,
    DISABLED
  }

  static final Registry<Gun> REGISTRY =
      Registry.<Gun>builder()
          // One machine reads another's tag, so neither file names the other's states.
          .predicate("disarmed", g -> g.world.hero.machine.isTagged(HeroMachine.Tags.HANDS_BUSY))
          .action("fire", List.of(Type.NUMBER), (g, a) -> g.fire(Math.toRadians(a.number(0))))
          .action(
              "effect",
              List.of(Type.TEXT),
              (g, a) -> g.world.effects.add(a.text(0), g.world.hero.body))
          .build();

  private static final double BULLET_SPEED = 26;
  private static final double MUZZLE_HEIGHT = 0.98;
  private static final double MUZZLE_REACH = 0.75;

  public final StateMachine<Gun> machine;

  final Trigger attack;
  final Trigger reload;

  private final World world;
  private final Var ammo;
  private final EnumView<Phase> phases;

  Gun(World world, HotReload<Gun> file) {
    Definition<Gun> definition = file.definition();
    this.world = world;
    attack = definition.trigger("attack");
    reload = definition.trigger("reload");
    ammo = definition.variable("ammo");
    phases = definition.view(Phase.class);
    machine = file.track(definition.create(this));
  }

  public int ammo() {
    return (int) machine.getNumber(ammo);
  }

  /** Returns whether to draw it held out. */
  public boolean isRaised() {
    return switch (phases.of(machine, Phase.READY)) {
      case ATTACKING, COOLDOWN -> true;
      case READY, RELOADING, DISABLED -> false;
    };
  }

  private void fire(double angle) {
    Body body = world.hero.body;
    double y = body.y + MUZZLE_HEIGHT;
    double speedX = body.facing * BULLET_SPEED * StrictMath.cos(angle);
    world.shots.launch(body.x, y, speedX, BULLET_SPEED * StrictMath.sin(angle), false);
    world.effects.add("muzzle", body.x + body.facing * MUZZLE_REACH, y, body.facing);
  }
}
