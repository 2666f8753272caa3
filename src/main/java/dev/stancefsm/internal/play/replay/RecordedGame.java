package dev.stancefsm.internal.play.replay;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.scenario.Cues;
import dev.stancefsm.internal.play.scenario.TickInputs;
import dev.stancefsm.internal.run.Answers;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.recording.Entry;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands in for the game in one recorded tick after another, for the same machine or an edit. */
final class RecordedGame implements Answers {
  private static final Entry.Tick NOTHING =
      new Entry.Tick(List.of(), List.of(), Entry.Run.TICK, List.of(), 0, null);

  /** Ends a tick that the recording cannot take any further. */
  private static final class Stop extends RuntimeException {
    Stop(String message) {
      super(message, null, false, false);
    }
  }

  private final Instance machine;

  /** What the game has still to send and write in this tick, by the callback that did it. */
  private final Cues cues = new Cues(this::give, this::throwIfRecorded);

  private final List<Queries.ConstantCall> actions = new ArrayList<>();
  private final List<String> transitions = new ArrayList<>();
  private Entry.Tick tick = NOTHING;
  private AnswerSheet answers = new AnswerSheet(List.of());
  private List<TickEvent.Called> recordedActions = List.of();
  private long sensorsRun;
  private boolean strayed;
  private @Nullable Position stoppedAt;
  private Queries.@Nullable ConstantCall unanswered;

  RecordedGame(Executable executable) {
    machine = new Instance(executable, this);
    machine.attach(
        new Probe() {
          @Override
          public void taking(
              Instance instance, TransitionDef transition, StateDef from, StateDef to) {
            StateIndex index = instance.model().index();
            transitions.add(index.shortName(from) + " -> " + index.shortName(to));
          }
        });
    machine.attach(cues);
  }

  Instance machine() {
    return machine;
  }

  /** Puts the machine into a state. What an edit makes it do on the way belongs to no tick. */
  Outcome jump(Saved state, Executable executable) {
    prepare(NOTHING, executable.model());
    String error = run(() -> Mapping.apply(state, executable, machine));
    return outcome(false, error);
  }

  /** Plays a tick that a definition, perhaps not this machine's, recorded. */
  Outcome play(Entry.Tick next, Model recorded) {
    TickInputs inputs = prepare(next, recorded);
    next.params().forEach(this::give);
    String error = run(() -> inputs.before().forEach(this::give));
    error =
        error != null
            ? error
            : run(
                switch (next.run()) {
                  case START -> machine::start;
                  case TICK -> machine::tick;
                  case STOP -> machine::stop;
                });
    if (!machine.isBroken()) {
      // An edit may never reach the callback that sent a trigger; the next tick still gets it.
      List<Input> missed = cues.missed();
      missed.removeIf(input -> input instanceof TickEvent.Assigned);
      error = error != null ? error : run(() -> missed.forEach(this::give));
    }
    boolean tooFew = actions.size() < recordedActions.size() && !machine.isBroken();
    boolean asRecorded =
        next.thrown() != null && !strayed && actions.size() == recordedActions.size();
    if (asRecorded) {
      unanswered = null;
    }
    return outcome(strayed || tooFew, asRecorded ? null : error);
  }

  private void give(Input input) {
    input.giveTo(machine);
  }

  private Outcome outcome(boolean astray, @Nullable String error) {
    return new Outcome(
        List.copyOf(transitions), List.copyOf(actions), astray, unanswered, error, stoppedAt);
  }

  private @Nullable String run(Runnable part) {
    try {
      part.run();
      return null;
    } catch (Failure failure) {
      stoppedAt = failure.position();
      return failure.getCause() instanceof Stop ? null : failure.getMessage();
    } catch (IllegalStateException queueIsFull) {
      return queueIsFull.getMessage();
    }
  }

  private TickInputs prepare(Entry.Tick next, Model recorded) {
    tick = next;
    answers = new AnswerSheet(next.during());
    recordedActions = next.actions();
    sensorsRun = 0;
    strayed = false;
    stoppedAt = null;
    unanswered = null;
    actions.clear();
    transitions.clear();
    TickInputs inputs =
        TickInputs.of(
            next.before(),
            next.during(),
            state -> {
              StateDef own = successor(state, recorded);
              return (own == null ? state : own).path();
            });
    cues.await(inputs.during());
    return inputs;
  }

  /** Returns what a state of the recorded definition is in this machine, or null if it is gone. */
  @Nullable StateDef successor(StateDef state, Model recorded) {
    if (recorded.root() == machine.model().root()) {
      return state;
    }
    return state.isRoot()
        ? machine.model().root()
        : machine.executable().nameIndex().successor(OldState.of(recorded, state));
  }

  /** Once all that was recorded of a tick has passed, the next callback is the one that threw. */
  private void throwIfRecorded() {
    if (tick.thrown() != null) {
      throw new Stop(tick.thrown());
    }
  }

  @Override
  public Value answer(Signature name, List<Value> arguments) {
    cues.reach(name);
    Value answer = strayed ? null : answers.find(actions.size(), sensorsRun, name, arguments);
    if (answer == null) {
      unanswered = new Queries.ConstantCall(name, arguments);
      throw new Stop("its answer was never recorded");
    }
    return answer;
  }

  @Override
  public String pick(Signature name, List<Value> arguments, List<String> choices) {
    return answer(name, arguments).text();
  }

  @Override
  public void act(Signature name, List<Value> arguments) {
    if (name.kind() == Signature.Kind.SENSOR) {
      sensorsRun = AnswerSheet.with(sensorsRun, name);
      cues.reach(name);
      return;
    }
    int place = actions.size();
    if (!strayed && place == recordedActions.size()) {
      throwIfRecorded();
    }
    Queries.ConstantCall action = new Queries.ConstantCall(name, arguments);
    strayed |=
        place >= recordedActions.size()
            || !action.matches(
                recordedActions.get(place).name(), recordedActions.get(place).arguments());
    actions.add(action);
    if (!strayed) {
      cues.reach(name);
    }
  }
}
