package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.RandomGame;
import dev.stancefsm.testing.RandomMachine;
import dev.stancefsm.testing.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LifeCycleTest {
  private static final String YAML =
      """
      params: {hp: 1}
      triggers: [go]
      enter: show(random(0, 1))
      exit: play('machine')
      frame: play('frame')
      layers:
        Arms:
          exit: play('arms')
          states:
            Swing: {exit: [play('hitbox off'), send(go), show(hp)], transitions: {to: Rest, when: go}}
            Rest:
        Legs: {exit: play('legs')}
      """;

  private final Definition<Player> enemy = Player.load(YAML);
  private final StateMachine<Player> machine = enemy.start(new Player());
  private final List<String> log = machine.context().log;

  @Test
  void stoppingRunsEveryExitInnermostFirstAndThenIgnoresTheGame() {
    machine.addListener(
        new Listener<>() {
          @Override
          public void onExit(StateMachine<? extends Player> source, State state) {
            log.add("left " + state.name());
          }
        });
    machine.setParam("hp", 3);
    log.clear();
    machine.stop();
    long stopped = machine.checksum();
    machine.send("go");
    machine.tick();
    machine.frame(0.1);
    machine.stop();
    assertEquals(
        List.of(
            "legs", "left Legs", "hitbox off", "3.0", "left Swing", "arms", "left Arms", "machine"),
        log);
    assertEquals(stopped, machine.checksum());
    assertEquals(List.of(), machine.activeStates());
    assertTrue(machine.isStopped() && !machine.isFinished());
    Expect.thrown(IllegalStateException.class, machine::start, "stopped", "reset()");
  }

  @Test
  void beingStoppedIsPartOfTheState() {
    Snapshot alive = enemy.newSnapshot();
    machine.saveTo(alive);
    machine.stop();
    Snapshot dead = enemy.newSnapshot();
    machine.saveTo(dead);
    StateMachine<Player> restored = enemy.start(new Player());
    restored.restore(dead);
    StateMachine<Player> loaded = enemy.start(new Player());
    loaded.load(machine.save());
    loaded.migrate(Player.load(YAML.replace("Rest:", "Rest:\n      More:")));
    assertTrue(restored.isStopped() && loaded.isStopped());
    assertEquals(machine.checksum(), loaded.checksum());
    restored.restore(alive);
    Player.press(restored, "go");
    assertTrue(restored.isIn("Rest"));
  }

  @Test
  void aMachineThatNeverStartedStopsWithNoAction() {
    StateMachine<Player> created = enemy.create(new Player());
    created.stop();
    created.tick();
    assertEquals(List.of(), created.context().log);
  }

  @Test
  void theFirstEnterActionsCanReachTheirOwnMachineInEachLife() {
    Map<Player, StateMachine<?>> machines = new HashMap<>();
    Registry<Player> registry =
        Registry.<Player>builder()
            .onMachine(machines::put)
            .onMachine((player, own) -> own.setParam("hp", player.speed))
            .action("arm", player -> machines.get(player).send("go"))
            .build();
    Registry<Player> including =
        Registry.<Player>builder().include(registry).include(Player.REGISTRY).build();
    StateMachine<Player> pooled =
        Texts.load(
                "params: {hp: 1}\ntriggers: go\nenter: [arm, show(hp)]\ntransitions: {when: go, do: play('went')}",
                including)
            .start(new Player(), 1);
    pooled.tick();
    assertEquals(List.of("0.0", "went"), pooled.context().log);
    Player next = new Player();
    next.speed = 9;
    pooled.reset(next, 2);
    pooled.tick();
    assertEquals(List.of("9.0", "went"), next.log);
  }

  @Test
  void eachSeedDrawsItsOwnNumbers() {
    assertNotEquals(
        enemy.start(new Player(), 1).context().log, enemy.start(new Player(), 2).context().log);
  }

  @Property(tries = 40, seed = "8")
  void aRecycledMachineIsAsGoodAsNew(@ForAll long seed) {
    Definition<RandomGame> definition = RandomMachine.load(seed);
    StateMachine<RandomGame> pooled = definition.start(new RandomGame(~seed), 5);
    pooled.setParam("short", 1);
    for (int tick = 0; tick < 20; tick++) {
      pooled.context().tick(pooled);
    }
    pooled.stop();
    pooled.reset(new RandomGame(seed), seed);
    StateMachine<RandomGame> fresh = definition.start(new RandomGame(seed), seed);
    for (int tick = 0; tick < 20; tick++) {
      pooled.context().tick(pooled);
      fresh.context().tick(fresh);
    }
    assertEquals(fresh.context().log, pooled.context().log);
    assertEquals(fresh.save(), pooled.save());
  }
}
