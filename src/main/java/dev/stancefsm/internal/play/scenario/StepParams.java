package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.resolve.Queries;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows a machine's own params from step to step, so that a step's constants can use them. */
final class StepParams {
  /** The names that all its queries have found. */
  final List<Reference> references = new ArrayList<>();

  private final Model machine;
  private final Problems problems;
  private final Map<String, ParamDef> params = new LinkedHashMap<>();
  private final Map<String, Value> own = new HashMap<>();

  StepParams(Model machine, Problems problems) {
    this.machine = machine;
    this.problems = problems;
    machine.params().forEach(param -> params.put(param.name(), param));
  }

  /** Finds a param of which a machine can have its own value, or reports why there is none. */
  @Nullable ParamDef find(Node.Scalar reference) {
    String name = reference.text();
    int dot = name.lastIndexOf('.');
    StateDef owner =
        dot < 0 ? machine.root() : machine.index().find(machine.root(), name.substring(0, dot));
    ParamDef param = owner == null ? null : params.get(owner.qualify(name.substring(dot + 1)));
    if (param == null) {
      problems.add(
          Code.UNKNOWN_NAME,
          reference.span(),
          "the machine has no param " + Words.quote(name),
          problems
              .suggest(
                  name, params.keySet(), "Its params are: " + Words.list(params.keySet()) + ".")
              .orDeclare(name, "params"));
    } else if (param.value().type() == ValueType.TEXT || machine.pinned().contains(param.name())) {
      String why =
          param.value().type() == ValueType.TEXT
              ? " is text"
              : " decides a target, a tag or a listed word";
      problems.add(
          Code.NOT_ALLOWED,
          reference.span(),
          Words.quote(name) + why + ", so it cannot change while a machine runs",
          "Give it in the file, or under a scenario's own 'params'.");
      return null;
    }
    return param;
  }

  /** Makes changes, and returns queries in which each param has the value that results. */
  Queries after(List<ParamChange> changes) {
    changes.forEach(change -> own.compute(change.name(), (name, old) -> change.value()));
    List<ParamDef> ranked = new ArrayList<>(machine.params());
    ranked.sort(Comparator.comparingInt(ParamDef::rank));
    Map<String, Value> values = new HashMap<>(own);
    for (ParamDef param : ranked) {
      values.putIfAbsent(
          param.name(), Objects.requireNonNull(Constants.of(param.expr(), values::get)));
    }
    return new Queries(machine, values, problems, references);
  }
}
