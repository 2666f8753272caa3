package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import dev.stancefsm.StateMachine;
import dev.stancefsm.examples.platformer.bindings.enemy.EnemySentryMachine;
import dev.stancefsm.examples.platformer.game.Enemy;
import dev.stancefsm.examples.platformer.game.Level;
import dev.stancefsm.examples.platformer.game.Probe;
import dev.stancefsm.examples.platformer.game.Shots;
import dev.stancefsm.examples.platformer.game.World;
import dev.stancefsm.examples.platformer.physics.Body;

/** Draws the door, the enemies, the shots and the sensors' probes. */
final class Props {
  private static final int PROBE_FADE_TICKS = 20;

  private final Pen pen;
  private final World world;

  Props(Pen pen, World world) {
    this.pen = pen;
    this.world = world;
  }

  void drawDoor(double fraction) {
    float left = (float) Level.GATE.left();
    float width = (float) Level.GATE.right() - left;
    float height = (float) (Level.GATE.topLeft() - Level.GATE.bottom());
    float open = world.door.openness(fraction);
    float y = (float) Level.GATE.bottom() + (height - 0.15f) * open * open * (3 - 2 * open);
    pen.color(Palette.AMBER).box(left, y, width, height);
    pen.color(Palette.ROCK, 0.55f);
    for (float slat = 0.25f; slat < height; slat += 0.5f) {
      pen.box(left + 0.12f, y + slat, width - 0.24f, 0.14f);
    }
  }

  void drawEnemy(Enemy enemy, Color coat, double fraction) {
    StateMachine<Enemy> machine = enemy.machine;
    Body body = enemy.body;
    float x = body.drawnX(fraction);
    float y = body.drawnY(fraction);
    if (machine.isFinished()) {
      pen.color(coat, 0.6f).roundBox(x - 0.6f, y, 1.2f, 0.26f, 0.12f);
      return;
    }
    // It crouches through the wind-up, which is the player's warning.
    String doing = enemy.doing().name();
    float crouch = doing.equals("WindUp") ? 0.22f * Math.min(1, 4 * enemy.crouched) : 0;
    float size = (float) body.standingHeight / 1.4f;
    float step = body.speed == 0 ? 0 : MathUtils.sin(6 * x);
    pen.origin(x, y, size * body.facing * (1 + crouch), size * (1 - crouch));
    pen.color(Palette.PANEL);
    pen.limb(-0.18f, 0.4f, -0.18f + 0.14f * step, 0.09f, 0.18f);
    pen.limb(0.18f, 0.4f, 0.18f - 0.14f * step, 0.09f, 0.18f);
    pen.color(doing.equals("Stunned") ? Palette.TEXT : coat)
        .roundBox(-0.45f, 0.28f, 0.9f, 1.12f, 0.36f);
    pen.color(Palette.PANEL).limb(0, 1, 0.3f, 1, 0.26f);
    pen.color(machine.isTagged(EnemySentryMachine.Tags.HOSTILE) ? Palette.AMBER : Palette.FAINT)
        .disc(0.26f, 1, 0.08f);
    if (enemy == world.archer) {
      pen.color(Palette.TEXT).line(0.55f, 0.35f, 0.55f, 1.35f, 0.025f);
      pen.color(Palette.AMBER).limb(0.55f, 0.35f, 0.76f, 0.7f, 0.07f);
      pen.limb(0.76f, 0.7f, 0.76f, 1, 0.07f);
      pen.limb(0.76f, 1, 0.55f, 1.35f, 0.07f);
    } else {
      float tip = doing.equals("Strike") ? 1.3f : 0.95f - 1.5f * crouch;
      pen.color(Palette.PANEL).limb(tip - 1.2f, 0.62f, tip - 0.2f, 0.62f, 0.07f);
      pen.color(Palette.TEXT).triangle(tip - 0.32f, 0.5f, tip - 0.32f, 0.74f, tip, 0.62f);
    }
    pen.resetOrigin();
    int pips = Math.min(12, enemy.health());
    pen.color(coat);
    for (int pip = 0; pip < pips; pip++) {
      pen.disc(x + 0.24f * (pip - (pips - 1) / 2f), y + 1.4f * size + 0.25f, 0.07f);
    }
  }

  void drawShots(double fraction) {
    for (Shots.Shot shot : world.shots.all()) {
      if (shot.ticksLeft > 0) {
        double behind = (1 - fraction) * world.paceOf(shot) / World.TICK_RATE;
        float x = (float) (shot.x - shot.speedX * behind);
        float y = (float) (shot.y - shot.speedY * behind);
        float tail = shot.hostile ? 0.05f : 0.012f;
        pen.color(shot.hostile ? Palette.TEXT : Palette.AMBER);
        pen.limb(
            x,
            y,
            x - (float) shot.speedX * tail,
            y - (float) shot.speedY * tail,
            shot.hostile ? 0.06f : 0.13f);
      }
    }
  }

  /** A probe fades once its sensor stops running, which shows how seldom most of them do. */
  void drawProbes() {
    for (Probe probe : world.probes()) {
      int age = world.tick() - probe.tick;
      if (age >= 0 && age < PROBE_FADE_TICKS) {
        pen.color(probe.hit ? Color.YELLOW : Color.MAGENTA, 1 - (float) age / PROBE_FADE_TICKS);
        pen.line(probe.fromX, probe.fromY, probe.toX, probe.toY, 0.05f);
        pen.disc(probe.fromX, probe.fromY, 0.07f);
        pen.disc(probe.toX, probe.toY, 0.07f);
      }
    }
  }
}
