package dev.stancefsm.benchmarks;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;

/** Entities that play the tape together. */
final class Crowd {
  final Entity[] entities;
  private int frame;

  Crowd(Supplier<Entity> spawner, int size) {
    entities = new Entity[size];
    Arrays.setAll(entities, unused -> spawner.get());
  }

  /** Ticks each entity once. */
  void tick() {
    entities[0].tickAll(entities, ++frame);
  }

  /** Returns an entity's state, spelt the same way whoever runs it. */
  String state(int entity) {
    return entities[entity].state().replace("_", "").toLowerCase(Locale.ROOT);
  }
}
