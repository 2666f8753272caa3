package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** One playing of a scenario, a step at a time. */
public final class Play {
  /** Actions past those expected are shown up to this many. */
  private static final int MAX_EXTRA_ACTIONS = 20;

  private final Instance machine;
  private final StandInGame game = new Game();
  private final Cues cues = new Cues(this::give, () -> {});

  private final LastTick lastTick = new LastTick();
  private final Consumer<TickEvent> reporter;
  private final List<Queries.ConstantCall> actionsOfStep = new ArrayList<>();
  private final List<Queries.ConstantCall> actionsOfTick = new ArrayList<>();
  private final List<Mismatch> mismatches = new ArrayList<>();
  private @Nullable Saved load;
  private int mostActions;
  private int steps;
  private long ticksOfStep;

  /** Makes a machine that has not started. */
  public Play(Executable executable, long seed, Timeline timeline) {
    this.machine = new Instance(executable, game);

    this.reporter = timeline.reporter();
    machine.seed(seed);
    machine.attach(timeline);
    machine.attach(cues);
    machine.attach(lastTick);
  }

  /** Plays up to the first step that fails, and returns how that one did. */
  public static List<Mismatch> all(Scenario scenario, List<Probe> probes, Timeline timeline) {
    return all(scenario, probes, timeline, (step, ticks) -> {});
  }

  /** Does the same, and tells how many ticks each step took, also one that fails. */
  public static List<Mismatch> all(
      Scenario scenario,
      List<Probe> probes,
      Timeline timeline,
      ObjLongConsumer<Scenario.Step> lengths) {
    Play play = new Play(scenario.executable(), scenario.seed(), timeline);
    probes.forEach(play.machine::attach);
    play.load = scenario.load();
    for (Scenario.Step step : scenario.steps()) {
      List<Mismatch> mismatches = play.step(step);
      lengths.accept(step, play.ticksOfStep + (play.isBroken() ? 1 : 0));
      if (!mismatches.isEmpty()) {
        return mismatches;
      }
    }
    return List.of();
  }

  /** Plays the start, or else the next tick. Returns false if that fails. */
  public boolean next(TickInputs inputs) {
    Position nowhere = machine.model().root().position();
    return step(new Scenario.Step(
            inputs,
            false,
            machine.isStarted() ? 1 : 0,
            null,
            "",
            Scenario.Expected.NOTHING,
            nowhere))
        .isEmpty();
  }

  /** Reads a condition as {@code that} does. */
  public boolean holds(Expr condition) {
    return lastTick.valueOf(condition, machine).isTrue();
  }

  public Instance machine() {
    return machine;
  }

  boolean isBroken() {
    return machine.isBroken();
  }

  boolean isStopped() {
    return machine.phase() == StateCopy.Phase.STOPPED;
  }

  List<ParamChange> ownParams() {
    return ParamChange.ownOf(machine);
  }

  /** Gives the machine an input, without starting or ticking it. */
  void give(Input input) {
    input.giveTo(machine);
    if (input instanceof TickEvent.AnswerSet || input instanceof TickEvent.Assigned) {
      reporter.accept((TickEvent) input);
    }
  }

  /** Plays one step, and returns the checks of it that fail. */
  List<Mismatch> step(Scenario.Step step) {
    steps++;
    ticksOfStep = 0;
    actionsOfStep.clear();
    mismatches.clear();
    Scenario.Expected expected = step.expected();
    Scenario.Actions actions = expected.actions();
    mostActions = actions == null ? 0 : actions.calls().size() + MAX_EXTRA_ACTIONS;
    try {
      run(step);
    } catch (Failure failure) {
      String cause = Objects.requireNonNull(failure.getCause()).getMessage();
      String message = "step " + steps + " stopped in tick " + failure.tick() + ": " + cause;
      return List.of(new Mismatch(failure.position(), message, List.of(), List.of(), 0));
    } catch (IllegalStateException queueIsFull) {
      String message = "step " + steps + " stopped: " + queueIsFull.getMessage();
      return List.of(new Mismatch(step.position(), message, List.of(), List.of(), 0));
    } finally {
      cues.await(Map.of());
    }
    if (mismatches.isEmpty()) {
      expected.states().forEach(this::check);
      check(actions, actionsOfStep);
      expected.conditions().forEach(this::check);
    }
    return List.copyOf(mismatches);
  }

  /** Runs a step's ticks, up to the first that fails a check. */
  private void run(Scenario.Step step) {
    if (load != null) {
      // Loading into an edited machine may run enter actions, which need the answers.
      for (Input input : step.inputs().before()) {
        if (input instanceof TickEvent.AnswerSet setting) {
          game.set(setting);
        }
      }
      Mapping.apply(load, machine.executable(), machine);
      load = null;
    }
    step.inputs().before().forEach(this::give);
    cues.await(step.inputs().during());
    if (!machine.isStarted()) {
      machine.start();
    }
    if (step.stop()) {
      machine.stop();
    }
    Scenario.That until = step.until();
    boolean arrived = false;
    for (ticksOfStep = 0;
        ticksOfStep < step.ticks() && mismatches.isEmpty() && !arrived;
        ticksOfStep++) {
      actionsOfTick.clear();
      machine.tick();
      check(step.expected().eachTick(), actionsOfTick);
      arrived = until != null && holds(until.condition());
    }
    if (until != null && !arrived && mismatches.isEmpty()) {
      String message =
          "step "
              + steps
              + " waited "
              + Words.count(ticksOfStep, "tick")
              + ", and its 'until' never held";
      mismatches.add(
          new Mismatch(
              until.position(),
              message,
              List.of(ExprText.of(until.condition())),
              facts(until.condition()),
              0));
    }
  }

  /** Also keeps the machine's actions, and gives cued inputs at each call. */
  private final class Game extends StandInGame {
    @Override
    public Value answer(Signature name, List<Value> arguments) {
      cues.reach(name);
      return super.answer(name, arguments);
    }

    @Override
    public void act(Signature name, List<Value> arguments) {
      reporter.accept(new TickEvent.Called(name, arguments));
      lastTick.did(name);
      actionsOfTick.add(new Queries.ConstantCall(name, arguments));
      if (actionsOfStep.size() < mostActions) {
        actionsOfStep.add(new Queries.ConstantCall(name, arguments));
      }
      cues.reach(name);
    }
  }

  private void check(Scenario.InState wanted) {
    if (machine.isActive(wanted.state()) != wanted.active()) {
      String expected =
          (wanted.active() ? "in " : "not in ") + machine.model().index().shortName(wanted.state());
      String actual =
          isStopped() ? "stopped" : "in " + String.join(", ", Tracer.standing(machine).leaves());
      fail(wanted.position(), "state", List.of(expected), List.of(actual), 0);
    }
  }

  private void check(Scenario.@Nullable Actions expected, List<Queries.ConstantCall> ran) {
    if (expected == null) {
      return;
    }
    List<Queries.ConstantCall> wanted = expected.calls();
    int same = 0;
    while (same < Math.min(wanted.size(), ran.size())
        && wanted.get(same).matches(ran.get(same).function(), ran.get(same).arguments())) {
      same++;
    }
    if (same < wanted.size() || same < ran.size()) {
      fail(expected.position(), "list of actions", texts(wanted), texts(ran), same);
    }
  }

  private void check(Scenario.That wanted) {
    if (!holds(wanted.condition())) {
      fail(
          wanted.position(),
          "condition",
          List.of(ExprText.of(wanted.condition())),
          facts(wanted.condition()),
          0);
    }
  }

  private List<String> facts(Expr condition) {
    Set<String> facts = new LinkedHashSet<>();
    describe(condition, facts);
    return facts.isEmpty() ? List.of("false") : List.copyOf(facts);
  }

  private void fail(
      Position at, String what, List<String> expected, List<String> actual, int differsAt) {
    String when = " is not as step " + steps + " expects, after tick " + machine.tickCount();
    mismatches.add(new Mismatch(at, "the " + what + when, expected, actual, differsAt));
  }

  /** Lists the values of the names in a condition. */
  private void describe(Expr expr, Set<String> facts) {
    Object value = expr.operands().isEmpty() ? valueOf(expr) : null;
    if (value != null) {
      facts.add(ExprText.of(expr) + " is " + value);
    }
    expr.operands().forEach(operand -> describe(operand, facts));
  }

  /** Returns the value of a part that has no operands, or null if its text says it already. */
  private @Nullable Object valueOf(Expr part) {
    if (part instanceof Expr.Literal) {
      return null;
    }
    Value value = lastTick.valueOf(part, machine);
    return Expr.Compare.countsTicks(part)
        ? Timeline.ticks(Ticks.snap(value.number(), machine.model().tickRate()))
        : value;
  }

  private static List<String> texts(List<Queries.ConstantCall> calls) {
    List<String> texts = new ArrayList<>();
    calls.forEach(call -> texts.add(call.toString()));
    return texts.isEmpty() ? List.of("(no actions)") : texts;
  }
}
