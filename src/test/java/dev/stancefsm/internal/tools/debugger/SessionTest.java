package dev.stancefsm.internal.tools.debugger;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.Snapshot;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
  private static final String GUARD =
      """
      params: {reach: 0.5}
      vars: {alarms: 0}
      triggers: [noise, {hit: {damage: 0}}]
      transitions: {on: hit, do: alarms += hit.damage}
      timers:
        wary: {start: noise, lasts: 5 ticks}
      states:
        Calm:
          transitions: {to: Chase, when: wary and distance < reach, do: alarms += 1}
        Chase:
          transitions:
            - {to: Calm, when: distance > 0.9 and chance(0.5)}
            - {to: Calm, after: 9 ticks}
      """;

  private final Session session = new Session();
  private final Random random = new Random(1);
  private Definition<Random> guard;

  @BeforeEach
  void load(@TempDir Path folder) throws IOException {
    Registry<Random> game =
        Registry.<Random>builder().number("distance", Random::nextDouble).build();
    guard = Definition.load(Files.writeString(folder.resolve("guard.yaml"), GUARD), game);
  }

  private StateMachine<Random> spawn(String name) {
    StateMachine<Random> machine = guard.start(random);
    session.attach(name, machine);
    return machine;
  }

  private void tick(StateMachine<Random> machine) {
    if (random.nextInt(10) == 0) {
      machine.send("noise");
    } else if (random.nextInt(3) == 0) {
      machine
          .prepare("hit")
          .with("damage", random.nextInt(9))
          .after(random.nextInt(4) / 60.0)
          .send();
    }
    machine.tick();
  }

  @Test
  void aCrowdStaysWithinTheBudgetAndKeepsEachOnesLatestTicks() throws Declined {
    long budget = 6_000_000;
    session.budget(budget);
    List<StateMachine<Random>> crowd = new ArrayList<>();
    for (int tick = 0; tick < 2000; tick++) {
      if (crowd.size() < 200) {
        crowd.add(spawn("enemy-" + crowd.size()));
      }
      crowd.forEach(this::tick);
      assertTrue(session.bytes() <= budget, "at tick " + tick);
    }
    assertTrue(session.bytes() > budget * 0.8, "only " + session.bytes());
    for (WatchedMachine each : session.machines()) {
      KeptTicks history = each.history();
      assertTrue(history.first() > 0 && history.last() - history.first() > 200);
    }
    KeptTicks history = session.find("enemy-137").history();
    assertNotNull(session.replayer().explain(history, history.first()).record().evaluation());
  }

  @Test
  void onlyTheLatestMachinesToGoAreKeptAndAnyThatAPageShows() {
    for (int i = 0; i < 200; i++) {
      StateMachine<Random> machine = spawn("enemy-" + i);
      if (i == 7) {
        session.find("enemy-7").viewed(true);
      }
      session.detach(Instance.of(machine));
    }
    assertNull(session.find("enemy-8"));
    assertTrue(session.find("enemy-7").isGone());
    assertTrue(session.find("enemy-199").isGone());
  }

  @Test
  void aTickThatIsPlayedAgainIsExplainedAsItWasInTheGame() throws Declined {
    StateMachine<Random> machine = spawn("guard");
    Tracer live = new Tracer(Probe.Depth.EVALUATION);
    Instance.of(machine).attach(live);
    Map<Long, TickRecord> seen = new HashMap<>();
    Snapshot snapshot = guard.newSnapshot();
    for (int i = 0; i < 900; i++) {
      if (i % 300 == 200) {
        machine.saveTo(snapshot);
      } else if (i % 300 == 230) {
        machine.restore(snapshot);
      } else if (i % 70 == 0) {
        machine.setParam("reach", random.nextDouble());
      }
      tick(machine);
      seen.put(machine.tickCount(), live.last());
    }
    KeptTicks history = session.find("guard").history();
    assertEquals(810, history.last());
    for (long tick = 1; tick <= history.last(); tick++) {
      TickRecord again = session.replayer().explain(history, tick).record();
      assertEquals(seen.get(tick).evaluation().lines(), again.evaluation().lines(), "tick " + tick);
      assertEquals(seen.get(tick).vars(), again.vars(), "tick " + tick);
    }
  }
}
