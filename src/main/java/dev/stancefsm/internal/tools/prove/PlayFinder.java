package dev.stancefsm.internal.tools.prove;

import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.OutOfEffort;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.search.Search;
import dev.stancefsm.internal.tools.prove.search.Step;
import dev.stancefsm.internal.tools.prove.search.Trace;
import dev.stancefsm.internal.tools.prove.search.Undecided;
import dev.stancefsm.internal.tools.prove.symbolic.SymbolicModel;
import dev.stancefsm.internal.tools.prove.symbolic.SymbolicStep;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the play that decides a rule, or shows that there is none. */
final class PlayFinder {
  private static final int MAX_KEPT = 2;

  private record Key(Executable executable, Assumptions assumed, int capacity) {}

  /** Whether the latest play is known to be a shortest one. */
  boolean wasShortest;

  private final Effort effort;
  private final boolean thorough;

  /** The latest symbolic machines; empty if building one ran out of effort. */
  private final Map<Key, Optional<SymbolicModel>> kept = new LinkedHashMap<>(4, 1, true);

  /** The queue capacity that each machine has needed so far. */
  private final Map<Key, Integer> capacities = new HashMap<>();

  private @Nullable Bdd latest;
  private long spent;

  /** Makes a finder, which is {@code thorough} in the sense of {@link Search}. */
  PlayFinder(Effort effort, boolean thorough) {
    this.effort = effort;
    this.thorough = thorough;
  }

  /** Returns a play that the engine has replayed, or null if there is none. */
  @Nullable Script find(Rule rule, Assumptions assumed) throws Undecided {
    Key key = new Key(rule.executable(), assumed, 0);
    Script best = null;
    int depth = 0;
    try {
      for (int capacity = capacities.getOrDefault(key, SymbolicModel.MIN_CAPACITY);
          capacity <= SymbolicModel.MAX_CAPACITY;
          capacity *= 2) {
        SymbolicModel model = modelOf(rule.executable(), assumed, capacity);
        capacities.put(key, capacity);
        Monitor monitor = new Monitor(rule, model);
        boolean reaching = rule.kind() == Rule.Kind.CAN_ALWAYS_REACH;
        Trace trace =
            reaching
                ? findDeadEnd(rule, model, monitor)
                : reach(model, monitor::after, monitor.met, true);
        if (trace == null
            || !trace.last().leaves(model.overflow)
            || (!reaching && trace.last().leaves(monitor.met))) {
          wasShortest = trace == null || trace.shortest();
          return confirmed(rule, model, trace);
        }
        depth = reaching ? 0 : trace.lastTick() + 1;
        best =
            reaching
                ? null
                : confirmed(rule, model, reach(model, monitor::after, monitor.met, false));
        if (best != null && best.lastTick() <= depth) {
          break;
        }
      }
    } catch (OutOfEffort | Undecided stopped) {
      if (best == null && depth == 0) {
        throw stopped instanceof Undecided known
            ? known
            : new Undecided(Undecided.Cause.EFFORT, 0, List.of());
      }
    }
    if (best == null) {
      throw new Undecided(Undecided.Cause.QUEUE, depth, List.of());
    }
    wasShortest = best.lastTick() <= depth;
    return best;
  }

  /** Returns whether a rule's assumptions allow a start and a tick. */
  boolean canTick(Rule rule) throws Undecided {
    try {
      SymbolicModel model =
          modelOf(
              rule.executable(),
              rule.assumed(),
              capacities.getOrDefault(
                  new Key(rule.executable(), rule.assumed(), 0), SymbolicModel.MIN_CAPACITY));
      Unknown ticked = model.flag("ticked");
      return reach(
              model,
              stage -> Map.of(ticked, Cases.of(model.atoms, stage.starting ? 0 : 1)),
              ticked,
              true)
          != null;
    } catch (OutOfEffort stopped) {
      throw new Undecided(Undecided.Cause.EFFORT, 0, List.of());
    }
  }

  /** Returns how many steps all the searches so far have taken. */
  long spent() {
    return spent + (latest == null ? 0 : effort.steps() - latest.stepsLeft());
  }

  private void account(Bdd next) {
    spent = spent();
    latest = next;
    next.allow(effort.steps());
  }

  private SymbolicModel modelOf(Executable executable, Assumptions assumed, int capacity) {
    Key key = new Key(executable, assumed, capacity);
    if (!kept.containsKey(key)) {
      if (kept.size() == MAX_KEPT) {
        kept.remove(kept.keySet().iterator().next());
      }
      kept.put(key, Optional.empty());
      Atoms atoms = effort.atoms();
      account(atoms.bdd);
      kept.put(
          key,
          Optional.of(new SymbolicModel(atoms, List.of(executable), assumed, capacity, Set.of())));
    }
    SymbolicModel model = kept.getOrDefault(key, Optional.empty()).orElseThrow(OutOfEffort::new);
    account(model.atoms.bdd);
    return model;
  }

  private static @Nullable Script confirmed(Rule rule, SymbolicModel model, @Nullable Trace trace)
      throws Undecided {
    Script script = trace == null ? null : model.script(trace);
    if (script != null && !RuleChecker.confirms(rule, script)) {
      throw new Undecided(Undecided.Cause.REPLAY, script.lastTick(), List.of());
    }
    return script;
  }

  /**
   * Searches for a play that sets a flag.
   *
   * @param orOverflow whether one that overflows the queue is returned too, or left out
   */
  private @Nullable Trace reach(
      SymbolicModel model,
      Function<SymbolicStep, Map<Unknown, Cases>> monitor,
      Unknown met,
      boolean orOverflow)
      throws Undecided {
    Atoms atoms = model.atoms;
    Step tick =
        model
            .tick
            .step(monitor.apply(model.tick))
            .allowing(orOverflow ? Bdd.TRUE : Bdd.not(model.tick.full));
    Step start =
        model
            .start
            .step(monitor.apply(model.start))
            .allowing(orOverflow ? Bdd.TRUE : Bdd.not(model.start.full));
    return model.reach(start, tick, atoms.bdd.or(atoms.is(met, 1), model.overflowed()), thorough);
  }

  private @Nullable Trace findDeadEnd(Rule rule, SymbolicModel model, Monitor monitor)
      throws Undecided {
    SymbolicStep onward = rule.by() == null ? model.tick : model.tickBy(rule.by());
    Map<SymbolicStep, Map<Unknown, Cases>> more = new LinkedHashMap<>();
    List<SymbolicStep> stages = List.of(onward, model.tick, model.start);
    stages.forEach(stage -> more.computeIfAbsent(stage, monitor::after));
    more.forEach((stage, next) -> next.putAll(stage.answersHeldBy(onward)));
    List<Step> steps =
        stages.stream().map(stage -> stage.step(more.getOrDefault(stage, Map.of()))).toList();
    Search.Continuation ways =
        new Search.Continuation(
            steps.get(0), steps.get(0).allowing(onward.inOrder()), model.mayOvertake);
    Atoms atoms = model.atoms;
    return new Search(atoms, steps.get(2), steps.get(1), thorough)
        .findDeadEnd(
            ways, atoms.is(monitor.met, 1), atoms.is(monitor.excused, 1), model.overflowed());
  }
}
