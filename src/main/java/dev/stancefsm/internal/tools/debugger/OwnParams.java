package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.ParamChange;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Lays the page's numbers and booleans over a machine's own params, and tells them from those that
 * the game has set. Whoever sets a param last has their way, but the page's values outlast a
 * restore, a reset and a reload.
 */
final class OwnParams {
  /** The values that the game has set, and the value that every param has. */
  record Seen(Map<String, Value> ofGame, Map<String, Value> all) {}

  private final Instance machine;
  private final Map<String, Value> wanted = new ConcurrentHashMap<>();
  private final Set<String> overruled = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean due = new AtomicBoolean();
  private volatile Seen seen = new Seen(Map.of(), Map.of());

  /** All that the page ever set, which a game's snapshot may bring back long after. */
  private final Set<ParamChange> everSet = new HashSet<>();

  private boolean applying;

  OwnParams(Instance machine) {
    this.machine = machine;
  }

  // For any thread.

  void want(Map<String, Value> values) {
    wanted.putAll(values);
    wanted.keySet().retainAll(values.keySet());
    due.set(true);
  }

  Map<String, Value> wanted() {
    return Map.copyOf(wanted);
  }

  /** Returns, once, whether the game has set a param over the page's value. */
  boolean wasOverruled(String name) {
    return overruled.remove(name);
  }

  Seen seen() {
    return seen;
  }

  // For the game's thread, between ticks.

  /** Returns the live set of all that the page ever set, which a pooled machine may still hold. */
  Set<ParamChange> everSet() {
    return everSet;
  }

  void applyIfDue() {
    if (due.get()) {
      apply();
    }
  }

  void retuned(Cell param) {
    if (!applying) {
      everSet.remove(ParamChange.of(machine, param));
      if (wanted.remove(param.name()) != null) {
        overruled.add(param.name());
      }
      apply();
    }
  }

  /** Gives each param the page's value, or else the game's, or else the definition's. */
  void apply() {
    due.set(false);
    applying = true;
    Map<String, Value> ofGame = new HashMap<>();
    for (Cell param : machine.layout().params()) {
      ParamChange now = ParamChange.of(machine, param);
      Value games = everSet.contains(now) ? seen.ofGame().get(param.name()) : now.value();
      if (games != null) {
        ofGame.put(param.name(), games);
      }
      ParamChange next = new ParamChange(param.name(), wanted.getOrDefault(param.name(), games));
      if (!next.equals(now)) {
        next.giveTo(machine);
        if (!Objects.equals(next.value(), games)) {
          everSet.add(next);
        }
      }
    }
    applying = false;
    Map<String, Value> all = new HashMap<>();
    machine
        .model()
        .params()
        .forEach(param -> all.put(param.name(), machine.paramValue(param.name())));
    seen = new Seen(ofGame, all);
  }
}
