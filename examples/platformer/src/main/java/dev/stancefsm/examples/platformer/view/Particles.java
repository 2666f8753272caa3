package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import dev.stancefsm.examples.platformer.game.Effects;
import dev.stancefsm.examples.platformer.game.World;
import java.util.Map;

/** Draws each effect that an action named. A name not known here gets a plain puff. */
final class Particles {
  /** Specks thrown in a fan, whose direction is in degrees from the way that its owner faced. */
  private record Burst(
      Color color,
      int count,
      float seconds,
      float lift,
      float direction,
      float fan,
      float reach,
      float size) {}

  private static final Burst PUFF = new Burst(Palette.TEXT, 8, 0.4f, 0.7f, 90, 360, 0.8f, 0.1f);

  private static final Map<String, Burst> BURSTS =
      Map.of(
          "jump", new Burst(Palette.TEXT, 6, 0.3f, 0.05f, 90, 150, 0.55f, 0.1f),
          "land", new Burst(Palette.TEXT, 14, 0.4f, 0.05f, 90, 180, 1.2f, 0.15f),
          "slide", new Burst(Palette.AMBER, 2, 0.4f, 0, 140, 50, 1.1f, 0.07f),
          "pivot", new Burst(Palette.TEXT, 2, 0.35f, 0.05f, 150, 45, 1.5f, 0.14f),
          "muzzle", new Burst(Palette.AMBER, 5, 0.1f, 0, 0, 50, 0.6f, 0.12f),
          "spark", new Burst(Palette.AMBER, 7, 0.25f, 0, 180, 150, 0.7f, 0.06f),
          "reload", new Burst(Palette.AMBER, 3, 0.4f, 0.9f, 130, 40, 0.9f, 0.06f),
          "alert", new Burst(Palette.AMBER, 7, 0.45f, 1.5f, 90, 110, 0.9f, 0.09f),
          "hurt", new Burst(Palette.CORAL, 12, 0.35f, 0.8f, 90, 360, 1.1f, 0.11f),
          "die", new Burst(Palette.CORAL, 28, 0.7f, 0.7f, 90, 200, 2.2f, 0.16f));

  private Particles() {}

  /** Draws them as they are at a time, in ticks. */
  static void draw(Pen pen, Effects effects, float now) {
    for (Effects.Effect effect : effects.all()) {
      Burst burst = BURSTS.getOrDefault(effect.name(), PUFF);
      float age = (now - effect.tick()) / World.TICK_RATE / burst.seconds();
      if (age < 0 || age >= 1) {
        continue;
      }
      float spread = 1 - (1 - age) * (1 - age) * (1 - age);
      float flatten = effect.name().equals("land") ? 0.3f : 1;
      pen.color(burst.color(), 0.9f * (1 - age * age));
      for (int i = 0; i < burst.count(); i++) {
        float angle = burst.direction() + burst.fan() * (Scatter.at(effect.tick(), i) - 0.5f);
        float far = burst.reach() * spread * (0.35f + 0.65f * Scatter.at(effect.tick(), i + 50));
        pen.disc(
            effect.x() + effect.facing() * far * MathUtils.cosDeg(angle),
            effect.y() + burst.lift() + flatten * far * MathUtils.sinDeg(angle),
            burst.size() * (1 - 0.7f * age));
      }
    }
  }
}
