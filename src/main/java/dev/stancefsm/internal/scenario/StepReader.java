package dev.stancefsm.internal.scenario;

import dev.stancefsm.internal.load.Node;
import dev.stancefsm.internal.model.Expr;
import dev.stancefsm.internal.model.MachineDef;
import dev.stancefsm.internal.model.StateDef;
import dev.stancefsm.internal.resolve.Queries;
import dev.stancefsm.internal.syntax.Fields;
import dev.stancefsm.internal.text.Problems;
import dev.stancefsm.internal.value.Value;
import dev.stancefsm.internal.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the steps of a scenario, and checks their names against its machine. */
public final class StepReader {
  public static final long MOST_TICKS = 100_000_000;

  private final Queries queries;
  private final Problems problems;

  public StepReader(MachineDef machine, Problems problems) {
    this.queries = new Queries(machine, problems);
    this.problems = problems;
  }

  /** Returns what could be read of a step. */
  public Scenario.Step read(Node node) {
    Fields step = new Fields(node, "a step", ScenarioKeys.STEP, problems);
    List<Scenario.Setting> set = new ArrayList<>();
    for (Node.Entry entry : step.named("set")) {
      Queries.ConstantCall question = queries.question(entry.key());
      Value answer = question == null ? null : value(entry, question.function().type());
      if (question != null && answer != null) {
        set.add(new Scenario.Setting(question, answer));
      }
    }
    List<Scenario.Assignment> vars = new ArrayList<>();
    for (Node.Entry entry : step.named("vars")) {
      Expr.VarRef variable = queries.variable(entry.key());
      Value value = variable == null ? null : value(entry, variable.type());
      if (variable != null && value != null) {
        vars.add(new Scenario.Assignment(variable, value));
      }
    }
    List<Integer> send = new ArrayList<>();
    for (Node.Scalar name : step.scalars("send")) {
      Expr.TriggerRef trigger = queries.trigger(name);
      if (trigger != null) {
        send.add(trigger.index());
      }
    }
    return new Scenario.Step(
        set, vars, send, step.whole("ticks", 0, MOST_TICKS, 1), checks(step), node.position());
  }

  private @Nullable Value value(Node.Entry entry, ValueType type) {
    Node.Scalar source = Fields.scalar(entry, type == ValueType.TEXT, problems);
    return source == null ? null : queries.value(source, type);
  }

  private List<Scenario.Check> checks(Fields step) {
    Node node = step.node("expect");
    if (node == null) {
      return List.of();
    } else if (node instanceof Node.Empty) {
      problems.add(
          Code.MISSING_VALUE,
          step.positionOf("expect"),
          "'expect' has nothing to check",
          "Indent in, not_in, actions or that below it.");
    }
    Fields expect = new Fields(node, "'expect'", ScenarioKeys.EXPECT, problems);
    List<Scenario.Check> checks = new ArrayList<>();
    for (String key : List.of("in", "not_in")) {
      for (Node.Scalar reference : required(expect, key)) {
        StateDef state = queries.state(reference);
        if (state != null) {
          checks.add(new Scenario.InState(state, key.equals("in"), reference.position()));
        }
      }
    }
    if (expect.has("actions")) {
      List<Queries.ConstantCall> calls = new ArrayList<>();
      for (Node.Scalar source : expect.scalars("actions")) {
        Queries.ConstantCall call = queries.action(source);
        if (call != null) {
          calls.add(call);
        }
      }
      checks.add(new Scenario.Actions(calls, expect.positionOf("actions")));
    }
    for (Node.Scalar source : required(expect, "that")) {
      Expr condition = queries.condition(source);
      if (condition != null) {
        checks.add(new Scenario.That(condition, source.position()));
      }
    }
    return checks;
  }

  /** A key with nothing after it would be a check that cannot fail. */
  private List<Node.Scalar> required(Fields expect, String key) {
    if (expect.node(key) instanceof Node.Empty) {
      expect.scalar(key);
    }
    return expect.scalars(key);
  }
}
