package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A point within a tick. Each input has a version, which goes up whenever something may have
 * changed it, so that two readings are taken to agree only if nothing came between them.
 */
final class Moment {
  /** What actions can change, as bits. The game may also write vars from its actions. */
  static final int GAME = 1;

  static final int VARS = 2;
  static final int SIGNALS = 4;

  private static final int MOST_NAMES = 32;

  private final Unknowns unknowns;
  private int game;
  private int vars;
  private int signals;

  /** These two are replaced and never changed, so copies can share them. */
  private Map<String, Integer> changed = Map.of();

  /** The sensors that are sure to have run in this tick. */
  Set<String> sensed = Set.of();

  /** Whether reading can run a sensor, and so change the game's answers. */
  private final boolean senses;

  private Moment(Unknowns unknowns, boolean senses) {
    this.unknowns = unknowns;
    this.senses = senses;
  }

  static Moment startOfTick(Unknowns unknowns) {
    return new Moment(unknowns, unknowns.hasSensors);
  }

  /** Returns a moment at which the game's answers stand still, whatever is read. */
  static Moment still(Unknowns unknowns) {
    return new Moment(unknowns, false);
  }

  Moment copy() {
    Moment copy = new Moment(unknowns, senses);
    copy.game = game;
    copy.vars = vars;
    copy.signals = signals;
    copy.changed = changed;
    copy.sensed = sensed;
    return copy;
  }

  static int effects(Action action) {
    if (action instanceof Action.Call) {
      return GAME | VARS;
    }
    return action instanceof Action.Assign ? VARS : action instanceof Action.Send ? 0 : SIGNALS;
  }

  /** Returns the key of a var, timer or trigger as it is now. */
  String key(Expr own) {
    String name = ExprText.of(own);
    int all = own instanceof Expr.VarRef ? vars : signals;
    return name + "@" + Math.max(all, changed.getOrDefault(name, 0));
  }

  /** Runs the sensors of one of the game's values, and returns its key. */
  String ask(Signature function) {
    for (Signature sensor : senses ? function.sensors() : List.<Signature>of()) {
      if (!sensed.contains(sensor.name())) {
        change(GAME);
        if (sensed.size() < MOST_NAMES) {
          sensed = new HashSet<>(sensed);
          sensed.add(sensor.name());
        }
      }
    }
    return function.name() + "?" + game;
  }

  /** Allows for readings that were not looked into. */
  void skipReadings() {
    change(senses ? GAME : 0);
  }

  /** Allows for actions that may or may not run. */
  void pass(List<Action> actions) {
    for (Action action : actions) {
      skipReadings();
      if (action instanceof Action.Call || changed.size() >= MOST_NAMES) {
        change(effects(action));
      } else if (effects(action) != 0) {
        changed = new HashMap<>(changed);
        for (Expr own : Walk.changedBy(action)) {
          changed.put(ExprText.of(own), unknowns.version());
        }
      }
    }
  }

  void change(int effects) {
    game = (effects & GAME) == 0 ? game : unknowns.version();
    vars = (effects & VARS) == 0 ? vars : unknowns.version();
    signals = (effects & SIGNALS) == 0 ? signals : unknowns.version();
  }
}
