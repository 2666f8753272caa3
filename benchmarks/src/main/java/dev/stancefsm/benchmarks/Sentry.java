package dev.stancefsm.benchmarks;

import dev.stancefsm.Registry;

/** The game's side of the sentry. Every action leaves a mark on the checksum. */
abstract class Sentry extends Entity {
  int input;
  private int x;
  private int shots;

  final boolean wasHit() {
    return (input & Tape.JUMP) != 0;
  }

  final boolean seesHero() {
    return (input & Tape.MOVING) != 0;
  }

  final boolean isInRange() {
    return (input & Tape.AIMING) != 0;
  }

  final void walk() {
    x += 1;
  }

  final void run() {
    x += 3;
  }

  final void fire() {
    shots++;
  }

  @Override
  final long checksum() {
    return 31L * x + shots;
  }

  static Registry<Sentry> registry() {
    return Registry.<Sentry>builder()
        .predicate("sees_hero", Sentry::seesHero)
        .predicate("in_range", Sentry::isInRange)
        .action("walk", Sentry::walk)
        .action("run", Sentry::run)
        .action("fire", Sentry::fire)
        .build();
  }
}
