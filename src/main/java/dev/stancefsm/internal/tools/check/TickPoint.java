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
 * A point within a tick. An action, or a sensor that a question runs, can change what a later
 * condition reads. So each input has a version, which goes up whenever something may have changed
 * it. The version is part of the input's key, and two readings agree only if their keys do.
 */
final class TickPoint {
  /** Past this many, names are no longer followed one by one. */
  private static final int MAX_NAMES = 32;

  private final Quantities quantities;

  /** The versions of all the answers of the game, all vars, and all timers and triggers. */
  private int game;

  private int vars;
  private int signals;

  /**
   * Later versions of single names. Like {@link #sensed}, never changed, so copies can share it.
   */
  private Map<String, Integer> changed = Map.of();

  /** The sensors that are sure to have run in this tick. */
  Set<String> sensed = Set.of();

  /** Whether reading can run a sensor, and so change the game's answers. */
  private final boolean senses;

  private TickPoint(Quantities quantities, boolean senses) {
    this.quantities = quantities;
    this.senses = senses;
  }

  static TickPoint startOfTick(Quantities quantities) {
    return new TickPoint(quantities, quantities.hasSensors);
  }

  /** Returns a point at which the game's answers stand still, whatever is read. */
  static TickPoint still(Quantities quantities) {
    return new TickPoint(quantities, false);
  }

  TickPoint copy() {
    TickPoint copy = new TickPoint(quantities, senses);
    copy.game = game;
    copy.vars = vars;
    copy.signals = signals;
    copy.changed = changed;
    copy.sensed = sensed;
    return copy;
  }

  /**
   * Returns the key of a name as it is now. The kind is the bit of {@link ActionFacts} that covers
   * it.
   */
  String key(String name, int kind) {
    return name
        + "@"
        + Math.max(kind == ActionFacts.VARS ? vars : signals, changed.getOrDefault(name, 0));
  }

  /** Returns whether a timer or trigger is true now. */
  Quantity signal(Expr signal, String name) {
    return quantities.of(key(name, ActionFacts.SIGNALS), signal, Set.of(name));
  }

  /** Runs the sensors of one of the game's values, and returns its key. */
  String ask(Signature function) {
    for (Signature sensor : senses ? function.sensors() : List.<Signature>of()) {
      if (!sensed.contains(sensor.name())) {
        change(ActionFacts.GAME);
        if (sensed.size() < MAX_NAMES) {
          sensed = new HashSet<>(sensed);
          sensed.add(sensor.name());
        }
      }
    }
    return function.name() + "?" + game;
  }

  /** Allows for expressions that were not looked into, and may have run sensors. */
  void skipReadings() {
    change(senses ? ActionFacts.GAME : 0);
  }

  /** Allows for actions that may or may not run. */
  void pass(List<Action> actions) {
    for (Action action : Walk.flatten(actions)) {
      skipReadings();
      ActionFacts facts = ActionFacts.of(action);
      if (facts.callsGame() || changed.size() >= MAX_NAMES) {
        change(facts.effects());
      } else if (facts.effects() != 0) {
        changed = new HashMap<>(changed);
        for (Expr own : Walk.changedBy(action)) {
          changed.put(ExprText.of(own), quantities.version());
        }
      }
    }
  }

  /** Gives new versions to all that some {@link ActionFacts#effects} cover. */
  void change(int effects) {
    game = (effects & ActionFacts.GAME) == 0 ? game : quantities.version();
    vars = (effects & ActionFacts.VARS) == 0 ? vars : quantities.version();
    signals = (effects & ActionFacts.SIGNALS) == 0 ? signals : quantities.version();
  }
}
