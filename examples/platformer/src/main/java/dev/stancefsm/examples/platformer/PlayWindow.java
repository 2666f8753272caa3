package dev.stancefsm.examples.platformer;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import dev.stancefsm.examples.platformer.game.Session;
import dev.stancefsm.examples.platformer.view.View;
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
                Keys.TAB, view::toggleProbes,
                Keys.HOME, session::restart,
                Keys.ESCAPE, Gdx.app::exit)));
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
