package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Answers;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Stands in front of a scenario's game, and makes a step's changes when their moments come. */
final class CuedGame implements Answers, Probe {
  private final Answers game;
  private final Consumer<Scenario.Change> maker;
  private final Cue.Counter cues = new Cue.Counter();
  private final Map<Cue, List<Scenario.Change>> awaited = new HashMap<>();

  CuedGame(Answers game, Consumer<Scenario.Change> maker) {
    this.game = game;
    this.maker = maker;
  }

  /** Counts moments afresh, and waits for these changes only. */
  void await(List<Scenario.Change> changes) {
    cues.clear();
    awaited.clear();
    for (Scenario.Change change : changes) {
      awaited.computeIfAbsent(change.cue(), unused -> new ArrayList<>()).add(change);
    }
  }

  private void reach(Cue.Kind kind, String subject) {
    if (!awaited.isEmpty()) {
      awaited.getOrDefault(cues.next(kind, subject), List.of()).forEach(maker);
    }
  }

  @Override
  public Value answer(Signature name, List<Value> arguments) {
    reach(Cue.Kind.ASK, name.name());
    return game.answer(name, arguments);
  }

  @Override
  public String pick(Signature name, List<Value> arguments, List<String> choices) {
    reach(Cue.Kind.ASK, name.name());
    return game.pick(name, arguments, choices);
  }

  @Override
  public void act(Signature name, List<Value> arguments) {
    game.act(name, arguments);
    reach(Cue.Kind.ACTION, name.name());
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
