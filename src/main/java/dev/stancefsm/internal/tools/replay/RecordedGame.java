package dev.stancefsm.internal.tools.replay;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Answers;
import dev.stancefsm.internal.run.Directory;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.recording.Entry;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import dev.stancefsm.internal.tools.scenario.Cue;
import dev.stancefsm.internal.tools.scenario.Cues;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** Something that the game did: a send or a cancel, or else the writing of a var. */
  private record Input(boolean isSend, Runnable give) {}

  private final Instance machine;

  /** What the game has still to send and write in this tick, by the callback that did it. */
  private final Cues<Input> cues = new Cues<>(input -> input.give().run(), this::throwIfRecorded);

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
    prepare(next, recorded);
    next.params().forEach(change -> change.applyTo(machine));
    String error = run(() -> give(new Inputs(next.before(), recorded).uncued));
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
      missed.removeIf(input -> !input.isSend());
      error = error != null ? error : run(() -> give(missed));
    }
    boolean tooFew = actions.size() < recordedActions.size() && !machine.isBroken();
    boolean asRecorded =
        next.thrown() != null && !strayed && actions.size() == recordedActions.size();
    if (asRecorded) {
      unanswered = null;
    }
    return outcome(strayed || tooFew, asRecorded ? null : error);
  }

  private static void give(List<Input> inputs) {
    inputs.forEach(input -> input.give().run());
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
    cues.await(new Inputs(next.during(), recorded).cued);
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

  /** Sorts the game's inputs by their callback, whose own event comes after theirs. */
  private final class Inputs implements TickEvent.Visitor {
    final Map<Cue, List<Input>> cued = new LinkedHashMap<>();
    final List<Input> uncued = new ArrayList<>();
    private final Cue.Counter counter = new Cue.Counter();
    private final Directory names = machine.executable().directory();
    private final Model recorded;

    Inputs(List<TickEvent> events, Model recorded) {
      this.recorded = recorded;
      events.forEach(event -> event.accept(this));
    }

    @Override
    public void sent(TickEvent.Sent event) {
      int index = names.find(Cell.Kind.TRIGGER, event.trigger());
      if (index >= 0) {
        uncued.add(new Input(true, () -> send(index, event)));
      }
    }

    /** A field that an edit has added, or made unfit for its value, has its default. */
    private void send(int trigger, TickEvent.Sent event) {
      List<VarDef> declared = machine.model().triggers().get(trigger).fields();
      long[] fields = machine.defaultFields(trigger);
      event
          .fields()
          .forEach(
              (name, value) -> {
                Cell cell = names.cell(Cell.Kind.FIELD, null, event.trigger() + "." + name);
                VarDef field = cell == null ? null : machine.model().fields().get(cell.index());
                if (field != null && declared.contains(field) && fits(field, value)) {
                  fields[declared.indexOf(field)] = field.bits(value);
                }
              });
      machine.send(trigger, event.ticks(), fields);
    }

    @Override
    public void cancelled(TickEvent.Cancelled event) {
      int index = names.find(Cell.Kind.TRIGGER, event.trigger());
      if (index >= 0) {
        uncued.add(new Input(true, () -> machine.cancel(index)));
      }
    }

    private static boolean fits(VarDef holder, Value value) {
      return holder.initial().type() == value.type()
          && (value.type() != ValueType.TEXT || holder.words().contains(value.text()));
    }

    @Override
    public void assigned(TickEvent.Assigned event) {
      int index = names.find(Cell.Kind.VAR, event.variable());
      VarDef variable = index < 0 ? null : machine.model().vars().get(index);
      Value value = event.value();
      if (variable != null && fits(variable, value)) {
        uncued.add(new Input(false, () -> machine.assign(index, variable.bits(value))));
      }
    }

    /** This follows from the game's inputs, as does a var's change. */
    @Override
    public void delivered(TickEvent.Delivered event) {}

    @Override
    public void changed(TickEvent.Changed event) {}

    /** A recording holds answers only in the calls that returned them. */
    @Override
    public void answerSet(TickEvent.AnswerSet event) {}

    @Override
    public void called(TickEvent.Called event) {
      cue(Cue.Kind.of(event.name()), event.name().name());
    }

    @Override
    public void entered(TickEvent.Entered event) {
      cue(Cue.Kind.ENTER, pathOf(event.state()));
    }

    @Override
    public void exited(TickEvent.Exited event) {
      cue(Cue.Kind.EXIT, pathOf(event.state()));
    }

    @Override
    public void took(TickEvent.Took event) {
      cue(Cue.Kind.TO, pathOf(event.to()));
    }

    private void cue(Cue.Kind kind, String subject) {
      cued.put(counter.next(kind, subject), List.copyOf(uncued));
      uncued.clear();
    }

    private String pathOf(StateDef state) {
      StateDef own = successor(state, recorded);
      return (own == null ? state : own).path();
    }
  }
}
