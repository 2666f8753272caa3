package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.value.Ticks;
import java.util.HashMap;
import java.util.Map;

/** Works out how long timers last. */
public final class TimerLengths {
  private TimerLengths() {}

  /** Returns ticks by name, for the timers that last as long each time they start. */
  public static Map<String, Long> of(Model machine) {
    Unknowns unknowns = new Unknowns(machine, Unknowns.Params.FIXED);
    StateDef root = machine.root();
    Map<String, Long> lengths = new HashMap<>();
    for (TimerDef timer : machine.timers()) {
      Reading reading = new Reading(unknowns, Moment.still(unknowns), root, root, Reading.NONE);
      Term seconds = new Terms(reading).of(timer.lasts());
      if (seconds.constant() != null) {
        lengths.put(timer.name(), Ticks.length(seconds.number(), machine.tickRate(), 1));
      }
    }
    return lengths;
  }
}
