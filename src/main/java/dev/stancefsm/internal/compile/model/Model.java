package dev.stancefsm.internal.compile.model;

import java.util.ArrayList;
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
    Origin origin,
    Semantics semantics) {

  public Model under(Semantics other) {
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
        origin,
        other);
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
