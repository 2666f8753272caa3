package dev.stancefsm.examples.platformer.game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.Registry;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DefinitionsTest {
  @Test
  void eachFileSuitsItsRegistryAndItsScenariosPass() {
    verify(Flow.REGISTRY, "game-flow.yaml", "game-flow.test.yaml");
    verify(Hero.REGISTRY, "hero.yaml", "character-controller.test.yaml");
    verify(Sword.REGISTRY, "sword.yaml", "sword.test.yaml");
    verify(Gun.REGISTRY, "weapon.yaml", "weapon.test.yaml");
    verify(Door.REGISTRY, "door.yaml", "door.test.yaml");
    verify(
        Enemy.REGISTRY,
        "enemy-sentry.yaml",
        "enemy-archer.yaml",
        "enemy-archer.test.yaml",
        "boss.yaml",
        "boss.test.yaml");
  }

  private static void verify(Registry<?> registry, String... files) {
    for (String file : files) {
      assertEquals(List.of(), registry.verify(Path.of("../../definitions", file)));
    }
  }
}
