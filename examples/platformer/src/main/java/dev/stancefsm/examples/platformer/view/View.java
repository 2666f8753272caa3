package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.stancefsm.examples.platformer.game.Enemy;
import dev.stancefsm.examples.platformer.game.Level;
import dev.stancefsm.examples.platformer.game.Session;
import dev.stancefsm.examples.platformer.game.World;
import dev.stancefsm.examples.platformer.physics.Body;
import java.util.List;

/** The camera, and the order in which things are drawn. Needs a window. */
public final class View implements Disposable {
  /** The overlay is laid out for a screen of at least this size, and scaled to the window. */
  public static final int WIDTH = 1280;

  public static final int HEIGHT = 720;

  private static final float PIXELS_A_TILE = 48;
  private static final float LOOK_AHEAD = 2.5f;
  private static final float LOOK_UP = 2.4f;
  private static final float NEWS_SECONDS = 5;
  private static final Color ARCHER = Color.valueOf("b98cff");

  private final Session session;
  private final Pen pen = new Pen();
  private final OrthographicCamera camera = new OrthographicCamera();
  private final OrthographicCamera screen = new OrthographicCamera();
  private final Scenery scenery = new Scenery(pen, camera);
  private final HeroFigure hero;
  private final Props props;
  private final Overlay overlay;
  private final Menus menus;
  private final Vector2 focus = new Vector2();
  private float lead;
  private boolean showsProbes;
  private List<String> news = List.of();
  private float newsSecondsLeft;

  public View(Session session) {
    this.session = session;
    hero = new HeroFigure(session.world());
    props = new Props(pen, session.world());
    overlay = new Overlay(pen, session, screen);
    menus = new Menus(pen, session.world().flow, screen);
    focus.set(session.world().hero.body.drawnX(1), session.world().hero.body.drawnY(1));
    resize(WIDTH, HEIGHT);
  }

  public void resize(int width, int height) {
    if (width > 0 && height > 0) {
      float scale = Math.max((float) WIDTH / width, (float) HEIGHT / height);
      screen.setToOrtho(false, width * scale, height * scale);
      camera.setToOrtho(false, width * scale / PIXELS_A_TILE, height * scale / PIXELS_A_TILE);
    }
  }

  public void toggleProbes() {
    showsProbes = !showsProbes;
  }

  /** Shows some lines for a few seconds. */
  public void tell(List<String> lines) {
    if (!lines.isEmpty()) {
      news = lines;
      newsSecondsLeft = NEWS_SECONDS;
    }
  }

  /** Eases the camera and the hero's pose. Call once a frame, drawn or not. */
  public void update(float seconds) {
    Body body = session.world().hero.body;
    double fraction = session.fraction();
    newsSecondsLeft -= seconds;
    hero.update(seconds, fraction);
    lead += (body.facing * LOOK_AHEAD - lead) * ease(1.5f, seconds);
    focus.x += (body.drawnX(fraction) + lead - focus.x) * ease(10, seconds);
    // Slow upwards, so that a jump does not shake the scene; fast downwards, to keep a fall in
    // view.
    float rise = body.drawnY(fraction) - focus.y;
    focus.y += rise * ease(rise > 0 ? 2.5f : 7, seconds);
    float half = camera.viewportWidth / 2;
    float x = MathUtils.clamp(focus.x, half - 1, (float) Level.WIDTH + 1 - half);
    camera.position.set(x, focus.y + LOOK_UP, 0);
    camera.update();
  }

  public void draw() {
    ScreenUtils.clear(Palette.SKY_TOP);
    pen.lookThrough(camera);
    scenery.drawBackdrop();
    pen.lookThrough(screen);
    if (session.world().flow.loaded) {
      drawLevel(session.world(), session.fraction());
    }
    menus.draw();
    overlay.draw();
    List<String> errors = session.errors();
    if (!errors.isEmpty()) {
      overlay.drawMessage(errors, Palette.CORAL);
    } else if (newsSecondsLeft > 0) {
      overlay.drawMessage(news, Palette.GRASS);
    }
    pen.finish();
  }

  private void drawLevel(World world, double fraction) {
    drawSigns();

    pen.lookThrough(camera);
    scenery.drawBackWalls();
    props.drawDoor(fraction);
    scenery.drawGround();
    world.guards.forEach(guard -> props.drawEnemy(guard, Palette.CORAL, fraction));
    props.drawEnemy(world.archer, ARCHER, fraction);
    props.drawEnemy(world.boss, Palette.GRASS, fraction);
    props.drawShots(fraction);
    hero.draw(pen);
    Particles.draw(pen, world.effects, world.tick() + (float) fraction);
    if (showsProbes) {
      props.drawProbes();
    }

    pen.lookThrough(screen);
    if (world.flow.showsLabels()) {
      for (Enemy enemy : world.enemies) {
        Body body = enemy.body;
        caption(
            Overlay.innermost(enemy.machine),
            Palette.TEXT,
            body.drawnX(fraction),
            body.drawnY(fraction) + (float) body.standingHeight + 0.75f);
      }
      caption(
          Overlay.innermost(world.door.machine),
          Palette.AMBER,
          (float) Level.GATE.left() + 0.4f,
          4.6f);
    }
  }

  private void drawSigns() {
    for (Level.Sign sign : Level.SIGNS) {
      float width = Math.max(pen.width(sign.title()), pen.width(sign.hint())) + 24;
      pen.color(Palette.PANEL, 0.5f);
      pen.roundBox(screenX(sign.x()) - width / 2, screenY(sign.y()) - 44, width, 54, 8);
      caption(sign.title(), Palette.SUN, sign.x(), sign.y());
      caption(sign.hint(), Palette.TEXT, sign.x(), sign.y() - 0.42f);
    }
  }

  private void caption(String text, Color color, float x, float y) {
    pen.color(color).centredText(text, screenX(x), screenY(y));
  }

  private float screenX(float x) {
    return (x - camera.position.x) * PIXELS_A_TILE + screen.viewportWidth / 2;
  }

  private float screenY(float y) {
    return (y - camera.position.y) * PIXELS_A_TILE + screen.viewportHeight / 2;
  }

  private static float ease(float rate, float seconds) {
    return 1 - (float) Math.exp(-rate * seconds);
  }

  @Override
  public void dispose() {
    pen.dispose();
  }
}
