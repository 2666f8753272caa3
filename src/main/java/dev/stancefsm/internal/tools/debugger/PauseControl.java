package dev.stancefsm.internal.tools.debugger;

import java.util.concurrent.atomic.AtomicInteger;

/** Whether the game may tick. One for all its machines, which share its physics. Thread-safe. */
final class PauseControl {
  private final AtomicInteger steps = new AtomicInteger();
  private volatile boolean paused;
  private volatile boolean obeyed;

  /** Returns whether a tick may run now, and uses up a step if that is why. */
  boolean take() {
    obey();
    return !paused || steps.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
  }

  /** Notes that the game asks before it ticks. */
  void obey() {
    obeyed = true;
  }

  void pause() {
    paused = true;
    steps.set(0);
  }

  void play() {
    paused = false;
    steps.set(0);
  }

  void step() {
    paused = true;
    steps.incrementAndGet();
  }

  boolean isPaused() {
    return paused;
  }

  /** Returns whether the game has ever asked, and so can be paused at all. */
  boolean isObeyed() {
    return obeyed;
  }
}
