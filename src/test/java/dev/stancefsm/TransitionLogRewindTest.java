package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransitionLogRewindTest {
  @Test
  void forgettingTheFutureBringsBackNothingThatWasWrittenOver() {
    Registry<String> registry =
        Registry.<String>builder().action("animate", List.of(Type.TEXT), (c, args) -> {}).build();
    StateMachine<String> door =
        Definition.<String>load(Path.of("definitions/door.yaml"), registry).start("door");
    TransitionLog log = new TransitionLog(3);
    door.addListener(log);
    for (int tick = 1; tick <= 5; tick++) {
      door.send("interact");
      door.send("animation_complete");
      door.tick();
    }

    log.forgetAfter(4);
    assertEquals(List.of(3L, 4L), log.entries().stream().map(TransitionLog.Entry::tick).toList());
    log.forgetAfter(0);
    assertEquals(List.of(), log.entries());
  }
}
