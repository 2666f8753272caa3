package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.FixedStep;
import dev.stancefsm.StateMachine;
import dev.stancefsm.TransitionLog;
import dev.stancefsm.replay.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The game loop: turns frames of any length into fixed ticks, forwards or backwards. */
public final class Session {
  private static final double RECORDED_SECONDS = 30;

  private final Cast cast;
  private final World world;
  private final History history;
  private final Recorder recorder;
  private final FixedStep clock = new FixedStep(World.TICK_RATE);
  private final TransitionLog log = new TransitionLog(256);

  /** Whether the last tick that was due did not happen, so that there is no motion to smooth. */
  private boolean standingStill;

  private BooleanSupplier debuggerAllows = () -> true;
  private boolean pausedByDebugger;

  public Session(Cast cast) {
    this.cast = cast;
    world = new World(cast);
    history = new History(world);
    world.hero.machine.addListener(log);
    recorder = Recorder.keepingLast(world.hero.machine, RECORDED_SECONDS);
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

  /** Has each tick ask first, as {@code Debugger.shouldTick} wants. */
  public void obey(BooleanSupplier shouldTick) {
    debuggerAllows = shouldTick;
  }

  public boolean isPausedByDebugger() {
    return pausedByDebugger;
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
    for (int due = clock.advance(seconds); due > 0; due--) {
      pausedByDebugger = !debuggerAllows.getAsBoolean();
      standingStill = pausedByDebugger || !(beforeTick.getAsBoolean() && tick());
      if (standingStill) {
        break;
      }
    }
    for (StateMachine<?> machine : world.machines) {
      machine.frame(standingStill || !world.moved() ? 0 : seconds, fraction());
    }
  }

  private boolean tick() {
    boolean happened = true;
    if (isRewinding()) {
      happened = history.stepBack();
    } else {
      world.step();
      history.remember();
    }
    // Loading the level takes the hero back in time too.
    log.forgetAfter(world.hero.machine.tickCount());
    return happened;
  }

  /** Returns how far through the latest tick to draw. */
  public double fraction() {
    if (!world.moved()) {
      return 1;
    }
    double part = standingStill ? 1 : clock.fraction();
    return isRewinding() ? 1 - part : part;
  }

  /** Takes up any definition that has been saved, and returns lines of news. Call between ticks. */
  public List<String> applyEdits() {
    return cast.applyEdits();
  }

  /** Returns lines that say what is wrong with the saved definitions. */
  public List<String> errors() {
    return cast.errors();
  }

  /** Saves the hero's last seconds in a folder, under a name that is free, and returns the file. */
  public Path saveRecording(Path folder) throws IOException {
    Files.createDirectories(folder);
    for (int number = 1; ; number++) {
      Path file = folder.resolve("hero-" + number + ".recording");
      if (!Files.exists(file)) {
        recorder.writeTo(file);
        return file;
      }
    }
  }

  public void restart() {
    log.clear();
    world.restart();
    history.startAfresh();
  }
}
