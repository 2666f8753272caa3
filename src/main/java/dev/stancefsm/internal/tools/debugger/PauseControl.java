package dev.stancefsm.internal.tools.debugger;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Whether the game may tick. One for all its machines, which share its physics. Thread-safe. */
final class PauseControl {
  /** Long enough for a page to reload. */
  static final long GRACE_NANOSECONDS = 3_000_000_000L;

  /** The breakpoint that paused the game. */
  record Hit(String machine, String why) {}

  private final AtomicInteger steps = new AtomicInteger();
  private volatile boolean paused;
  private volatile boolean obeyed;
  private volatile @Nullable Hit hit;

  private int pages;

  /** Whether the last page has just gone, and when it was last heard from. */
  private boolean leaving;

  private long heard;

  /** Whether the last page has gone for good, so that nobody could end a pause. */
  private volatile boolean abandoned;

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
    hit = null;
    paused = false;
    steps.set(0);
  }

  void step() {
    hit = null;
    paused = true;
    steps.incrementAndGet();
  }

  /** Pauses for a breakpoint. Of several in one tick of the game, the first is the one to name. */
  synchronized void hit(String machine, String why) {
    if (obeyed && !abandoned) {
      hit = hit == null ? new Hit(machine, why) : hit;
      pause();
    }
  }

  /** Notes that a page has connected, or has closed its connection. */
  synchronized void connected(boolean open, long now) {
    pages += open ? 1 : -1;
    leaving = pages == 0;
    heard(now);
  }

  /** Notes that somebody is there. */
  synchronized void heard(long now) {
    heard = now;
    abandoned = false;
  }

  /** Ends any pause, and ignores breakpoints, once the last page has stayed away for a while. */
  synchronized void playIfAbandoned(long now) {
    if (leaving && now - heard > GRACE_NANOSECONDS) {
      leaving = false;
      abandoned = true;
      play();
    }
  }

  Optional<Hit> lastHit() {
    return Optional.ofNullable(hit);
  }

  boolean isPaused() {
    return paused;
  }

  /** Returns whether the game has ever asked, and so can be paused at all. */
  boolean isObeyed() {
    return obeyed;
  }
}
