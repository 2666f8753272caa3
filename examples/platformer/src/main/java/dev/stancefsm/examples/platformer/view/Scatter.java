package dev.stancefsm.examples.platformer.view;

/** Numbers that look random but depend only on what is asked, so that no picture flickers. */
final class Scatter {
  private Scatter() {}

  /** Returns a number from 0 to 1. */
  static float at(int index, int salt) {
    int bits = index * 0x2c1b3c6d + salt * 0x297a2d39;
    bits = (bits ^ (bits >>> 15)) * 0x85ebca6b;
    bits = (bits ^ (bits >>> 13)) * 0xc2b2ae35;
    return (bits >>> 8) / (float) (1 << 24);
  }
}
