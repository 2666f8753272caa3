package dev.stancefsm.internal.tools.debugger;

import static dev.stancefsm.internal.tools.debugger.PauseControl.GRACE_NANOSECONDS;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class PauseControlTest {
  private final PauseControl pause = new PauseControl();

  @Test
  void aPauseOutlastsAReloadAndAllButTheLastPage() {
    pause.connected(true, 0);
    pause.pause();
    pause.connected(false, 0);
    pause.playIfAbandoned(GRACE_NANOSECONDS);
    pause.connected(true, GRACE_NANOSECONDS);
    pause.connected(true, GRACE_NANOSECONDS);
    pause.connected(false, GRACE_NANOSECONDS);
    pause.playIfAbandoned(9 * GRACE_NANOSECONDS);
    assertFalse(pause.take());
  }

  @Test
  void withTheLastPageGoneBreakpointsRestUntilAnotherComes() {
    pause.connected(true, 0);
    pause.pause();
    pause.connected(false, 0);
    pause.playIfAbandoned(GRACE_NANOSECONDS + 1);
    assertTrue(pause.take());
    pause.hit("bat", "Chase");
    assertTrue(pause.take());
    pause.connected(true, 2 * GRACE_NANOSECONDS);
    pause.hit("bat", "Chase");
    assertFalse(pause.take());
  }
}
