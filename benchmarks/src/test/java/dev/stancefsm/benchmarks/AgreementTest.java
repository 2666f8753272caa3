package dev.stancefsm.benchmarks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Backend;
import dev.stancefsm.Definition;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AgreementTest {
  @ParameterizedTest
  @EnumSource
  void allContendersEndOnOneChecksumAfterVisitingEveryState(Machine machine) {
    Agreement.Play play = Agreement.check(machine);
    assertEquals(
        machine == Machine.FIGHTER ? 16 : machine == Machine.SENTRY ? 5 : 7,
        play.states().stream().map(state -> state.split(" ", 2)[0]).distinct().count());
    assertTrue(play.changes() > 0.03 && play.changes() < 0.07, play::toString);
  }

  @Test
  void aTimerThatIsOneTickLongerChangesTheChecksum() {
    Definition<Acrobat> edited =
        Machine.load(Acrobat.registry(), Backend.AUTO, Machine.text("movement.yaml"))
            .withParams(Map.of("coyote_threshold", "7 ticks"));
    assertNotEquals(
        Agreement.play(SwitchMovement::new).checksum(),
        Agreement.play(() -> new StanceMovement(edited, edited.trigger("jump"))).checksum());
  }
}
