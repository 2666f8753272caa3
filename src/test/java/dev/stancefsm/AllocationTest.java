package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.stancefsm.testing.Texts;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Counts bytes rather than time, so the result does not depend on how busy the computer is. */
class AllocationTest {
  private static final String MACHINE =
      """
      params: {pace: 1, twice: pace * 2}
      vars: {x: pace - 1}
      triggers: [go, back, {hit: {damage: pace, kind: [blunt, fire]}}]
      transitions: {on: hit, do: x += hit.damage}
      timers: {t: {start: go, lasts: "random(0, 0.1)"}}
      values: {double: x * 2 + level}
      time_scale: 1 + level / 4
      frame: act(dt + state_time, name)
      layers:
        Main:
          history: deep
          states:
            A:
              tags: calm
              tick: ["act(x + level, 'a')", x += 1]
              transitions: [{to: [B, C], via: pick, when: go}]
            B:
              instant: true
              transitions: [{to: C, when: chance(0.5) and name != 'b'}, {to: A, after: level * dt}]
            C:
              tick_on_enter: true
              tick: act(1, 'c')
              transitions: [{to: previous, when: "back or near(state_time) and tagged('calm')"}]
        Other:
          states: {Only: }
      """;

  private enum Main {
    A,
    B,
    C
  }

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final Definition<long[]> definition =
      Texts.load(
          MACHINE,
          Registry.<long[]>builder()
              .sensor("probe", count -> count[0]++, count -> count[0]++)
              .number("level", count -> (double) (count[0] % 3))
              .needs("probe")
              .text("name", count -> "n")
              .predicate("near", List.of(Type.NUMBER), (count, args) -> args.number(0) > 0)
              .switcher("pick", count -> count[0] % 2 == 0 ? "B" : "C")
              .action(
                  "act",
                  List.of(Type.NUMBER, Type.TEXT),
                  (count, args) -> count[0] += args.asInt(0) + args.text(1).length())
              .build());
  private final StateMachine<long[]> machine = definition.start(new long[1]);
  private final Trigger go = definition.trigger("go");

  private void play() {
    machine.send(go);
    machine.tick();
    machine.tick();
    machine.send("back");
    machine.tick();
    machine.frame(0.016);
  }

  @Test
  void theMeasureSeesAnAllocation() {
    assertTrue(bytesOf(machine::activeStates) > 0);
  }

  @Test
  void tickFrameAndSendAllocateNothing() {
    assertEquals(0, bytesOf(this::play));
  }

  @Test
  void norWithAListener() {
    TransitionLog log = new TransitionLog(4);
    machine.addListener(log);
    assertEquals(0, bytesOf(this::play));
    assertEquals(4, log.entries().size());
  }

  @Test
  void norDoQuestionsEvenWithHandlesOfAnEarlierDefinition() {
    State state = definition.state("Main.C");
    Var x = definition.variable("x");
    Timer timer = definition.timer("t");
    EnumView<Main> view = definition.view("Main", Main.class);
    machine.migrate(definition.withParams(Map.of()));
    assertEquals(
        0,
        bytesOf(
            () -> {
              play();
              machine.set(
                  x, machine.getNumber(x) + machine.timeLeft(timer) + machine.timeIn(state));
              machine.set(
                  "x",
                  machine.isIn("Main.A")
                          || machine.isIn("B")
                          || machine.isTagged("calm")
                          || machine.isFinished()
                          || view.of(machine) == Main.C
                      ? 0
                      : 1);
              machine.drawSensors();
            }));
  }

  @Test
  void norDoSnapshotsAndChecksums() {
    Snapshot snapshot = definition.newSnapshot();
    ByteBuffer bytes = ByteBuffer.allocate(snapshot.byteSize());
    assertEquals(
        0,
        bytesOf(
            () -> {
              play();
              machine.saveTo(snapshot);
              snapshot.writeTo(bytes.clear());
              snapshot.readFrom(bytes.flip());
              machine.restore(snapshot);
              machine.checksum();
            }));
  }

  @Test
  void norDoOwnParamsAndPooling() {
    long[] context = machine.context();
    machine.addListener(new TransitionLog(1));
    Snapshot snapshot = definition.newSnapshot();
    assertEquals(
        0,
        bytesOf(
            () -> {
              machine.setParam("pace", machine.numberParam("twice"));
              play();
              machine.saveTo(snapshot);
              machine.resetParam("pace");
              machine.restore(snapshot);
              machine.reset();
              machine.stop();
              machine.reset(context, 7);
            }));
  }

  @Test
  void norDoSendsWithFieldsAndDelays() {
    Snapshot snapshot = definition.newSnapshot();
    assertEquals(
        0,
        bytesOf(
            () -> {
              machine.prepare("hit").with("damage", 3).with("kind", "fire").send();
              machine.prepare(go).after(0.1).send();
              machine.send("hit");
              machine.saveTo(snapshot);
              play();
              machine.restore(snapshot);
              machine.checksum();
              machine.cancel(go);
              machine.tick();
            }));
  }

  @Test
  void aMachineDoesNotGrowWithItsFirstSendOrQuestion() {
    List<StateMachine<long[]>> fresh = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      fresh.add(definition.start(new long[1]));
    }
    Snapshot snapshot = definition.newSnapshot();
    assertEquals(
        0,
        bytesOf(
            () -> {
              StateMachine<long[]> each = fresh.remove(fresh.size() - 1);
              each.prepare("hit").with("damage", 3).send();
              each.saveTo(snapshot);
              each.tick();
              each.restore(snapshot);
              each.frame((double) each.checksum() + each.getNumber("double") + each.timeIn("A"));
            }));
  }

  @Test
  void norDoTickingTogetherAndReadingNamedValues() {
    List<StateMachine<long[]>> both = List.of(definition.start(new long[1]), machine);
    assertEquals(
        0,
        bytesOf(
            () -> {
              play();
              StateMachine.tickTogether(both);
              machine.frame(
                  machine.getNumber("double") + machine.getNumber("hit.damage"),
                  machine.isPaused("A") ? 0 : 0.5);
            }));
  }

  /** Takes the least of several rounds, since loading classes and compiling allocate once. */
  private long bytesOf(Runnable code) {
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 200; i++) {
        code.run();
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return least;
  }
}
