package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.math.MathUtils;
import dev.stancefsm.examples.platformer.game.Level;
import dev.stancefsm.examples.platformer.physics.Solid;

/** Sky, hills and ground. */
final class Scenery {
  private final Pen pen;
  private final OrthographicCamera camera;

  Scenery(Pen pen, OrthographicCamera camera) {
    this.pen = pen;
    this.camera = camera;
  }

  void drawBackdrop() {
    float width = camera.viewportWidth;
    float height = camera.viewportHeight;
    pen.origin(camera.position.x - width / 2, camera.position.y - height / 2, 1, 1);
    pen.gradient(0, 0, width, height * 0.35f, Palette.SKY_LOW, Palette.SKY_LOW);
    pen.gradient(0, height * 0.35f, width, height * 0.33f, Palette.SKY_LOW, Palette.SKY_MIDDLE);
    pen.gradient(0, height * 0.68f, width, height * 0.32f, Palette.SKY_MIDDLE, Palette.SKY_TOP);
    for (int i = 0; i < 70; i++) {
      float up = Scatter.at(i, 1);
      pen.color(Palette.TEXT, up * 0.7f);
      pen.disc(
          Scatter.at(i, 2) * width, height * (0.6f + 0.4f * up), 0.015f + 0.02f * Scatter.at(i, 3));
    }
    for (int ring = 3; ring >= 0; ring--) {
      pen.color(Palette.SUN, ring == 0 ? 1 : 0.06f);
      pen.disc(width * 0.74f, height * 0.5f, 1.2f + 0.55f * ring);
    }
    drawHills(Palette.FAR_HILLS, 0.08f, height * 0.39f, 2.2f, 2.6f);
    drawHills(Palette.MIDDLE_HILLS, 0.18f, height * 0.32f, 2.2f, 3.4f);
    drawHills(Palette.NEAR_HILLS, 0.35f, height * 0.25f, 1.8f, 4.6f);
    pen.resetOrigin();
  }

  private void drawHills(Color color, float parallax, float base, float peaks, float spacing) {
    float shift = camera.position.x * parallax;
    float low = base - camera.position.y * parallax * 0.4f;
    int salt = (int) (spacing * 10);
    pen.color(color);
    for (int i = MathUtils.floor(shift / spacing);
        i * spacing < shift + camera.viewportWidth;
        i++) {
      float x = i * spacing - shift;
      pen.band(
          x,
          0,
          low + peaks * Scatter.at(i, salt),
          x + spacing,
          0,
          low + peaks * Scatter.at(i + 1, salt));
    }
  }

  /** Draws the wall behind whatever overhangs, so that nothing seems to float. */
  void drawBackWalls() {
    pen.color(Palette.BACK_WALL);
    for (Solid solid : Level.SOLIDS) {
      if (solid.bottom() > Level.DEPTH) {
        float width = (float) (solid.right() - solid.left()) - 0.5f;
        pen.box((float) solid.left() + 0.25f, 0, width, (float) solid.bottom());
      }
    }
  }

  void drawGround() {
    for (Solid solid : Level.SOLIDS) {
      float left = (float) solid.left();
      float right = (float) solid.right();
      float bottom = (float) solid.bottom();
      float topLeft = (float) solid.topLeft();
      float topRight = (float) solid.topRight();
      pen.color(Palette.ROCK).band(left, bottom, topLeft, right, bottom, topRight);
      pen.color(Palette.ROCK_LIGHT)
          .band(left, topLeft - 0.45f, topLeft, right, topRight - 0.45f, topRight);
      pen.color(Palette.GRASS)
          .band(left, topLeft - 0.11f, topLeft, right, topRight - 0.11f, topRight);
      drawTexture(solid);
    }
  }

  // Tufts above and a stud for each tile below, which give the eye something to judge speed by.
  private void drawTexture(Solid solid) {
    double from = Math.max(solid.left(), camera.position.x - camera.viewportWidth / 2 - 1);
    double to = Math.min(solid.right(), camera.position.x + camera.viewportWidth / 2 + 1);
    double lowest = Math.max(solid.bottom(), camera.position.y - camera.viewportHeight / 2 - 1);
    for (int tile = (int) Math.ceil(from); tile + 0.9 < to; tile++) {
      float x = tile + 0.5f;
      float top = (float) solid.topAt(x);
      pen.color(Palette.ROCK_LIGHT);
      for (int row = (int) Math.ceil(lowest); row + 1.3f < top; row++) {
        pen.box(x - 0.04f, row + 0.46f, 0.08f, 0.08f);
      }
      if (Scatter.at(tile, 9) < 0.3f) {
        pen.color(Palette.GRASS);
        for (int blade = -1; blade <= 1; blade++) {
          float root = x + blade * 0.07f;
          float tip = top + 0.14f + 0.16f * Scatter.at(tile, blade);
          pen.triangle(
              root - 0.04f, top - 0.06f, root + 0.04f, top - 0.06f, root + blade * 0.07f, tip);
        }
      }
    }
  }
}
