package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.expand.Variants;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A whole checked definition. Every list is in file order, by state and outermost first, and an
 * item's index or id is its place.
 *
 * @param named whether the file has a {@code machine} key; if not, the name is the file's
 * @param fields those of all the triggers
 * @param samples each after those that it is made of
 * @param conditions the named values too
 * @param renamed the present name for each old name of a param, var, trigger or timer
 * @param pinned the params that decide a target, a tag or a listed word, and so cannot differ
 *     between machines
 * @param gameNames what it needs from the game, sensors included, in order of first use
 * @param states the root first, and each parent before its children
 */
public record Model(
    String name,
    boolean named,
    int tickRate,
    List<ParamDef> params,
    List<VarDef> vars,
    List<TriggerDef> triggers,
    List<VarDef> fields,
    List<SampleDef> samples,
    List<TimerDef> timers,
    List<ConditionDef> conditions,
    Map<String, String> renamed,
    Set<String> pinned,
    List<Signature> gameNames,
    List<StateDef> states,
    List<TransitionDef> transitions,
    StateIndex index,
    Variants variants,
    Origin origin,
    Semantics semantics) {
  public Model under(Semantics other) {
    return with(params, vars, triggers, fields, origin, other);
  }

  /** Returns the same states with other constants. */
  public Model with(
      List<ParamDef> params,
      List<VarDef> vars,
      List<TriggerDef> triggers,
      List<VarDef> fields,
      Origin origin,
      Semantics semantics) {
    return new Model(
        name,
        named,
        tickRate,
        params,
        vars,
        triggers,
        fields,
        samples,
        timers,
        conditions,
        renamed,
        pinned,
        gameNames,
        states,
        transitions,
        index,
        variants,
        origin,
        semantics);
  }

  /** Returns the value of each param, by its full name. */
  public Map<String, Value> paramValues() {
    Map<String, Value> values = new HashMap<>();
    for (ParamDef param : params) {
      values.put(param.name(), param.value());
    }
    return values;
  }

  /** Returns the params that its variant and its overrides give, as a file would spell them. */
  public Map<String, String> givenParams() {
    Map<String, String> given = new LinkedHashMap<>();
    variants
        .params(origin.variant())
        .forEach(cell -> given.put(cell.key().text(), ((Node.Scalar) cell.value()).text()));
    given.putAll(origin.overrides());
    return given;
  }

  public StateDef root() {
    return states.get(0);
  }

  public List<VarDef> varsAndFields() {
    List<VarDef> all = new ArrayList<>(vars);
    all.addAll(fields);
    return all;
  }
}
