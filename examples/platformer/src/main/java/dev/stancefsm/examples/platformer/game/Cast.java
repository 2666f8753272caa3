package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Definition;
import java.nio.file.Path;
import java.util.List;

/** The definitions, loaded once and shared by every entity of a kind. */
public record Cast(
    Definition<Hero> hero,
    Definition<Gun> weapon,
    Definition<Door> door,
    Definition<Enemy> guard,
    Definition<Enemy> archer) {

  public Cast {
    for (Definition<?> definition : List.of(hero, weapon, door, guard, archer)) {
      if (definition.tickRate() != World.TICK_RATE) {
        throw new IllegalArgumentException(wrongRate(definition));
      }
    }
  }

  static String wrongRate(Definition<?> definition) {
    return definition + " must have the tick_rate of this game's physics, " + World.TICK_RATE;
  }

  /**
   * Loads them from a folder, checking every name against the game's registries.
   *
   * @throws DefinitionException if a file is missing or wrong
   */
  public static Cast load(Path folder) {
    return new Cast(
        Definition.load(folder.resolve("character-controller.yaml"), Hero.REGISTRY),
        Definition.load(folder.resolve("weapon.yaml"), Gun.REGISTRY),
        Definition.load(folder.resolve("door.yaml"), Door.REGISTRY),
        Definition.load(folder.resolve("enemy.yaml"), Enemy.REGISTRY),
        Definition.load(folder.resolve("enemy-archer.yaml"), Enemy.REGISTRY));
  }
}
