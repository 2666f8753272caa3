package dev.stancefsm.internal.tools.replay;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.run.save.Saved;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a recording holds, in order. */
public sealed interface Entry {
  /** The definition from here on, with the types that the game gave its names. */
  record Defined(Model machine) implements Entry {}

  /** The machine's state where recording began, or after a restore, load, reset, seed or reload. */
  record Jump(Saved state) implements Entry {}

  /**
   * One tick, or the start.
   *
   * @param before what the game sent and wrote since the last tick
   * @param during what the game sent or wrote in a callback comes just before that callback
   * @param checksum the low 16 bits of the machine's, after a tick that ran to its end
   * @param thrown the message of the exception that cut the tick short, or null
   */
  record Tick(
      List<Happening> before,
      boolean starting,
      List<Happening> during,
      int checksum,
      @Nullable String thrown)
      implements Entry {

    /** Returns the game's actions, in order. */
    public List<Queries.ConstantCall> actions() {
      List<Queries.ConstantCall> actions = new ArrayList<>();
      for (Happening happening : during) {
        if (happening instanceof Happening.Call call
            && call.name().kind() == Signature.Kind.ACTION) {
          actions.add(new Queries.ConstantCall(call.name(), call.arguments()));
        }
      }
      return actions;
    }
  }
}
