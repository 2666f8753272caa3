package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.Texts;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SensorsTest {
  private static final String MACHINE =
      """
      triggers: [look]
      frame: draw(height)
      transitions:
        - {when: look and grounded, do: act}
        - {when: look and grounded and height > 0, do: act}
      """;

  private final List<String> log = new ArrayList<>();
  private final Definition<String> definition =
      Texts.load(
          MACHINE,
          Registry.<String>builder()
              .sensor("probe", name -> log.add("probe"), name -> log.add("draw probe of " + name))
              .sensor("ray", name -> log.add("ray"))
              .sensor("unused", name -> log.add("unused"), name -> log.add("draw unused"))
              .predicate("grounded", name -> true)
              .needs("probe")
              .number("height", name -> 1)
              .needs("probe", "ray")
              .action("act", name -> log.add("act"))
              .action("draw", List.of(Type.NUMBER), (name, args) -> log.add("frame"))
              .build());
  private final StateMachine<String> machine = definition.start("hero");

  @Test
  void eachRunsOnceATickJustBeforeTheFirstReadThatNeedsIt() {
    Player.press(machine, "look", "look");
    assertEquals(List.of("probe", "act", "ray", "act", "probe", "act", "ray", "act"), log);
  }

  @Test
  void noneRunsInATickThatNeedsNoneNorInAFrame() {
    machine.tick();
    machine.frame(0.01);
    assertEquals(List.of("frame"), log);
  }

  @Test
  void aRestoreForgetsWhichHaveRun() {
    Snapshot snapshot = definition.newSnapshot();
    machine.saveTo(snapshot);
    Player.press(machine, "look");
    machine.restore(snapshot);
    log.clear();
    Player.press(machine, "look");
    assertEquals(List.of("probe", "act", "ray", "act"), log);
  }

  @Test
  void soDoesARestoreToBeforeTheStart() {
    Definition<String> eager =
        Texts.load(
            "vars: {seen: false}\nenter: seen = grounded\ntick: seen = grounded",
            Registry.<String>builder()
                .sensor("probe", name -> log.add("probe"))
                .predicate("grounded", name -> true)
                .needs("probe")
                .build());
    StateMachine<String> late = eager.create("hero");
    Snapshot unstarted = eager.newSnapshot();
    late.saveTo(unstarted);
    late.tick();
    late.restore(unstarted);
    log.clear();
    late.start();
    assertEquals(List.of("probe"), log);
  }

  @Test
  void drawingCallsTheHooksOfTheSensorsInUse() {
    machine.drawSensors();
    assertEquals(List.of("draw probe of hero"), log);
  }
}
