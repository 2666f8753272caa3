package dev.stancefsm.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntityListener;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.systems.IteratingSystem;
import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.testing.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The pooling and despawning of the engineer's guide. */
class AshleyTest {
  public static final class Brain implements Component {
    StateMachine<Entity> machine;
  }

  static final class Thinking extends IteratingSystem implements EntityListener {
    Thinking() {
      super(Family.all(Brain.class).get());
    }

    @Override
    protected void processEntity(Entity entity, float seconds) {
      entity.getComponent(Brain.class).machine.tick();
    }

    @Override
    public void entityAdded(Entity entity) {}

    @Override
    public void entityRemoved(Entity entity) {
      entity.getComponent(Brain.class).machine.stop();
    }
  }

  private final PooledEngine engine = new PooledEngine();
  private final Set<Entity> hitboxes = new HashSet<>();
  private final List<Double> rolls = new ArrayList<>();

  private final Definition<Entity> grunt =
      Texts.load(
          """
          params: {reach: 1}
          triggers: [die]
          enter: roll(random(0, reach))
          transitions: {when: die, do: despawn}
          states:
            Idle: {transitions: {to: Attack, after: 1 tick}}
            Attack: {enter: hitbox_on, exit: hitbox_off}
          """,
          Registry.<Entity>builder()
              .action("roll", List.of(Type.NUMBER), (entity, args) -> rolls.add(args.number(0)))
              .action("hitbox_on", hitboxes::add)
              .action("hitbox_off", hitboxes::remove)
              .action("despawn", engine::removeEntity)
              .build());

  @BeforeEach
  void addTheSystem() {
    Thinking thinking = new Thinking();
    engine.addSystem(thinking);
    engine.addEntityListener(thinking.getFamily(), thinking);
  }

  Entity spawn(long seed) {
    Entity entity = engine.createEntity();
    Brain brain = engine.createComponent(Brain.class);
    entity.add(brain);
    if (brain.machine == null) {
      brain.machine = grunt.start(entity, seed);
    } else {
      brain.machine.reset(entity, seed);
    }
    engine.addEntity(entity);
    return entity;
  }

  @Test
  void anEntityThatDespawnsItselfInMidAttackTurnsItsHitboxOff() {
    Entity entity = spawn(1);
    StateMachine<Entity> machine = entity.getComponent(Brain.class).machine;
    engine.update(1 / 60f);
    assertEquals(Set.of(entity), hitboxes);

    machine.send("die");
    engine.update(1 / 60f);

    assertEquals(Set.of(), hitboxes);
    assertTrue(machine.isStopped());
  }

  @Test
  void theNextEntityGetsTheMachineAsGoodAsNew() {
    Entity first = spawn(1);
    StateMachine<Entity> machine = first.getComponent(Brain.class).machine;
    machine.setParam("reach", 100);
    engine.update(1 / 60f);
    engine.removeEntity(first);
    engine.addEntity(engine.createEntity()); // Takes the old entity out of the pool.

    Entity second = spawn(2);
    StateMachine<Entity> fresh = grunt.start(new Entity(), 2);

    assertSame(machine, second.getComponent(Brain.class).machine);
    assertEquals(fresh.save(), machine.save());
    assertNotEquals(rolls.get(0), rolls.get(1));
    engine.update(1 / 60f);
    assertEquals(Set.of(second), hitboxes);
  }
}
