package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.graphics.Color;

/** A dusk scene: cool ground, warm sky, and the brightest colours kept for what moves. */
final class Palette {
  static final Color SKY_TOP = Color.valueOf("171a38");
  static final Color SKY_MIDDLE = Color.valueOf("4b3a6b");
  static final Color SKY_LOW = Color.valueOf("d9826f");
  static final Color SUN = Color.valueOf("ffd9a3");
  static final Color FAR_HILLS = Color.valueOf("7a5278");
  static final Color MIDDLE_HILLS = Color.valueOf("554069");
  static final Color NEAR_HILLS = Color.valueOf("383157");
  static final Color ROCK = Color.valueOf("171a2e");
  static final Color ROCK_LIGHT = Color.valueOf("232845");
  static final Color BACK_WALL = Color.valueOf("302d52");
  static final Color GRASS = Color.valueOf("5fd3b0");
  static final Color PANEL = Color.valueOf("0c0e1d");
  static final Color TEXT = Color.valueOf("f4f1ea");
  static final Color FAINT = Color.valueOf("a9abc9");
  static final Color AMBER = Color.valueOf("ffc15e");
  static final Color CORAL = Color.valueOf("ff6b6b");
  static final Color BLUE = Color.valueOf("6cc4ff");

  private Palette() {}
}
