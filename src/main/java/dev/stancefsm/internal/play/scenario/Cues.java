package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Makes changes in the middle of a tick, each when its {@link Cue} comes, as a game's callbacks and
 * listeners would. As a probe it hears of states; the game that stands in tells it of calls.
 */
public final class Cues implements Probe {
  private final Consumer<Input> maker;
  private final Runnable beyondTheLast;
  private Cue.Counter counter = new Cue.Counter();
  private Map<Cue, List<Input>> awaited = Map.of();

  /** Takes what makes a change, and what to run at each moment once no cue is awaited. */
  public Cues(Consumer<Input> maker, Runnable beyondTheLast) {
    this.maker = maker;
    this.beyondTheLast = beyondTheLast;
  }

  /** Counts moments afresh, and waits for these cues only. */
  public void await(Map<Cue, List<Input>> changes) {
    counter = new Cue.Counter();
    awaited = new LinkedHashMap<>(changes);
  }

  /** Returns the changes whose cues have not come. */
  public List<Input> missed() {
    List<Input> missed = new ArrayList<>();
    awaited.values().forEach(missed::addAll);
    return missed;
  }

  /** Notes a call into the game. */
  public void reach(Signature name) {
    reach(Cue.Kind.of(name), name.name());
  }

  private void reach(Cue.Kind kind, String subject) {
    if (awaited.isEmpty()) {
      beyondTheLast.run();
      return;
    }
    List<Input> due = awaited.remove(counter.next(kind, subject));
    if (due != null) {
      due.forEach(maker);
    }
  }

  @Override
  public void entered(Instance machine, StateDef state) {
    reach(Cue.Kind.ENTER, state.path());
  }

  @Override
  public void exited(Instance machine, StateDef state) {
    reach(Cue.Kind.EXIT, state.path());
  }

  @Override
  public void taking(Instance machine, TransitionDef transition, StateDef from, StateDef to) {
    reach(Cue.Kind.TO, to.path());
  }
}
