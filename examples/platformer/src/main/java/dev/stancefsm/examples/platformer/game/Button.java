package dev.stancefsm.examples.platformer.game;

/** What a player, or the tour, can press. */
public enum Button {
  LEFT,
  RIGHT,
  DOWN,
  JUMP,
  SLIDE,
  SLASH,
  FIRE,
  RELOAD,
  USE,
  FOCUS,
  CONFIRM,
  CANCEL,
  OPTIONS,
  QUIT,
  REWIND
}
