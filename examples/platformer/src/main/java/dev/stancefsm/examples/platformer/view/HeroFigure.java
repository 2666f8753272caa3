package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import dev.stancefsm.examples.platformer.bindings.sword.SwordMachine;
import dev.stancefsm.examples.platformer.game.Effects;
import dev.stancefsm.examples.platformer.game.Hero;
import dev.stancefsm.examples.platformer.game.World;
import dev.stancefsm.examples.platformer.physics.Body;

/** Draws the hero: a pose for each action, eased from one to the next, with squash and stretch. */
final class HeroFigure {
  private static final Color NEAR = Palette.TEXT;
  private static final Color FAR = Color.valueOf("b5b3d1");
  private static final float POSE_RATE = 28;
  private static final int SCARF_LINKS = 6;

  private final World world;
  private final Pose pose = new Pose();
  private final Pose target = new Pose();
  private final Vector2 scarf = new Vector2(-0.2f, -1);
  private final Vector2 bend = new Vector2();
  private float x;
  private float y;
  private float seconds;
  private float stretch = 1;
  private float blade;

  HeroFigure(World world) {
    this.world = world;
  }

  void update(float frameSeconds, double fraction) {
    Body body = world.hero.body;
    seconds += frameSeconds;
    x = body.drawnX(fraction);
    y = body.drawnY(fraction);
    // A box rests on a slope by its corner, but feet belong on the ground under its middle.
    double sink = y - world.terrain.floorHeight(x, x, y + 0.1);
    y -= Math.abs(sink) < 0.2 && body.verticalSpeed == 0 ? (float) sink : 0;

    Hero.Action action = world.hero.action();
    switch (action) {
      case IDLE -> target.stand(seconds);
      case WALK, DASH -> target.run(x * body.facing);
      case JUMPING -> target.jump();
      case FALLING -> target.fall(2 * world.hero.flail);
      case SLIDE -> target.slide();
      case EDGE_HOLD -> target.hang();
      case DIRECTIONAL_PIVOT -> target.skid();
    }
    float slope = body.facing * MathUtils.tanDeg((float) body.tilt);
    for (int joint = Pose.HIP; joint <= Pose.FAR_HAND; joint++) {
      if (action == Hero.Action.SLIDE || joint == Pose.NEAR_FOOT || joint == Pose.FAR_FOOT) {
        target.at(joint).y += slope * target.at(joint).x;
      }
    }
    if (world.gun.isRaised()) {
      target.at(Pose.NEAR_HAND).set(0.48f, 0.94f);
    }
    float ease = 1 - (float) Math.exp(-POSE_RATE * frameSeconds);
    blade += ((float) world.sword.angle - blade) * Math.min(1, 2 * ease);
    if (world.sword.machine.isTagged(SwordMachine.Tags.DRAWN)) {
      target.at(Pose.NEAR_HAND).set(0.4f, 0).setAngleDeg(blade).add(0.05f, 0.95f);
    }
    pose.blend(target, ease);
    stretch += (wantedStretch(body) - stretch) * ease;
    bend.set(-0.3f - (float) body.speed * body.facing / 6, -0.6f - (float) body.verticalSpeed / 10);
    scarf.lerp(bend.limit(1.2f), ease / 3);
  }

  private float wantedStretch(Body body) {
    for (Effects.Effect effect : world.effects.all()) {
      if (effect.name().equals("land") && world.tick() - effect.tick() < 4) {
        return 0.76f;
      }
    }
    return 1 + (float) Math.min(0.12, Math.abs(body.verticalSpeed) / 120);
  }

  void draw(Pen pen) {
    pen.origin(x, y, world.hero.body.facing / stretch, stretch);
    Vector2 hip = pose.at(Pose.HIP);
    Vector2 neck = pose.at(Pose.NECK);
    drawScarf(pen.color(Palette.CORAL), neck);
    drawLimb(pen.color(FAR), neck.x, neck.y - 0.08f, pose.at(Pose.FAR_HAND), -0.46f, 0.12f);
    drawLimb(pen, hip.x, hip.y, pose.at(Pose.FAR_FOOT), 0.56f, 0.16f);
    drawLimb(pen.color(NEAR), hip.x, hip.y, pose.at(Pose.NEAR_FOOT), 0.56f, 0.16f);
    pen.color(Palette.BLUE).limb(hip.x, hip.y + 0.04f, neck.x, neck.y - 0.12f, 0.36f);
    pen.color(NEAR).disc(neck.x + 0.03f, neck.y + 0.21f, 0.23f);
    pen.color(Palette.PANEL)
        .limb(neck.x + 0.06f, neck.y + 0.23f, neck.x + 0.2f, neck.y + 0.23f, 0.13f);
    pen.color(Palette.CORAL).limb(neck.x - 0.12f, neck.y, neck.x + 0.13f, neck.y - 0.01f, 0.13f);
    Vector2 hand = pose.at(Pose.NEAR_HAND);
    drawLimb(pen.color(NEAR), neck.x, neck.y - 0.12f, hand, -0.44f, 0.12f);
    if (world.gun.isRaised()) {
      pen.color(Palette.AMBER).limb(hand.x, hand.y + 0.04f, hand.x + 0.24f, hand.y + 0.04f, 0.14f);
    }
    if (world.sword.machine.isTagged(SwordMachine.Tags.DRAWN)) {
      bend.set(1.3f, 0).setAngleDeg(blade).add(hand);
      pen.color(Palette.SUN).limb(hand.x, hand.y, bend.x, bend.y, 0.09f);
      pen.color(Palette.AMBER).disc(hand.x, hand.y, 0.11f);
    }
    pen.resetOrigin();
  }

  private void drawScarf(Pen pen, Vector2 neck) {
    float fromX = neck.x - 0.12f;
    float fromY = neck.y;
    for (int link = 0; link < SCARF_LINKS; link++) {
      float flutter = 0.05f * scarf.x * MathUtils.sin(18 * seconds - 1.3f * link);
      float toX = fromX + 0.13f * scarf.x;
      float toY = Math.max(0.1f, fromY + 0.1f * scarf.y + flutter);
      pen.limb(fromX, fromY, toX, toY, 0.14f - 0.012f * link);
      fromX = toX;
      fromY = toY;
    }
  }

  /** Draws two bones of a total length, whose sign says which way the joint between them bends. */
  private void drawLimb(Pen pen, float fromX, float fromY, Vector2 end, float length, float width) {
    bend.set(end).sub(fromX, fromY);
    float bulge = (float) Math.sqrt(Math.max(0, length * length - bend.len2())) / 2;
    bend.nor()
        .rotate90(1)
        .scl(Math.signum(length) * bulge)
        .add((fromX + end.x) / 2, (fromY + end.y) / 2);
    pen.limb(fromX, fromY, bend.x, bend.y, width);
    pen.limb(bend.x, bend.y, end.x, end.y, width);
  }
}
