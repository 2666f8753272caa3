package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.FixedStep;
import dev.stancefsm.StateMachine;
import dev.stancefsm.TransitionLog;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The game loop: turns frames of any length into fixed ticks, forwards or backwards. */
public final class Session {
  private final Cast cast;
  private final World world;
  private final FixedStep clock = new FixedStep(World.TICK_RATE);
  private final TransitionLog log = new TransitionLog(256);
  private History history;
  private boolean atOldestMoment;

  public Session(Cast cast) {
    this.cast = cast;
    world = new World(cast);
    world.hero.machine.addListener(log);
    history = startHistory();
  }

  public World world() {
    return world;
  }

  /** Returns the hero's latest transitions. */
  public TransitionLog log() {
    return log;
  }

  public void hold(Button button, boolean down) {
    if (down) {
      world.press(button);
    } else {
      world.release(button);
    }
  }

  public boolean isRewinding() {
    return world.isHeld(Button.REWIND);
  }

  /**
   * Plays one rendered frame.
   *
   * @param beforeTick runs before each tick that is due; if it answers false, no more run
   */
  public void frame(double seconds, BooleanSupplier beforeTick) {
    for (int due = clock.advance(seconds); due > 0 && beforeTick.getAsBoolean(); due--) {
      if (isRewinding()) {
        atOldestMoment = !history.stepBack();
        log.forgetAfter(world.hero.machine.tickCount());
      } else {
        atOldestMoment = false;
        world.step();
        history.remember();
      }
    }
    for (StateMachine<?> machine : world.machines) {
      machine.frame(seconds);
    }
  }

  /** Returns how far through the latest tick to draw. */
  public double fraction() {
    if (atOldestMoment) {
      return 0;
    }
    return isRewinding() ? 1 - clock.fraction() : clock.fraction();
  }

  /** Takes up any definition that has been saved, and returns lines of news. Call between ticks. */
  public List<String> applyEdits() {
    List<String> news = cast.applyEdits();
    if (!news.isEmpty()) {
      history = startHistory();
    }
    return news;
  }

  /** Returns lines that say what is wrong with the saved definitions. */
  public List<String> errors() {
    return cast.errors();
  }

  public void restart() {
    log.clear();
    world.restart();
    history = startHistory();
  }

  private History startHistory() {
    History fresh = new History(world);
    fresh.remember();
    return fresh;
  }
}
