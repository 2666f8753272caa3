package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.Disposable;

/** Filled shapes and text over libGDX's two batches, switching between them as needed. */
final class Pen implements Disposable {
  private static final int CORNER_STEPS = 5;

  private final ShapeRenderer shapes = new ShapeRenderer();
  private final SpriteBatch batch = new SpriteBatch();
  private final BitmapFont font = new BitmapFont();
  private final GlyphLayout layout = new GlyphLayout();
  private final Color color = new Color();

  Pen() {
    font.getRegion()
        .getTexture()
        .setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear);
  }

  void lookThrough(OrthographicCamera camera) {
    finish();
    shapes.setProjectionMatrix(camera.combined);
    batch.setProjectionMatrix(camera.combined);
  }

  /** Draws later shapes around a point, stretched; a negative stretch mirrors them. */
  void origin(float x, float y, float stretchX, float stretchY) {
    shapes.identity();
    shapes.translate(x, y, 0);
    shapes.scale(stretchX, stretchY, 1);
  }

  void resetOrigin() {
    shapes.identity();
  }

  Pen color(Color next) {
    return color(next, 1);
  }

  Pen color(Color next, float opacity) {
    color.set(next, MathUtils.clamp(opacity, 0, 1));
    return this;
  }

  void box(float x, float y, float width, float height) {
    shapes().rect(x, y, width, height);
  }

  void gradient(float x, float y, float width, float height, Color low, Color high) {
    shapes().rect(x, y, width, height, low, low, high, high);
  }

  void roundBox(float x, float y, float width, float height, float radius) {
    float lastX = x + width;
    float lastY = y + radius;
    for (int i = 0; i < 4 * (CORNER_STEPS + 1); i++) {
      int corner = i / (CORNER_STEPS + 1);
      float angle = MathUtils.HALF_PI * (i - corner) / CORNER_STEPS;
      float centreX = corner == 0 || corner == 3 ? x + width - radius : x + radius;
      float centreY = corner < 2 ? y + height - radius : y + radius;
      float nextX = centreX + radius * MathUtils.cos(angle);
      float nextY = centreY + radius * MathUtils.sin(angle);
      triangle(x + width / 2, y + height / 2, lastX, lastY, nextX, nextY);
      lastX = nextX;
      lastY = nextY;
    }
  }

  void triangle(float x1, float y1, float x2, float y2, float x3, float y3) {
    shapes().triangle(x1, y1, x2, y2, x3, y3);
  }

  /** Fills between two upright sides, each given by its x and its two ends. */
  void band(float x1, float low1, float high1, float x2, float low2, float high2) {
    triangle(x1, low1, x2, low2, x2, high2);
    triangle(x1, low1, x2, high2, x1, high1);
  }

  void disc(float x, float y, float radius) {
    shapes().circle(x, y, radius, radius > 1 ? 64 : 18);
  }

  void line(float x1, float y1, float x2, float y2, float width) {
    shapes().rectLine(x1, y1, x2, y2, width);
  }

  /** A line with round ends. */
  void limb(float x1, float y1, float x2, float y2, float width) {
    line(x1, y1, x2, y2, width);
    disc(x1, y1, width / 2);
    disc(x2, y2, width / 2);
  }

  /** Writes with the top of the capitals at y, and returns the width. */
  float text(String text, float x, float y) {
    return text().draw(batch, text, x, y).width;
  }

  /** Writes one line, cut short if it is wider than the room given. */
  void text(String text, float x, float y, float room) {
    text().draw(batch, text, x, y, 0, text.length(), room, Align.left, false, "...");
  }

  void centredText(String text, float x, float y) {
    text(text, x - width(text) / 2, y);
  }

  float width(String text) {
    layout.setText(font, text);
    return layout.width;
  }

  void finish() {
    if (shapes.isDrawing()) {
      shapes.end();
    }
    if (batch.isDrawing()) {
      batch.end();
    }
  }

  private ShapeRenderer shapes() {
    if (!shapes.isDrawing()) {
      finish();
      Gdx.gl.glEnable(GL20.GL_BLEND);
      Gdx.gl.glBlendFunc(GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
      shapes.begin(ShapeRenderer.ShapeType.Filled);
    }
    shapes.setColor(color);
    return shapes;
  }

  private BitmapFont text() {
    if (!batch.isDrawing()) {
      finish();
      batch.begin();
    }
    font.setColor(color);
    return font;
  }

  @Override
  public void dispose() {
    shapes.dispose();
    batch.dispose();
    font.dispose();
  }
}
