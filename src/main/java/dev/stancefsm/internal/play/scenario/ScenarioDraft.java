package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.SendQueue;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.save.SaveWriter;
import dev.stancefsm.internal.run.save.Saved;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one scenario from the records of an unbroken run of ticks. */
final class ScenarioDraft implements TickEvent.Visitor {
  private static final String INDENT = "      ";

  private final Model machine;
  private final Executable executable;
  private final CallSpelling spelling;
  private final AnswerPlanner answers;
  private final StringBuilder opening = new StringBuilder();
  private final StringBuilder steps = new StringBuilder();

  /** What the game did in a callback. The callback's own event comes after those. */
  private List<Input> inCallback = new ArrayList<>();

  /** A trigger that is one bit waits for the next tick, so it is written in that step. */
  private final Set<String> sent = new LinkedHashSet<>();

  private final long firstTick;
  private long lastTick;
  private Cue.Counter cues = new Cue.Counter();
  private StepDraft next;
  private @Nullable StepDraft last;
  private boolean inTick;

  /** The stop or the exception that came after the last whole tick, as text. */
  private String ending = "";

  /** Begins with the state of a machine that is about to start or tick. */
  ScenarioDraft(Instance instance) {
    machine = instance.model();
    executable = instance.executable();
    spelling = new CallSpelling(machine);
    answers = new AnswerPlanner(spelling);
    next = new StepDraft(spelling);
    firstTick = instance.isStarted() ? instance.tickCount() + 1 : 0;

    Saved state = Saved.of(instance);
    if (state.started()) {
      // Each of the save's top-level keys is folded onto one line.
      String save = SaveWriter.write(state).replaceAll("\n {4,}|\n {2}(?=[}\\]])", " ");
      opening.append("    load: |\n");
      for (String line : save.split("\n", -1)) {
        opening.append(INDENT).append(YamlWriter.visible(line)).append('\n');
      }
      return;
    }
    if (state.random() != 0) {
      opening.append("    seed: ").append(state.random()).append('\n');
    }
    next.before.addAll(ParamChange.ownOf(instance));
    Instance untouched = Tracer.newLike(instance);
    for (VarDef variable : machine.vars()) {
      Value value = instance.varValue(variable.index());
      if (!value.equals(untouched.varValue(variable.index()))) {
        assigned(new TickEvent.Assigned(variable.name(), value));
      }
    }
    state.entries(Cell.Kind.TRIGGER).forEach(waiting -> sent.add(waiting.name()));
    next.before.addAll(TickEvent.Sent.waitingIn(instance, SendQueue.MAX));
  }

  Model machine() {
    return machine;
  }

  /** Adds a tick. None may follow one that failed. */
  void add(TickRecord tick) {
    // What came before the first tick is already part of the opening state.
    if (last != null) {
      next.before.addAll(tick.params());
      tick.before().forEach(event -> event.accept(this));
    }
    cues = new Cue.Counter();
    answers.beginTick();
    next.ticks = last == null && firstTick == 0 ? 0 : 1;
    sent.forEach(trigger -> next.before.add(new TickEvent.Sent(trigger)));
    sent.clear();
    inTick = true;
    tick.during().forEach(event -> event.accept(this));
    inTick = false;
    if (tick.failure() == null) {
      finish(tick);
    } else {
      fail(tick.failure());
    }
  }

  /** Ends with a stop, and what its exits did. */
  void stop(TickRecord exits) {
    next.stop = true;
    add(exits);
  }

  /** Ends with a stop whose exits were not seen, if it came right after the last tick. */
  void stopUnseen(long tick) {
    if (last != null && !last.stop && tick == lastTick && ending.isEmpty()) {
      ending = INDENT + "- {stop: true}\n";
    }
  }

  @Override
  public void sent(TickEvent.Sent event) {
    int trigger = executable.nameIndex().find(Cell.Kind.TRIGGER, event.trigger());
    if (event.ticks() == 1 && !executable.layout().isDelivered(trigger)) {
      sent.add(event.trigger());
    } else {
      inputs().add(event);
    }
  }

  @Override
  public void cancelled(TickEvent.Cancelled event) {
    sent.remove(event.trigger());
    inputs().add(event);
  }

  private List<Input> inputs() {
    return inTick ? inCallback : next.before;
  }

  @Override
  public void assigned(TickEvent.Assigned event) {
    inputs().add(event);
  }

  /** This follows from the game's inputs, as does a var's change. */
  @Override
  public void delivered(TickEvent.Delivered event) {}

  @Override
  public void changed(TickEvent.Changed event) {}

  /** Answers are planned from the calls that return them. */
  @Override
  public void answerSet(TickEvent.AnswerSet event) {}

  @Override
  public void called(TickEvent.Called event) {
    String name = event.name().name();
    if (event.isAction()) {
      moment(Cue.Kind.ACTION, name);
      answers.acted(next);
      String call = spelling.call(event.name(), event.arguments());
      next.knowsActions &= call != null;
      next.actions.add(call == null ? name : call);
    } else if (event.isQuestion()) {
      moment(Cue.Kind.ASK, name);
      answers.answered(next, event);
    }
  }

  @Override
  public void entered(TickEvent.Entered event) {
    passed(Cue.Kind.ENTER, event.state());
  }

  @Override
  public void exited(TickEvent.Exited event) {
    passed(Cue.Kind.EXIT, event.state());
  }

  @Override
  public void took(TickEvent.Took event) {
    passed(Cue.Kind.TO, event.to());
  }

  private void passed(Cue.Kind kind, StateDef state) {
    if (!state.isRoot()) {
      next.moved = true;
      moment(kind, machine.index().shortName(state));
    }
  }

  private void moment(Cue.Kind kind, String subject) {
    next.moments.add(new StepDraft.Moment(cues.next(kind, subject), inCallback));
    inCallback = new ArrayList<>();
  }

  /** Only the last step of all checks the vars. */
  private void finish(TickRecord tick) {
    lastTick = tick.tick();
    next.states = machine.root().isLeaf() ? List.of() : tick.leaves();
    if (last != null) {
      last.that.clear();
    }
    if (last != null && last.isRepeatedBy(next)) {
      last.ticks++;
    } else {
      steps.append(last == null ? "" : last.text(INDENT, true));
      last = next;
    }
    next = new StepDraft(spelling);
    for (VarDef variable : machine.vars()) {
      // No expression can name the var of a state such as "Wall Run".
      if (Names.isReference(variable.name())) {
        last.that.add(fact(variable.name(), tick.vars().get(variable.index())));
      }
    }
  }

  private static String fact(String variable, Value value) {
    if (value.type() == ValueType.BOOLEAN) {
      return value.isTrue() ? variable : "not " + variable;
    }
    return variable
        + (Double.isNaN(value.number()) ? " != " + variable : " == " + value.expression());
  }

  /** With no game nothing throws, so the tick's inputs are kept only as a comment. */
  private void fail(Failure failure) {
    String why = String.valueOf(Objects.requireNonNull(failure.getCause()).getMessage());
    String heading =
        "# Tick " + failure.tick() + " ended in an exception: " + YamlWriter.visible(why);
    ending = INDENT + heading + "\n" + next.text(INDENT + "# ", false);
  }

  boolean isEmpty() {
    return last == null;
  }

  int length() {
    return opening.length() + steps.length();
  }

  /** Returns the scenario as an item of {@code scenarios}. */
  String text(String suffix, boolean inPlace) {
    String name = YamlWriter.scalar("ticks " + firstTick + " to " + lastTick + suffix);
    String lastStep = Objects.requireNonNull(last).text(INDENT, true);
    return "  - name: "
        + name
        + "\n"
        + ScenarioWriter.given(machine, inPlace)
        + opening
        + "    steps:\n"
        + steps
        + lastStep
        + ending;
  }
}
