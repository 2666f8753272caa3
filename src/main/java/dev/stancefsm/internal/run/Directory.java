package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a machine's parts by name, also by the names that they used to have. Lookups allocate
 * nothing.
 */
public final class Directory {
  /** A kind of part that has an index. */
  public enum Kind {
    TRIGGER,
    VAR,
    TIMER;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Model machine;
  private final Map<String, Integer> triggers = new LinkedHashMap<>();
  private final Map<String, Integer> vars = new LinkedHashMap<>();
  private final Map<String, Integer> timers = new LinkedHashMap<>();
  private final Map<String, List<StateDef>> formerly = new HashMap<>();

  Directory(Model machine) {
    this.machine = machine;
    for (TriggerDef trigger : machine.triggers()) {
      triggers.put(trigger.name(), trigger.index());
    }
    for (VarDef variable : machine.vars()) {
      vars.put(variable.name(), variable.index());
    }
    for (TimerDef timer : machine.timers()) {
      timers.put(timer.name(), timer.index());
    }
    for (StateDef state : machine.states()) {
      for (String old : state.isRoot() ? List.<String>of() : state.traits().formerly()) {
        formerly.computeIfAbsent(old, unused -> new ArrayList<>()).add(state);
      }
    }
  }

  /** Returns the index of a part, or -1. */
  public int find(Kind kind, String name) {
    Integer index = of(kind).get(name);
    return index == null ? -1 : index;
  }

  public Set<String> names(Kind kind) {
    return Collections.unmodifiableSet(of(kind).keySet());
  }

  private Map<String, Integer> of(Kind kind) {
    return kind == Kind.TRIGGER ? triggers : kind == Kind.VAR ? vars : timers;
  }

  /** Returns the state that a reference means from the root, or that was formerly called so. */
  public @Nullable StateDef state(String reference) {
    StateDef state = machine.index().find(machine.root(), reference);
    return state != null ? state : renamed(reference);
  }

  /** Returns whether any state has a name, or was formerly called so. */
  public boolean hasOrHad(String name) {
    return machine.index().names().contains(name) || formerly.containsKey(name);
  }

  /** Returns the names and paths that states list under {@code formerly}. */
  Set<String> formerNames() {
    return formerly.keySet();
  }

  /** Returns the child of a state that has, or used to have, a name. */
  public @Nullable StateDef child(StateDef parent, String name) {
    StateDef child = machine.index().child(parent, name);
    List<StateDef> renamed = formerly.getOrDefault(name, List.of());
    for (int i = 0; child == null && i < renamed.size(); i++) {
      child = renamed.get(i).parent() == parent ? renamed.get(i) : null;
    }
    return child;
  }

  /**
   * Returns what has become of a state of an earlier version of this machine, or null if it is
   * gone: it is found by its path, through renames, or by its name if it has merely moved.
   */
  public @Nullable StateDef successor(OldState old) {
    OldState above = old.parent();
    StateDef parent = above == null ? machine.root() : successor(above);
    StateDef state = parent == null ? null : child(parent, old.name());
    if (state == null && above != null) {
      state = renamed(old.path());
    }
    return state != null || !old.unique() ? state : state(old.name());
  }

  private @Nullable StateDef renamed(String old) {
    List<StateDef> states = formerly.get(old);
    return states != null && states.size() == 1 ? states.get(0) : null;
  }
}
