package example.arena.headless;

import com.badlogic.gdx.backends.headless.HeadlessApplication;
import example.arena.Arena;

/** Runs the game with no window. */
public final class HeadlessLauncher {
  private HeadlessLauncher() {}

  public static void main(String[] arguments) {
    new HeadlessApplication(new Arena());
  }
}
