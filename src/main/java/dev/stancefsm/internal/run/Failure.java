package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;
import java.util.Objects;

/** Game code threw while a machine was running. The cause is what it threw. */
public final class Failure extends RuntimeException {
  private final Position position;
  private final String state;
  private final long tick;

  private Failure(Position position, String state, long tick, String what, Throwable cause) {
    super(
        Words.plain(
            position
                + ": "
                + what
                + " failed in state "
                + Words.quote(state)
                + " at tick "
                + tick
                + ": "
                + cause),
        cause,
        false,
        false);
    this.position = position;
    this.state = state;
    this.tick = tick;
  }

  public Position position() {
    return position;
  }

  public String state() {
    return state;
  }

  public long tick() {
    return tick;
  }

  /** Says where a machine was when game code threw. Running out of memory is nobody's failure. */
  static Failure of(Fault fault, MachineCore machine) {
    Throwable cause = Objects.requireNonNull(fault.getCause());
    if (cause instanceof OutOfMemoryError error) {
      throw error;
    }
    Model model = machine.wiring.model();
    Site site = fault.site();
    StateDef state =
        site.state() < 0
            ? ActiveStates.innermost(machine, model.root())
            : model.states().get(site.state());
    Signature name = site.callback() < 0 ? null : model.gameNames().get(site.callback());
    String what =
        name == null
            ? (site.callback() == Site.SEND ? "a send" : "a listener")
            : name.kind().id() + " " + Words.quote(name.name());
    return new Failure(site.position(), state.label(), machine.slots[Layout.TICK], what, cause);
  }
}
