package dev.stancefsm.internal.play.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.scenario.StandInGame;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.tools.check.Checked;
import java.util.List;
import org.junit.jupiter.api.Test;

class TracerTest {
  private static final String MACHINE =
      """
      vars: {v: 0}
      triggers: [go]
      states:
        A:
          exit: leave
          transitions: {to: B, when: go and not blocked}
        B: {enter: arrive(v)}
      """;

  private final Tracer tracer = new Tracer(Probe.Depth.CALLS);
  private final Instance machine =
      new Instance(Executable.withoutGame(Checked.machine(MACHINE)), new StandInGame());

  @Test
  void eventsAreKeptInTheOrderInWhichTheyHappened() {
    machine.start();
    machine.attach(tracer);
    machine.send(0);
    machine.tick();
    TickRecord tick = tracer.last();
    assertEquals(List.of("go"), tick.triggers());
    assertEquals(
        List.of("blocked", "Took", "leave", "Exited", "Entered", "arrive(0)"),
        tick.during().stream()
            .map(
                event ->
                    event instanceof TickEvent.Called call
                        ? Timeline.brief(call)
                        : event.getClass().getSimpleName())
            .toList());
    assertEquals(List.of("B"), tick.leaves());
    assertNull(tick.evaluation());
  }

  @Test
  void aLongPauseKeepsOneEventForEachVarAndTrigger() {
    machine.start();
    machine.attach(tracer);
    for (int frame = 1; frame <= 100; frame++) {
      machine.assign(0, Value.of(frame).bits());
      machine.send(0);
    }
    machine.tick();
    assertEquals(
        List.of(new TickEvent.Assigned("v", Value.of(100)), new TickEvent.Sent("go")),
        tracer.last().before());
  }
}
