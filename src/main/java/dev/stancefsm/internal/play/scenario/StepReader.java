package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Input;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.TickEvent;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the steps of a scenario, and checks their names against its machine. */
final class StepReader {
  static final long MAX_TICKS = 100_000_000;
  private static final String SEND_SPELLINGS =
      "Write it as jump, hit(30), hit(damage = 30) or {trigger: hit(30), after: 0.5s}.";

  private final Model machine;

  private final StepParams params;
  private final Catalog game;

  private final Problems problems;
  private Queries queries;

  /** Makes a reader for the steps of one machine, which has some own params to begin with. */
  StepReader(Model machine, List<ParamChange> own, Problems problems) {
    this.params = new StepParams(machine, problems);
    this.queries = params.after(own);
    this.game = Catalog.of(machine.gameNames());
    this.problems = problems;
    this.machine = machine;
  }

  /** Returns the uses of names in the steps so far. */
  List<Reference> references() {
    return params.references;
  }

  /** Returns what could be read of a step. */
  Scenario.Step read(Node node) {
    Fields step = new Fields(node, "a step", Shape.STEP.keys(), problems);
    boolean waits = step.has("until");
    long ticks =
        step.whole("ticks", waits ? 1 : 0, MAX_TICKS, waits ? 60L * machine.tickRate() : 1);
    List<Input> before = inputs(step);
    Map<Cue, List<Input>> during = new HashMap<>();
    for (Node item : step.items("during")) {
      Fields change = new Fields(item, "an item of 'during'", Shape.DURING.keys(), problems);
      Cue cue = cue(change, item);
      if (cue != null) {
        during.computeIfAbsent(cue, unused -> new ArrayList<>()).addAll(inputs(change));
      }
    }
    Node.Scalar until = step.scalar("until");
    Expr awaited = until == null ? null : queries.condition(until);
    Node.Scalar measure = step.scalar("measure");
    return new Scenario.Step(
        new TickInputs(before, during),
        step.isOn("stop"),
        ticks,
        until == null || awaited == null ? null : new Scenario.That(awaited, until.position()),
        measure == null ? "" : measure.text(),
        expected(step, ticks),
        node.position());
  }

  private List<Input> inputs(Fields fields) {
    List<Input> inputs = set(fields);
    inputs.addAll(params(fields));
    inputs.addAll(vars(fields));
    inputs.addAll(cancel(fields));
    inputs.addAll(send(fields));
    return inputs;
  }

  private List<Input> set(Fields fields) {
    List<Input> set = new ArrayList<>();
    for (Node.Entry entry : fields.named("set")) {
      Queries.ConstantCall question = queries.question(entry.key());
      Value answer = question == null ? null : answer(entry, question.function().type());
      if (question != null && answer != null) {
        set.add(new TickEvent.AnswerSet(question.function(), question.arguments(), answer));
        if (question.function().kind() == Signature.Kind.SWITCHER
            && entry.value() instanceof Node.Scalar target) {
          queries.mentionState(target);
        }
      }
    }
    return set;
  }

  private List<ParamChange> params(Fields fields) {
    List<ParamChange> changes = new ArrayList<>();
    for (Node.Entry entry : fields.named("params")) {
      queries.mentionName(entry.key());
      ParamDef param = params.find(entry.key());
      Value value = param == null ? null : value(entry, param.value().type());
      if (param != null && value != null) {
        changes.add(new ParamChange(param.name(), value));
      }
    }
    for (Node.Scalar name : fields.scalars("reset_params")) {
      queries.mentionName(name);
      ParamDef param = params.find(name);
      if (param != null) {
        changes.add(new ParamChange(param.name(), null));
      }
    }
    queries = changes.isEmpty() ? queries : params.after(changes);
    return changes;
  }

  private List<Input> vars(Fields fields) {
    List<Input> vars = new ArrayList<>();
    for (Node.Entry entry : fields.named("vars")) {
      Expr.VarRef variable = queries.variable(entry.key());
      Value value = variable == null ? null : value(entry, variable.type());
      if (variable == null || value == null) {
        continue;
      }
      if (value.type() != ValueType.TEXT || variable.words().contains(value.text())) {
        vars.add(new TickEvent.Assigned(variable.name(), value));
      } else {
        problems.add(
            Code.BAD_VALUE,
            entry.value().span(),
            Words.quote(value.text())
                + " is not one of the words of "
                + Words.quote(variable.name()),
            problems.suggest(
                value.text(),
                variable.words(),
                "Its words are: " + Words.list(variable.words()) + "."));
      }
    }
    return vars;
  }

  private List<Input> cancel(Fields fields) {
    List<Input> cancel = new ArrayList<>();
    for (Node.Scalar name : fields.scalars("cancel")) {
      Queries.ConstantSend send = queries.send(name);
      if (send != null && send.fields().isEmpty()) {
        cancel.add(new TickEvent.Cancelled(send.trigger().name()));
      } else if (send != null) {
        problems.add(
            Code.BAD_VALUE,
            name.span(),
            "'cancel' drops all the waiting sends of a trigger, whatever their fields",
            "Write just " + send.trigger().name() + ".");
      }
    }
    return cancel;
  }

  private List<Input> send(Fields fields) {
    List<Input> sends = new ArrayList<>();
    for (Node item : fields.items("send")) {
      if (namesFields(item)) {
        problems.add(
            Code.BAD_VALUE,
            item.span(),
            "a send gives its fields in brackets, and not as keys",
            SEND_SPELLINGS);
        continue;
      }
      Fields send =
          item instanceof Node.Scalar
              ? null
              : new Fields(item, "a send", Shape.SEND.keys(), problems);
      if (send != null && send.isSound() && !send.has("trigger")) {
        problems.add(Code.MISSING_VALUE, item.span(), "this send names no trigger", SEND_SPELLINGS);
      }
      Node.Scalar name = send == null ? (Node.Scalar) item : send.scalar("trigger");
      Queries.ConstantSend what = name == null ? null : queries.send(name);
      long ticks = delay(send == null ? null : send.scalar("after"));
      if (what != null) {
        sends.add(TickEvent.Sent.of(what.trigger(), ticks, what.fields()));
      }
    }
    return sends;
  }

  /** Returns whether a send is written as {@code {hit: {damage: 3}}}, or with a field for a key. */
  private boolean namesFields(Node send) {
    for (Node.Entry entry : Node.entriesOf(send)) {
      String key = entry.key().text();
      if (!Shape.SEND.keys().contains(entry.keyword())
          && machine.fields().stream()
              .map(VarDef::name)
              .anyMatch(field -> field.startsWith(key + ".") || field.endsWith("." + key))) {
        return true;
      }
    }
    return false;
  }

  private long delay(Node.@Nullable Scalar after) {
    Value seconds = after == null ? null : queries.value(after, ValueType.NUMBER);
    if (after != null && seconds != null && Double.isNaN(seconds.number())) {
      problems.add(
          Code.BAD_VALUE,
          after.span(),
          Words.quote(after.text()) + " is not a length of time",
          "Write one such as 0.5s or 30 ticks.");
    }
    return seconds == null ? 1 : Ticks.length(seconds.number(), machine.tickRate(), 1);
  }

  private @Nullable Cue cue(Fields change, Node item) {
    List<Cue.Kind> kinds = new ArrayList<>(List.of(Cue.Kind.values()));
    kinds.removeIf(kind -> !change.has(kind.key()));
    if (kinds.size() != 1) {
      if (change.isSound()) {
        problems.add(
            kinds.isEmpty() ? Code.MISSING_VALUE : Code.BAD_VALUE,
            item.position(),
            "an item of 'during' names one moment",
            "Give it one of action, ask, enter, exit and to, as in {action: impulse, set: {...}}.");
      }
      return null;
    }
    Cue.Kind kind = kinds.get(0);
    Node.Scalar written = change.scalar(kind.key());
    String subject = written == null ? null : subject(kind, written);
    return subject == null
        ? null
        : new Cue(kind, subject, change.whole("time", 1, Long.MAX_VALUE, 1));
  }

  private @Nullable String subject(Cue.Kind kind, Node.Scalar written) {
    if (kind != Cue.Kind.ACTION && kind != Cue.Kind.ASK) {
      StateDef state = queries.state(written);
      return state == null ? null : state.path();
    }
    boolean action = kind == Cue.Kind.ACTION;
    Set<String> known = (action ? game.actions() : game.values()).keySet();
    if (known.contains(written.text())) {
      return written.text();
    }
    problems.add(
        Code.UNKNOWN_NAME,
        written.position(),
        "the machine never "
            + (action ? "runs a game action called " : "asks the game for ")
            + Words.quote(written.text()),
        problems.suggest(
            written.text(),
            known,
            "Write one of these, with no arguments: " + Words.list(known) + "."));
    return null;
  }

  private @Nullable Value value(Node.Entry entry, ValueType type) {
    Node.Scalar source = Fields.scalar(entry, type == ValueType.TEXT, problems);
    return source == null ? null : queries.value(source, type);
  }

  private @Nullable Value answer(Node.Entry entry, ValueType type) {
    Node.Scalar source = Fields.scalar(entry, type == ValueType.TEXT, problems);
    return source == null ? null : queries.answer(source, type);
  }

  private Scenario.Expected expected(Fields step, long ticks) {
    Node node = step.node("expect");
    if (node == null) {
      return Scenario.Expected.NOTHING;
    } else if (node instanceof Node.Empty
        || (node instanceof Node.Mapping map && map.entries().isEmpty())) {
      problems.add(
          Code.MISSING_VALUE,
          step.positionOf("expect"),
          "'expect' has nothing to check",
          "Indent in, not_in, actions or that below it.");
    }
    Fields expect = new Fields(node, "'expect'", Shape.EXPECT.keys(), problems);
    List<Scenario.InState> states = new ArrayList<>();
    for (String key : List.of("in", "not_in")) {
      for (Node.Scalar reference : required(expect, key)) {
        StateDef state = queries.state(reference);
        if (state != null) {
          states.add(new Scenario.InState(state, key.equals("in"), reference.position()));
        }
      }
    }
    Scenario.Actions actions = actions(expect, "actions");
    Scenario.Actions eachTick = actions(expect, "each_tick");
    if (eachTick != null && ticks == 0) {
      problems.add(
          Code.NOT_ALLOWED,
          eachTick.position(),
          "'each_tick' has nothing to check in a step of 0 ticks",
          "Use 'actions' for what the machine does in starting.");
    }
    List<Scenario.That> conditions = new ArrayList<>();
    for (Node.Scalar source : required(expect, "that")) {
      Expr condition = queries.condition(source);
      if (condition != null) {
        conditions.add(new Scenario.That(condition, source.position()));
      }
    }
    return new Scenario.Expected(states, actions, eachTick, conditions);
  }

  private Scenario.@Nullable Actions actions(Fields expect, String key) {
    List<Queries.ConstantCall> calls = new ArrayList<>();
    for (Node.Scalar source : expect.scalars(key)) {
      Queries.ConstantCall call = queries.action(source);
      if (call != null) {
        calls.add(call);
      }
    }
    return expect.has(key) ? new Scenario.Actions(calls, expect.positionOf(key)) : null;
  }

  /** A key with nothing after it would be a check that cannot fail. */
  private List<Node.Scalar> required(Fields expect, String key) {
    if (expect.node(key) instanceof Node.Empty) {
      expect.scalar(key);
    } else if (expect.node(key) instanceof Node.Sequence list && list.items().isEmpty()) {
      problems.add(
          Code.MISSING_VALUE,
          expect.positionOf(key),
          Words.quote(key) + " has nothing to check",
          "List at least one " + (key.equals("that") ? "condition" : "state") + ", or remove it.");
    }
    return expect.scalars(key);
  }
}
