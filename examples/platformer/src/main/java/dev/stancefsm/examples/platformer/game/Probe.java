package dev.stancefsm.examples.platformer.game;

/** The line along which a sensor last looked, and whether it found something. */
public final class Probe {
  public float fromX;
  public float fromY;
  public float toX;
  public float toY;
  public boolean hit;

  /** Sensors run only when a machine needs them, so this may be long ago. */
  public int tick = -World.TICK_RATE;

  void set(int now, double x1, double y1, double x2, double y2, boolean found) {
    tick = now;
    fromX = (float) x1;
    fromY = (float) y1;
    toX = (float) x2;
    toY = (float) y2;
    hit = found;
  }
}
