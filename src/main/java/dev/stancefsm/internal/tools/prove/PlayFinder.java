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
import dev.stancefsm.internal.tools.prove.symbolic.Plays;
import dev.stancefsm.internal.tools.prove.symbolic.Stage;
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
  private static final int MOST_KEPT = 2;

  private record Key(Executable executable, Assumptions assumed, int room) {}

  /** Whether the latest play is known to be a shortest one. */
  boolean wasShortest;

  private final Effort effort;
  private final boolean thorough;

  /** The latest symbolic machines; empty if the effort did not do to make one. */
  private final Map<Key, Optional<Plays>> kept = new LinkedHashMap<>(4, 1, true);

  /** The room for waiting sends that each machine has come to. */
  private final Map<Key, Integer> rooms = new HashMap<>();

  private @Nullable Bdd latest;
  private long spent;

  /** Takes also whether a play must be a shortest one, and may use any double at all to be so. */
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
      for (int room = rooms.getOrDefault(key, Plays.LEAST_ROOM);
          room <= Plays.MOST_ROOM;
          room *= 2) {
        Plays plays = plays(rule.executable(), assumed, room);
        rooms.put(key, room);
        Monitor monitor = new Monitor(rule, plays);
        boolean reaching = rule.kind() == Rule.Kind.CAN_ALWAYS_REACH;
        Trace trace =
            reaching ? trap(rule, plays, monitor) : reach(plays, monitor::after, monitor.met, true);
        if (trace == null
            || !trace.last().leaves(plays.overflow)
            || (!reaching && trace.last().leaves(monitor.met))) {
          wasShortest = trace == null || trace.shortest();
          return confirmed(rule, plays, trace);
        }
        depth = reaching ? 0 : trace.lastTick() + 1;
        best =
            reaching
                ? null
                : confirmed(rule, plays, reach(plays, monitor::after, monitor.met, false));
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
      Plays plays =
          plays(
              rule.executable(),
              rule.assumed(),
              rooms.getOrDefault(new Key(rule.executable(), rule.assumed(), 0), Plays.LEAST_ROOM));
      Unknown ticked = plays.flag("ticked");
      return reach(
              plays,
              stage -> Map.of(ticked, Cases.of(plays.atoms, stage.starting ? 0 : 1)),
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

  private Plays plays(Executable executable, Assumptions assumed, int room) {
    Key key = new Key(executable, assumed, room);
    if (!kept.containsKey(key)) {
      if (kept.size() == MOST_KEPT) {
        kept.remove(kept.keySet().iterator().next());
      }
      kept.put(key, Optional.empty());
      Atoms atoms = effort.atoms();
      account(atoms.bdd);
      kept.put(key, Optional.of(new Plays(atoms, List.of(executable), assumed, room, Set.of())));
    }
    Plays plays = kept.getOrDefault(key, Optional.empty()).orElseThrow(OutOfEffort::new);
    account(plays.atoms.bdd);
    return plays;
  }

  private static @Nullable Script confirmed(Rule rule, Plays plays, @Nullable Trace trace)
      throws Undecided {
    Script script = trace == null ? null : plays.script(trace);
    if (script != null && !Replay.confirms(rule, script)) {
      throw new Undecided(Undecided.Cause.REPLAY, script.lastTick(), List.of());
    }
    return script;
  }

  /**
   * Searches up to an overflow of the queue, which it then returns; or else only the plays with
   * none.
   */
  private @Nullable Trace reach(
      Plays plays, Function<Stage, Map<Unknown, Cases>> monitor, Unknown met, boolean orOverflow)
      throws Undecided {
    Atoms atoms = plays.atoms;
    Step tick =
        plays
            .tick
            .step(monitor.apply(plays.tick))
            .allowing(orOverflow ? Bdd.TRUE : Bdd.not(plays.tick.full));
    Step start =
        plays
            .start
            .step(monitor.apply(plays.start))
            .allowing(orOverflow ? Bdd.TRUE : Bdd.not(plays.start.full));
    return plays.reach(start, tick, atoms.bdd.or(atoms.is(met, 1), plays.overflowed()), thorough);
  }

  private @Nullable Trace trap(Rule rule, Plays plays, Monitor monitor) throws Undecided {
    Stage onward = rule.by() == null ? plays.tick : plays.tickBy(rule.by());
    Map<Stage, Map<Unknown, Cases>> more = new LinkedHashMap<>();
    List<Stage> stages = List.of(onward, plays.tick, plays.start);
    stages.forEach(stage -> more.computeIfAbsent(stage, monitor::after));
    more.forEach((stage, next) -> next.putAll(stage.answersHeldBy(onward)));
    List<Step> steps =
        stages.stream().map(stage -> stage.step(more.getOrDefault(stage, Map.of()))).toList();
    Search.Onward ways =
        new Search.Onward(steps.get(0), steps.get(0).allowing(onward.inOrder()), plays.mayOvertake);
    Atoms atoms = plays.atoms;
    return new Search(atoms, steps.get(2), steps.get(1), thorough)
        .trap(ways, atoms.is(monitor.met, 1), atoms.is(monitor.excused, 1), plays.overflowed());
  }
}
