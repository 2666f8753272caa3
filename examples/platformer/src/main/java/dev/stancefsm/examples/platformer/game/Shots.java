package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.examples.platformer.physics.Tape;
import java.util.ArrayList;
import java.util.List;

/** Bullets and arrows in flight. */
public final class Shots {
  /** One slot, in use while it has time left. */
  public static final class Shot {
    public double x;
    public double y;
    public double speedX;
    public double speedY;
    public boolean hostile;
    public double ticksLeft;
  }

  private static final int SLOTS = 24;
  private static final int LIFETIME = World.TICK_RATE;

  private final List<Shot> slots = new ArrayList<>();

  Shots() {
    for (int i = 0; i < SLOTS; i++) {
      slots.add(new Shot());
    }
  }

  public List<Shot> all() {
    return slots;
  }

  /** Fires, taking the slot of the oldest shot if none is free. */
  void launch(double x, double y, double speedX, double speedY, boolean hostile) {
    Shot shot = slots.get(0);
    for (Shot other : slots) {
      shot = other.ticksLeft < shot.ticksLeft ? other : shot;
    }
    shot.x = x;
    shot.y = y;
    shot.speedX = speedX;
    shot.speedY = speedY;
    shot.hostile = hostile;
    shot.ticksLeft = LIFETIME;
  }

  void transfer(Tape tape) {
    for (Shot shot : slots) {
      shot.x = tape.pass(shot.x);
      shot.y = tape.pass(shot.y);
      shot.speedX = tape.pass(shot.speedX);
      shot.speedY = tape.pass(shot.speedY);
      shot.hostile = tape.pass(shot.hostile);
      shot.ticksLeft = tape.pass(shot.ticksLeft);
    }
  }
}
