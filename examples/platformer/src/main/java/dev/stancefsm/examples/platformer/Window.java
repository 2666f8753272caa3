package dev.stancefsm.examples.platformer;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.stancefsm.examples.platformer.view.View;
import java.util.function.Supplier;

/**
 * Opens the window, and makes what is shown in it once there is a graphics context to make it in.
 */
final class Window extends ApplicationAdapter {
  private static final int SAMPLES = 4;

  private final Supplier<ApplicationAdapter> maker;
  private ApplicationAdapter shown = new ApplicationAdapter() {};

  private Window(Supplier<ApplicationAdapter> maker) {
    this.maker = maker;
  }

  /** Returns when the window has closed. */
  static void open(Supplier<ApplicationAdapter> maker) {
    // Said here because GLFW would say it with a stack trace.
    if (System.getProperty("os.name", "").equals("Linux")
        && System.getenv("DISPLAY") == null
        && System.getenv("WAYLAND_DISPLAY") == null) {
      throw new GdxRuntimeException("there is no display");
    }
    Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
    configuration.setTitle("Stance platformer");
    configuration.setWindowedMode(View.WIDTH, View.HEIGHT);
    configuration.setBackBufferConfig(8, 8, 8, 8, 0, 0, SAMPLES);
    // Vertical sync sets the pace; this is for drivers that ignore it.
    configuration.setForegroundFPS(240);
    configuration.disableAudio(true);
    new Lwjgl3Application(new Window(maker), configuration);
  }

  @Override
  public void create() {
    shown = maker.get();
  }

  @Override
  public void render() {
    shown.render();
  }

  @Override
  public void resize(int width, int height) {
    shown.resize(width, height);
  }

  @Override
  public void dispose() {
    shown.dispose();
  }
}
