package dev.stancefsm.internal.tools.replay;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Answers;
import dev.stancefsm.internal.run.Directory;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import dev.stancefsm.internal.tools.scenario.Cue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands in for the game in one recorded tick after another, for the same machine or an edit. */
final class RecordedGame implements Answers {
  private static final Entry.Tick NOTHING = new Entry.Tick(List.of(), false, List.of(), 0, null);

  /** Ends a tick that the recording cannot take any further. */
  private static final class Stop extends RuntimeException {
    Stop(String message) {
      super(message, null, false, false);
    }
  }

  private final Instance machine;
  private final Cue.Counter cues = new Cue.Counter();

  /** What the game has still to send and write in this tick, by the callback that did it. */
  private final Map<Cue, List<Happening>> cued = new LinkedHashMap<>();

  private final List<Queries.ConstantCall> actions = new ArrayList<>();
  private final List<String> transitions = new ArrayList<>();
  private Entry.Tick tick = NOTHING;
  private AnswerSheet answers = new AnswerSheet(List.of());
  private List<Queries.ConstantCall> recordedActions = List.of();
  private long sensorsRun;
  private boolean strayed;
  private @Nullable Position stoppedAt;
  private Queries.@Nullable ConstantCall unanswered;

  RecordedGame(Executable executable) {
    machine = new Instance(executable, this);
    machine.attach(new Listeners());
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
    prepare(next, recorded);
    apply(next.before());
    String error = run(next.starting() ? machine::start : machine::tick);
    if (!machine.isBroken()) {
      cued.values().forEach(this::applySends);
    }
    boolean tooFew = actions.size() < recordedActions.size() && !machine.isBroken();
    boolean asRecorded =
        next.thrown() != null && !strayed && actions.size() == recordedActions.size();
    if (asRecorded) {
      unanswered = null;
    }
    return outcome(strayed || tooFew, asRecorded ? null : error);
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
    }
  }

  private void prepare(Entry.Tick next, Model recorded) {
    tick = next;
    answers = new AnswerSheet(next.during());
    recordedActions = next.actions();
    sensorsRun = 0;
    strayed = false;
    stoppedAt = null;
    unanswered = null;
    actions.clear();
    transitions.clear();
    cued.clear();
    cues.clear();
    List<Happening> inputs = new ArrayList<>();
    for (Happening happening : next.during()) {
      if (happening instanceof Happening.Call call) {
        cued.put(cues.next(kindOf(call.name()), call.name().name()), List.copyOf(inputs));
        inputs.clear();
      } else if (happening instanceof Happening.Told told) {
        cued.put(cues.next(told.kind(), pathOf(told.state(), recorded)), List.copyOf(inputs));
        inputs.clear();
      } else {
        inputs.add(happening);
      }
    }
    cues.clear();
  }

  private String pathOf(StateDef state, Model recorded) {
    StateDef own = successor(state, recorded);
    return (own == null ? state : own).path();
  }

  /** Returns what a state of the recorded definition is in this machine, or null if it is gone. */
  @Nullable StateDef successor(StateDef state, Model recorded) {
    if (recorded.root() == machine.model().root()) {
      return state;
    }
    return state.isRoot()
        ? machine.model().root()
        : machine.executable().directory().successor(OldState.of(recorded, state));
  }

  private static Cue.Kind kindOf(Signature name) {
    return switch (name.kind()) {
      case ACTION -> Cue.Kind.ACTION;
      case SENSOR -> Cue.Kind.SENSOR;
      default -> Cue.Kind.ASK;
    };
  }

  /** Does what the game did in a callback, or throws where it threw. */
  private void reach(Cue.Kind kind, String subject) {
    List<Happening> inputs = cued.remove(cues.next(kind, subject));
    if (inputs != null) {
      apply(inputs);
    } else if (tick.thrown() != null && cued.isEmpty()) {
      throw new Stop(tick.thrown());
    }
  }

  private void apply(List<Happening> inputs) {
    applySends(inputs);
    for (Happening input : inputs) {
      if (input instanceof Happening.Assign assign) {
        int index = machine.executable().directory().find(Directory.Kind.VAR, assign.variable());
        if (index >= 0 && machine.varValue(index).type() == assign.value().type()) {
          machine.assign(index, assign.value().bits());
        }
      }
    }
  }

  private void applySends(List<Happening> inputs) {
    for (Happening input : inputs) {
      if (input instanceof Happening.Send send) {
        int index = machine.executable().directory().find(Directory.Kind.TRIGGER, send.trigger());
        if (index >= 0) {
          machine.send(index);
        }
      }
    }
  }

  @Override
  public Value answer(Signature name, List<Value> arguments) {
    reach(Cue.Kind.ASK, name.name());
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
      reach(Cue.Kind.SENSOR, name.name());
      return;
    }
    int place = actions.size();
    if (tick.thrown() != null && !strayed && place == recordedActions.size()) {
      throw new Stop(tick.thrown());
    }
    strayed |=
        place >= recordedActions.size() || !recordedActions.get(place).matches(name, arguments);
    actions.add(new Queries.ConstantCall(name, arguments));
    if (!strayed) {
      reach(Cue.Kind.ACTION, name.name());
    }
  }

  /** Stands in for the game's listeners. */
  private final class Listeners implements Probe {
    @Override
    public void entered(Instance instance, StateDef state) {
      reach(Cue.Kind.ENTER, state.path());
    }

    @Override
    public void exited(Instance instance, StateDef state) {
      reach(Cue.Kind.EXIT, state.path());
    }

    @Override
    public void taking(Instance instance, TransitionDef transition, StateDef from, StateDef to) {
      StateIndex index = instance.model().index();
      transitions.add(index.shortName(from) + " -> " + index.shortName(to));
      reach(Cue.Kind.TO, to.path());
    }
  }
}
