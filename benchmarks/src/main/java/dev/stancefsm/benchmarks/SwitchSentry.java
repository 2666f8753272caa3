package dev.stancefsm.benchmarks;

import java.util.List;

/** The sentry, written by hand. */
final class SwitchSentry extends Sentry {
  private static final int STAND = 0;
  private static final int WALK = 1;
  private static final int CHASE = 2;
  private static final int SHOOT = 3;
  private static final int STUNNED = 4;

  private int state;
  private int age;
  private int reloading;

  @Override
  void tickAll(Entity[] all, int frame) {
    for (int i = 0; i < all.length; i++) {
      ((SwitchSentry) all[i]).tick(Tape.input(Tape.INPUTS, i, frame));
    }
  }

  @Override
  void tick(int input) {
    this.input = input;
    age++;
    if (reloading > 0) {
      reloading--;
    }
    if (wasHit() && state != STUNNED) {
      enter(STUNNED);
      return;
    }
    switch (state) {
      case STAND -> {
        if (seesHero()) {
          enter(CHASE);
        } else if (age >= 20) {
          enter(WALK);
        }
      }
      case WALK -> {
        if (seesHero()) {
          enter(CHASE);
        } else if (age >= 40) {
          enter(STAND);
        } else {
          walk();
        }
      }
      case CHASE -> {
        if (!seesHero()) {
          enter(STAND);
        } else if (isInRange() && reloading == 0) {
          enter(SHOOT);
          fire();
          reloading = 30;
        } else {
          run();
        }
      }
      case SHOOT -> {
        if (!seesHero()) {
          enter(STAND);
        } else if (age >= 12) {
          enter(CHASE);
        }
      }
      default -> {
        if (age >= 24) {
          enter(STAND);
        }
      }
    }
  }

  private void enter(int next) {
    state = next;
    age = 0;
  }

  @Override
  String state() {
    return List.of("Stand", "Walk", "Chase", "Shoot", "Stunned").get(state);
  }
}
