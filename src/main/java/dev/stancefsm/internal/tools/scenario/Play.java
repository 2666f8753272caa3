package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.lower.Lowering;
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
import dev.stancefsm.internal.run.save.Mapping;
import dev.stancefsm.internal.run.save.Saved;
import dev.stancefsm.internal.tools.timeline.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One playing of a scenario, a step at a time. */
public final class Play {
  /** Actions past those expected are shown up to this many. */
  private static final int MOST_EXTRA_ACTIONS = 20;

  private final Instance machine;
  private final ScriptedGame game = new ScriptedGame(this::acted);
  private final CuedGame cued =
      new CuedGame(game, change -> give(change.set(), change.vars(), change.send()));
  private final Timeline timeline;
  private final List<Queries.ConstantCall> actions = new ArrayList<>();
  private final List<Queries.ConstantCall> actionsOfTick = new ArrayList<>();
  private @Nullable Saved load;
  private int mostActions;
  private int steps;

  /** Makes a machine that has not started. The probes are attached before the timeline. */
  public Play(Executable executable, long seed, List<? extends Probe> probes, Timeline timeline) {
    this.machine = new Instance(executable, cued);
    this.timeline = timeline;
    machine.seed(seed);
    for (Probe probe : probes) {
      machine.attach(probe);
    }
    machine.attach(timeline);
    machine.attach(cued);
  }

  /** Plays up to the first step that fails, and returns how that one did. */
  public static List<Mismatch> all(
      Scenario scenario, List<? extends Probe> probes, Timeline timeline) {
    Play play = new Play(scenario.executable(), scenario.seed(), probes, timeline);
    play.load = scenario.load();
    for (Scenario.Step step : scenario.steps()) {
      List<Mismatch> mismatches = play.step(step);
      if (!mismatches.isEmpty()) {
        return mismatches;
      }
    }
    return List.of();
  }

  public Instance machine() {
    return machine;
  }

  /** Gives the machine a step's inputs, without starting or ticking it. */
  public void prepare(Scenario.Step step) {
    give(step.set(), step.vars(), step.send());
  }

  private void give(
      List<Scenario.Setting> set, List<Scenario.Assignment> vars, List<Integer> send) {
    for (Scenario.Setting setting : set) {
      game.set(setting);
      timeline.input(setting.question().toString(), setting.answer());
    }
    for (Scenario.Assignment assignment : vars) {
      machine.assign(assignment.variable().index(), assignment.value().bits());
      timeline.input(assignment.variable().name(), assignment.value());
    }
    for (int trigger : send) {
      machine.send(trigger);
    }
  }

  /** Plays one step, and returns the checks of it that fail. */
  public List<Mismatch> step(Scenario.Step step) {
    steps++;
    actions.clear();
    mostActions = 0;
    for (Scenario.Check check : step.checks()) {
      mostActions =
          check instanceof Scenario.Actions wanted
              ? wanted.calls().size() + MOST_EXTRA_ACTIONS
              : mostActions;
    }
    List<Mismatch> mismatches = new ArrayList<>();
    try {
      run(step, mismatches);
    } catch (Failure failure) {
      String cause = Objects.requireNonNull(failure.getCause()).getMessage();
      return List.of(
          new Mismatch(
              failure.position(),
              "step " + steps + " stopped in tick " + failure.tick() + ": " + cause,
              List.of(),
              List.of(),
              0));
    }
    if (mismatches.isEmpty()) {
      check(step, false, mismatches);
    }
    return mismatches;
  }

  /** Runs a step's ticks, up to the first whose actions are not as each tick's should be. */
  private void run(Scenario.Step step, List<Mismatch> mismatches) {
    if (load != null) {
      step.set().forEach(game::set);
      Mapping.apply(load, machine.executable(), machine);
      load = null;
    }
    prepare(step);
    cued.await(step.during());
    try {
      if (!machine.isStarted()) {
        machine.start();
      }
      for (long i = 0; i < step.ticks() && mismatches.isEmpty(); i++) {
        actionsOfTick.clear();
        machine.tick();
        check(step, true, mismatches);
      }
    } finally {
      cued.await(List.of());
    }
  }

  private void check(Scenario.Step step, boolean ofTick, List<Mismatch> mismatches) {
    for (Scenario.Check check : step.checks()) {
      Mismatch mismatch = (check instanceof Scenario.EachTick) == ofTick ? check(check) : null;
      if (mismatch != null) {
        mismatches.add(mismatch);
      }
    }
  }

  private void acted(Signature name, List<Value> arguments) {
    timeline.action(name, arguments);
    actionsOfTick.add(new Queries.ConstantCall(name, arguments));
    if (actions.size() < mostActions) {
      actions.add(new Queries.ConstantCall(name, arguments));
    }
  }

  private @Nullable Mismatch check(Scenario.Check check) {
    if (check instanceof Scenario.InState in) {
      String expected =
          (in.active() ? "in " : "not in ") + machine.model().index().shortName(in.state());
      return machine.isActive(in.state()) == in.active()
          ? null
          : mismatch(
              check,
              "state",
              List.of(expected),
              List.of("in " + String.join(", ", Timeline.leaves(machine))),
              0);
    } else if (check instanceof Scenario.That that) {
      if (holds(that.condition())) {
        return null;
      }
      Set<String> facts = new LinkedHashSet<>();
      describe(that.condition(), facts);
      return mismatch(
          check,
          "condition",
          List.of(ExprText.of(that.condition())),
          facts.isEmpty() ? List.of("false") : List.copyOf(facts),
          0);
    }
    return check instanceof Scenario.EachTick each
        ? compare(check, each.calls(), actionsOfTick)
        : compare(check, ((Scenario.Actions) check).calls(), actions);
  }

  private @Nullable Mismatch compare(
      Scenario.Check check, List<Queries.ConstantCall> wanted, List<Queries.ConstantCall> actions) {
    int same = 0;
    while (same < Math.min(wanted.size(), actions.size())
        && wanted.get(same).matches(actions.get(same).function(), actions.get(same).arguments())) {
      same++;
    }
    return same == wanted.size() && same == actions.size()
        ? null
        : mismatch(check, "list of actions", texts(wanted), texts(actions), same);
  }

  private Mismatch mismatch(
      Scenario.Check check,
      String what,
      List<String> expected,
      List<String> actual,
      int differsAt) {
    return new Mismatch(
        check.position(),
        "the " + what + " is not as step " + steps + " expects, after tick " + machine.tickCount(),
        expected,
        actual,
        differsAt);
  }

  private boolean holds(Expr condition) {
    return machine.holds(
        Lowering.query(machine.model(), machine.executable().layout(), condition));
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
    for (Queries.ConstantCall call : calls) {
      texts.add(call.toString());
    }
    return texts.isEmpty() ? List.of("(no actions)") : texts;
  }
}
