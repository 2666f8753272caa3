package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.save.Saved;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a recording holds, in order. */
public sealed interface Entry {
  /** Has no default method, so a new kind does not compile until every reader handles it. */
  interface Visitor {
    void defined(Defined entry);

    void jump(Jump entry);

    void tick(Tick entry);
  }

  void accept(Visitor visitor);

  /** The definition from here on, with the types that the game gave its names. */
  record Defined(Model machine) implements Entry {
    @Override
    public void accept(Visitor visitor) {
      visitor.defined(this);
    }
  }

  /**
   * The machine's state where recording began, or after a restore, load, reset, seed, stop or
   * reload.
   */
  record Jump(Saved state) implements Entry {
    @Override
    public void accept(Visitor visitor) {
      visitor.jump(this);
    }
  }

  /** What a machine was asked to run. */
  enum Run {
    START,
    TICK,
    STOP
  }

  /**
   * One tick, or the start, or the exits of a stop.
   *
   * @param params what the game did to the machine's own params since the last tick
   * @param before what the game sent, cancelled and wrote since the last tick
   * @param during what the game sent or wrote in a callback comes just before that callback
   * @param checksum the low 16 bits of the machine's, after a tick that ran to its end
   * @param thrown the message of the exception that cut the tick short, or null
   */
  record Tick(
      List<ParamChange> params,
      List<TickEvent> before,
      Run run,
      List<TickEvent> during,
      int checksum,
      @Nullable String thrown)
      implements Entry {

    @Override
    public void accept(Visitor visitor) {
      visitor.tick(this);
    }

    /** Returns the game's actions, in order. */
    public List<TickEvent.Called> actions() {
      List<TickEvent.Called> calls = TickEvent.only(TickEvent.Called.class, during);
      calls.removeIf(call -> !call.isAction());
      return calls;
    }
  }
}
