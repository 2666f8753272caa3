package dev.stancefsm.benchmarks;

/** The movement machine's states. */
enum Move {
  IDLE,
  RUN,
  SLIDE,
  BULLET_JUMP,
  AIM_GLIDE,
  WALL_RUN,
  FALL
}
