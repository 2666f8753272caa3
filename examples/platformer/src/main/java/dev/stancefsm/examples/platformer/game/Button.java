package dev.stancefsm.examples.platformer.game;

/** What a player, or the tour, can press. */
public enum Button {
  LEFT,
  RIGHT,
  DOWN,
  JUMP,
  SLIDE,
  FIRE,
  RELOAD,
  USE,
  REWIND
}
