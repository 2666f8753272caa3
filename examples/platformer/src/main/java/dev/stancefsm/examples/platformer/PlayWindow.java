package dev.stancefsm.examples.platformer;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.stancefsm.examples.platformer.game.Session;
import dev.stancefsm.examples.platformer.view.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The game as it is played. */
final class PlayWindow extends ApplicationAdapter {
  private final Session session;

  private final View view;

  PlayWindow(Session session) {
    this.session = session;
    view = new View(session);
    Gdx.input.setInputProcessor(
        new Keyboard(
            session,
            Map.of(
                Keys.TAB,
                view::toggleProbes,
                Keys.F5,
                this::saveRecording,
                Keys.HOME,
                session::restart)));
  }

  private void saveRecording() {
    String news;
    try {
      Path file = session.saveRecording(Path.of("recordings")).toAbsolutePath();
      news = "Saved. Play it again with: ./stance replay " + file;
    } catch (IOException failure) {
      news = "The recording could not be saved: " + failure;
    }
    System.out.println(news);
    view.tell(List.of(news));
  }

  @Override
  public void render() {
    float seconds = Gdx.graphics.getDeltaTime();
    view.tell(session.applyEdits());
    session.frame(seconds, () -> true);
    view.update(seconds);
    view.draw();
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
