package dev.stancefsm.examples.platformer;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import dev.stancefsm.examples.platformer.game.Session;
import dev.stancefsm.examples.platformer.game.World;
import dev.stancefsm.examples.platformer.view.View;
import java.nio.file.Path;
import java.util.List;

/** The tour with a window: in real time to watch, or else as fast as its pictures can be saved. */
final class TourWindow extends ApplicationAdapter {
  private final Session session;
  private final TourReport tour;
  private final boolean realTime;
  private final Photographer photographer;
  private final View view;
  private boolean playing = true;

  TourWindow(Session session, TourReport tour, Options options) {
    this.session = session;
    this.tour = tour;
    realTime = options.watch();
    photographer = new Photographer(options.screenshot(), options.film());
    view = new View(session);
  }

  @Override
  public void render() {
    float seconds = realTime ? Gdx.graphics.getDeltaTime() : 1f / World.TICK_RATE;
    List<Path> files;
    do {
      playing = playing && tour.frame(seconds);
      view.update(seconds);
      files = photographer.due(session.world(), !playing);
    } while (playing && !realTime && files.isEmpty());
    view.draw();
    files.forEach(Photographer::save);
    if (!playing) {
      Gdx.app.exit();
    }
  }

  @Override
  public void resize(int width, int height) {
    view.resize(width, height);
  }

  @Override
  public void dispose() {
    view.dispose();
  }
}
