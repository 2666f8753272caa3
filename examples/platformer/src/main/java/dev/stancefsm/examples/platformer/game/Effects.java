package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.examples.platformer.physics.Body;
import java.util.ArrayDeque;
import java.util.Deque;

/** The puffs and sparks that actions asked for. They are for looks, and nothing reads them back. */
public final class Effects {
  /** Drawn from its age alone, so it runs backwards in a rewind. */
  public record Effect(String name, int tick, float x, float y, int facing) {}

  private static final int KEPT_TICKS = History.TICKS + World.TICK_RATE;

  private final Deque<Effect> effects = new ArrayDeque<>();
  private int now;

  public Iterable<Effect> all() {
    return effects;
  }

  void add(String name, Body at) {
    add(name, at.x, at.y, at.facing);
  }

  void add(String name, double x, double y, int facing) {
    effects.addLast(new Effect(name, now, (float) x, (float) y, facing));
  }

  /** Moves to a tick, forgetting what is too old to rewind to and what has not happened yet. */
  void moveTo(int tick) {
    now = tick;
    effects.removeIf(effect -> effect.tick() > tick || effect.tick() < tick - KEPT_TICKS);
  }
}
