package dev.stancefsm.testing;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The {@link Oracle}'s pauses and time scales, and what they leave of a tick. */
final class OraclePauses {
  /** The parts of a tick, in which clocks count. */
  static final long TICK = 3_603_600;

  private static final double MAX = 1L << 31;

  private final Model machine;
  private final OracleValues values;
  private final Set<StateDef> deaf = new HashSet<>();
  private final Set<StateDef> frozen = new HashSet<>();
  private final Map<StateDef, Double> scales = new HashMap<>();

  /** The first tick that each state has lost to the pause that it is in. */
  private final Map<StateDef, Long> pausedSince = new HashMap<>();

  /** The same for the states whose pause was over with the last tick. */
  private final Map<StateDef, Long> resumed = new HashMap<>();

  /** The state whose {@code paused} or {@code time_scale} is being read, if any. */
  private StateDef reading;

  OraclePauses(Model machine, OracleValues values) {
    this.machine = machine;
    this.values = values;
  }

  void read(Set<StateDef> active) {
    deaf.clear();
    frozen.clear();
    resumed.clear();
    for (StateDef state : machine.states().stream().filter(active::contains).toList()) {
      if (state.behaviour().paused() != null && !isPaused(state)) {
        readPause(state);
      }
      readScale(state);
      if (isPaused(state)) {
        pausedSince.putIfAbsent(state, values.tick);
      } else if (pausedSince.containsKey(state)) {
        resumed.put(state, pausedSince.remove(state));
      }
    }
  }

  private void readPause(StateDef state) {
    List<Expr> parts = orParts(state.behaviour().paused());
    reading = state;
    if (parts.stream()
        .anyMatch(part -> !(part instanceof Expr.TimerRef) && values.holds(part, state))) {
      deaf.add(state);
    } else if (parts.stream()
        .anyMatch(part -> part instanceof Expr.TimerRef && values.holds(part, state))) {
      frozen.add(state);
    }
    reading = null;
  }

  private static List<Expr> orParts(Expr test) {
    return test instanceof Expr.ConditionRef || (test instanceof Expr.Logic logic && !logic.all())
        ? test.operands().stream().flatMap(part -> orParts(part).stream()).toList()
        : List.of(test);
  }

  void readScale(StateDef state) {
    if (state.behaviour().timeScale() != null) {
      reading = state;
      double scale = values.of(state.behaviour().timeScale(), state).number();
      reading = null;
      scales.put(state, scale > 0 ? Math.min(scale, MAX) : 0);
    }
  }

  void exit(StateDef state) {
    List.of(deaf, frozen, scales.keySet(), pausedSince.keySet(), resumed.keySet())
        .forEach(states -> states.remove(state));
  }

  boolean isPaused(StateDef state) {
    return deaf.contains(state)
        || frozen.contains(state)
        || (!state.isRoot() && isPaused(state.parent()));
  }

  /** Returns whether a deaf pause keeps a state's timer from starting. */
  boolean deafens(StateDef state, Predicate<Expr> isTimer) {
    return (deaf.contains(state) && !reads(state.behaviour().paused(), isTimer))
        || (!state.isRoot() && deafens(state.parent(), isTimer));
  }

  /** Returns whether an active state makes the sends of a trigger wait. */
  boolean holdsBack(StateDef state, String trigger) {
    Predicate<Expr> isIt =
        part -> part instanceof Expr.TriggerRef named && named.name().equals(trigger);
    for (TransitionDef transition : state.transitions()) {
      if (transition.on().stream().anyMatch(isIt) || reads(transition.when(), isIt)) {
        return frozen.stream().anyMatch(each -> each.holds(state));
      }
    }
    return false;
  }

  /** Returns what this tick adds to a state's age. */
  long gain(StateDef state) {
    return gain(state, part -> false, true);
  }

  /** Returns the same for something that a state declares, and that is left alone if it is read. */
  long gain(StateDef state, Predicate<Expr> isIt, boolean followsPauses) {
    long outer = state.isRoot() ? TICK : gain(state.parent(), isIt, followsPauses);
    if (followsPauses
        && (deaf.contains(state) || frozen.contains(state))
        && !reads(state.behaviour().paused(), isIt)) {
      return 0;
    }
    return scales.containsKey(state) && !reads(state.behaviour().timeScale(), isIt)
        ? (long) Math.min(Math.rint(outer * scales.get(state)), MAX * TICK)
        : outer;
  }

  private static boolean reads(Expr expr, Predicate<Expr> isIt) {
    return expr != null
        && (isIt.test(expr)
            || (expr instanceof Expr.Member member && reads(member.subject(), isIt))
            || expr.operands().stream().anyMatch(part -> reads(part, isIt)));
  }

  /** Returns the product of the scales around a user of {@code dt}. */
  double scale(StateDef state) {
    double outer = state.isRoot() ? 1 : scale(state.parent());
    return state == reading ? outer : outer * scales.getOrDefault(state, 1.0);
  }

  /** Returns the earliest tick whose edges a state's transitions and actions see. */
  long seesEdgesSince(StateDef state) {
    StateDef nearest = state;
    while (!nearest.isRoot() && nearest.behaviour().paused() == null) {
      nearest = nearest.parent();
    }
    return reading == null ? resumed.getOrDefault(nearest, values.tick) : values.tick;
  }
}
