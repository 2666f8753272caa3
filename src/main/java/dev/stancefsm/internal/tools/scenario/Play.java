package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.internal.run.recording.ParamChange;
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import dev.stancefsm.internal.tools.trace.Timeline;
import dev.stancefsm.internal.tools.trace.Tracer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One playing of a scenario, a step at a time. */
public final class Play {
  /** Actions past those expected are shown up to this many. */
  private static final int MOST_EXTRA_ACTIONS = 20;

  private final Instance machine;
  private final StandInGame game = new Game();
  private final Cues<Scenario.Inputs> cues = new Cues<>(this::give, () -> {});

  private final Consumer<TickEvent> reporter;
  private final List<Queries.ConstantCall> actionsOfStep = new ArrayList<>();
  private final List<Queries.ConstantCall> actionsOfTick = new ArrayList<>();
  private @Nullable Saved load;
  private int mostActions;
  private int steps;

  /** Makes a machine that has not started. */
  Play(Executable executable, long seed, Timeline timeline) {
    this.machine = new Instance(executable, game);

    this.reporter = timeline.reporter();
    machine.seed(seed);
    machine.attach(timeline);
    machine.attach(cues);
  }

  /** Plays up to the first step that fails, and returns how that one did. */
  public static List<Mismatch> all(Scenario scenario, List<Probe> probes, Timeline timeline) {
    Play play = new Play(scenario.executable(), scenario.seed(), timeline);
    probes.forEach(play.machine::attach);
    play.load = scenario.load();
    for (Scenario.Step step : scenario.steps()) {
      List<Mismatch> mismatches = play.step(step);
      if (!mismatches.isEmpty()) {
        return mismatches;
      }
    }
    return List.of();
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

  /** Gives the machine inputs, without starting or ticking it. */
  void give(Scenario.Inputs inputs) {
    for (Scenario.Setting setting : inputs.set()) {
      game.set(setting.question(), setting.answer());
      reporter.accept(new TickEvent.AnswerSet(setting.question().toString(), setting.answer()));
    }
    inputs.params().forEach(change -> change.applyTo(machine));
    for (Scenario.Assignment assignment : inputs.vars()) {
      int index = assignment.variable().index();
      machine.assign(index, machine.model().vars().get(index).bits(assignment.value()));
      reporter.accept(new TickEvent.Assigned(assignment.variable().name(), assignment.value()));
    }
    inputs.cancel().forEach(trigger -> machine.cancel(trigger.index()));
    for (Scenario.Sending send : inputs.send()) {
      machine.send(send.what().trigger().index(), send.ticks(), send.what().fields());
    }
  }

  /** Plays one step, and returns the checks of it that fail. */
  List<Mismatch> step(Scenario.Step step) {
    steps++;
    actionsOfStep.clear();
    mostActions = 0;
    List<Scenario.Check> ofEachTick = new ArrayList<>();
    List<Scenario.Check> atTheEnd = new ArrayList<>();
    for (Scenario.Check check : step.checks()) {
      boolean eachTick = false;
      if (check instanceof Scenario.Actions wanted) {
        eachTick = wanted.eachTick();
        mostActions = eachTick ? mostActions : wanted.calls().size() + MOST_EXTRA_ACTIONS;
      }
      (eachTick ? ofEachTick : atTheEnd).add(check);
    }
    List<Mismatch> mismatches;
    try {
      mismatches = run(step, ofEachTick);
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
    return mismatches.isEmpty() ? failing(atTheEnd) : mismatches;
  }

  /** Runs a step's ticks, up to the first that fails a check. */
  private List<Mismatch> run(Scenario.Step step, List<Scenario.Check> ofEachTick) {
    if (load != null) {
      // Loading into an edited machine may run enter actions, which need the answers.
      step.inputs().set().forEach(setting -> game.set(setting.question(), setting.answer()));
      Mapping.apply(load, machine.executable(), machine);
      load = null;
    }
    give(step.inputs());
    cues.await(step.during());
    if (!machine.isStarted()) {
      machine.start();
    }
    if (step.stop()) {
      machine.stop();
    }
    List<Mismatch> mismatches = List.of();
    for (long i = 0; i < step.ticks() && mismatches.isEmpty(); i++) {
      actionsOfTick.clear();
      machine.tick();
      mismatches = failing(ofEachTick);
    }
    return mismatches;
  }

  private List<Mismatch> failing(List<Scenario.Check> checks) {
    List<Mismatch> mismatches = new ArrayList<>();
    for (Scenario.Check check : checks) {
      check.accept(new Checking()).ifPresent(mismatches::add);
    }
    return mismatches;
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
      actionsOfTick.add(new Queries.ConstantCall(name, arguments));
      if (actionsOfStep.size() < mostActions) {
        actionsOfStep.add(new Queries.ConstantCall(name, arguments));
      }
      cues.reach(name);
    }
  }

  /** Says how a check fails for the machine as it stands, if it does. */
  private final class Checking implements Scenario.Check.Visitor<Optional<Mismatch>> {
    @Override
    public Optional<Mismatch> inState(Scenario.InState check) {
      if (machine.isActive(check.state()) == check.active()) {
        return Optional.empty();
      }
      String expected =
          (check.active() ? "in " : "not in ") + machine.model().index().shortName(check.state());
      String actual =
          isStopped() ? "stopped" : "in " + String.join(", ", Tracer.standing(machine).leaves());
      return mismatch(check, "state", List.of(expected), List.of(actual), 0);
    }

    @Override
    public Optional<Mismatch> actions(Scenario.Actions check) {
      List<Queries.ConstantCall> wanted = check.calls();
      List<Queries.ConstantCall> ran = check.eachTick() ? actionsOfTick : actionsOfStep;
      int same = 0;
      while (same < Math.min(wanted.size(), ran.size())
          && wanted.get(same).matches(ran.get(same).function(), ran.get(same).arguments())) {
        same++;
      }
      return same == wanted.size() && same == ran.size()
          ? Optional.empty()
          : mismatch(check, "list of actions", texts(wanted), texts(ran), same);
    }

    @Override
    public Optional<Mismatch> that(Scenario.That check) {
      if (holds(check.condition())) {
        return Optional.empty();
      }
      Set<String> facts = new LinkedHashSet<>();
      describe(check.condition(), facts);
      List<String> actual = facts.isEmpty() ? List.of("false") : List.copyOf(facts);
      return mismatch(check, "condition", List.of(ExprText.of(check.condition())), actual, 0);
    }

    private Optional<Mismatch> mismatch(
        Scenario.Check check,
        String what,
        List<String> expected,
        List<String> actual,
        int differsAt) {
      String message =
          "the "
              + what
              + " is not as step "
              + steps
              + " expects, after tick "
              + machine.tickCount();
      return Optional.of(new Mismatch(check.position(), message, expected, actual, differsAt));
    }
  }

  private boolean holds(Expr condition) {
    return machine.holds(condition);
  }

  /** Lists the values of the names in a condition. */
  private void describe(Expr expr, Set<String> facts) {
    Object value = null;
    if (expr instanceof Expr.VarRef variable) {
      value = machine.varValue(variable.index());
    } else if (expr instanceof Expr.Ask ask && ask.operands().isEmpty()) {
      value = game.answer(ask.call().function(), List.of());
    } else if (expr instanceof Expr.StateTime) {
      value = Words.count(machine.tickCount(), "tick");
    } else if (expr.type() == ValueType.BOOLEAN
        && expr.operands().isEmpty()
        && !(expr instanceof Expr.Literal)) {
      value = holds(expr);
    }
    if (value != null) {
      facts.add(ExprText.of(expr) + " is " + value);
    }
    for (Expr operand : expr.operands()) {
      describe(operand, facts);
    }
  }

  private static List<String> texts(List<Queries.ConstantCall> calls) {
    List<String> texts = new ArrayList<>();
    calls.forEach(call -> texts.add(call.toString()));
    return texts.isEmpty() ? List.of("(no actions)") : texts;
  }
}
