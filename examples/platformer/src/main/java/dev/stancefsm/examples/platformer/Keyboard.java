package dev.stancefsm.examples.platformer;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import dev.stancefsm.examples.platformer.game.Button;
import dev.stancefsm.examples.platformer.game.Session;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Turns keys into buttons as the events arrive, so that a tap inside one frame is not lost. */
final class Keyboard extends InputAdapter {
  private static final Map<Button, Set<Integer>> KEYS =
      Map.ofEntries(
          Map.entry(Button.LEFT, Set.of(Keys.A, Keys.LEFT)),
          Map.entry(Button.RIGHT, Set.of(Keys.D, Keys.RIGHT)),
          Map.entry(Button.DOWN, Set.of(Keys.S, Keys.DOWN)),
          Map.entry(Button.JUMP, Set.of(Keys.SPACE, Keys.W, Keys.UP)),
          Map.entry(Button.SLIDE, Set.of(Keys.SHIFT_LEFT, Keys.SHIFT_RIGHT, Keys.C)),
          Map.entry(Button.SLASH, Set.of(Keys.J)),
          Map.entry(Button.FIRE, Set.of(Keys.F)),
          Map.entry(Button.RELOAD, Set.of(Keys.Q)),
          Map.entry(Button.USE, Set.of(Keys.E)),
          Map.entry(Button.FOCUS, Set.of(Keys.B)),
          Map.entry(Button.CONFIRM, Set.of(Keys.ENTER)),
          Map.entry(Button.CANCEL, Set.of(Keys.ESCAPE)),
          Map.entry(Button.OPTIONS, Set.of(Keys.O)),
          Map.entry(Button.QUIT, Set.of(Keys.X)),
          Map.entry(Button.REWIND, Set.of(Keys.R)));

  private final Session session;
  private final Map<Integer, Runnable> commands;
  private final Set<Integer> down = new HashSet<>();

  /** Commands are the keys that work on the program and not on the hero. */
  Keyboard(Session session, Map<Integer, Runnable> commands) {
    this.session = session;
    this.commands = commands;
  }

  @Override
  public boolean keyDown(int key) {
    down.add(key);
    commands.getOrDefault(key, () -> update(key)).run();
    return true;
  }

  @Override
  public boolean keyUp(int key) {
    down.remove(key);
    update(key);
    return true;
  }

  private void update(int key) {
    KEYS.forEach(
        (button, keys) -> {
          if (keys.contains(key)) {
            session.hold(button, keys.stream().anyMatch(down::contains));
          }
        });
  }
}
