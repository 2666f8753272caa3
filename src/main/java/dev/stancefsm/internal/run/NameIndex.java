package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds a machine's parts by name, also by the names that they used to have. Lookups allocate
 * nothing.
 */
public final class NameIndex {
  private final Model machine;
  private final Layout layout;
  private final List<List<String>> fieldNames = new ArrayList<>();
  private final Map<String, ParamDef> params = new HashMap<>();

  /** The full names for other spellings that a game has used, so that those allocate only once. */
  private final Map<String, String> spellings = new ConcurrentHashMap<>();

  private final Map<String, List<StateDef>> formerly = new HashMap<>();

  NameIndex(Model machine, Layout layout) {
    this.machine = machine;
    this.layout = layout;
    for (TriggerDef trigger : machine.triggers()) {
      List<String> names = new ArrayList<>(0);
      for (VarDef field : trigger.fields()) {
        names.add(field.name().substring(trigger.name().length() + 1).intern());
      }
      fieldNames.add(names);
    }
    for (ParamDef param : machine.params()) {
      params.put(param.name(), param);
    }
    for (StateDef state : machine.states()) {
      for (String old : state.isRoot() ? List.<String>of() : state.traits().formerly()) {
        formerly.computeIfAbsent(old, unused -> new ArrayList<>()).add(state);
      }
    }
  }

  /** Returns the cell of a var, a timer or the like that has or had a name; or else null. */
  public @Nullable Cell cell(Cell.Kind kind, String name) {
    Cell cell = cells(kind).get(name);
    return cell != null ? cell : cells(kind).get(fullName(name));
  }

  /** Returns the same for a name that a state of an earlier version declared. */
  public @Nullable Cell cell(Cell.Kind kind, @Nullable OldState owner, String name) {
    int step =
        kind == Cell.Kind.STEP
            ? name.lastIndexOf(' ')
            : kind == Cell.Kind.FIELD ? name.indexOf('.') : -1;
    if (step >= 0 && !machine.renamed().containsKey(name)) {
      // These are parts of a timer or a trigger, and follow its name.
      Cell whole =
          cell(
              kind == Cell.Kind.STEP ? Cell.Kind.TIMER : Cell.Kind.TRIGGER,
              owner,
              name.substring(0, step));
      return whole == null ? null : cells(kind).get(whole.name() + name.substring(step));
    }
    Cell cell = cells(kind).get(machine.renamed().getOrDefault(name, name));
    StateDef state = owner == null ? null : successor(owner);
    if (cell != null || owner == null || state == null) {
      return cell;
    }
    StateDef heir = heir(owner, state);
    cell = cells(kind).get(within(state, name));
    return cell != null || heir == null ? cell : cells(kind).get(within(heir, name));
  }

  /** Follows a rename, and puts a state's present path in place of any reference to it. */
  public String fullName(String name) {
    String known = machine.renamed().get(name);
    int dot = name.lastIndexOf('.');
    known = known != null || dot < 0 ? known : spellings.get(name);
    StateDef owner = known != null || dot < 0 ? null : owner(name.substring(0, dot));
    if (owner != null) {
      known = within(owner, name);
      spellings.put(name, known);
    }
    return known == null ? name : known;
  }

  private @Nullable StateDef owner(String reference) {
    StateDef owner = state(reference);
    String[] names = reference.split("\\.", -1);
    OldState old = null;
    for (int i = 0; owner == null && i < Math.min(names.length, Limits.STATE_LEVELS); i++) {
      old = OldState.under(old, names[i], false);
    }
    return old == null ? owner : successor(old);
  }

  private String within(StateDef owner, String name) {
    String full = owner.qualify(name.substring(name.lastIndexOf('.') + 1));
    return machine.renamed().getOrDefault(full, full);
  }

  /** Returns the text of an expression with each name that has been changed brought up to date. */
  public String upToDate(String expression) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < expression.length(); ) {
      char first = expression.charAt(at);
      int end =
          first == '\'' || first == '"'
              ? expression.indexOf(first, at + 1) + 1
              : Names.endOfPath(expression, at);
      String word = expression.substring(at, Math.max(end, at + 1));
      text.append(fullName(word));
      at += word.length();
    }
    return text.toString();
  }

  /** Returns the {@linkplain Cell#index index} of that cell, or -1. */
  public int find(Cell.Kind kind, String name) {
    Cell cell = cell(kind, name);
    return cell == null ? -1 : cell.index();
  }

  /** Returns the own names of a trigger's fields, in their order. */
  public List<String> fieldNames(int trigger) {
    return fieldNames.get(trigger);
  }

  /** Returns a param that the machine has, by its full name. */
  ParamDef param(String name) {
    return Objects.requireNonNull(params.get(name));
  }

  public Set<String> names(Cell.Kind kind) {
    return Collections.unmodifiableSet(cells(kind).keySet());
  }

  private Map<String, Cell> cells(Cell.Kind kind) {
    return layout.byName(kind);
  }

  /** Returns the state that a reference means from the root, or that was formerly called so. */
  public @Nullable StateDef state(String reference) {
    StateDef state = machine.index().find(machine.root(), reference);
    return state != null ? state : renamed(reference);
  }

  /** Returns the names and paths that states list under {@code formerly}. */
  Set<String> formerNames() {
    return formerly.keySet();
  }

  /**
   * Returns what has become of a state of an earlier version of this machine, or null if it is
   * gone. In order, that is the state with its path, the one that had its path, the child of what
   * has become of its parent that has or had its name, or the only state with its name.
   */
  public @Nullable StateDef successor(OldState old) {
    OldState above = old.parent();
    StateDef state = atPath(old);
    if (state == null && above != null) {
      state = renamed(old.path());
    }
    if (state == null) {
      StateDef parent = above == null ? machine.root() : successor(above);
      state = child(parent, old.name());
      if (state == null && above != null && parent != null) {
        state = child(heir(above, parent), old.name());
      }
    }
    if (state == null && above == null) {
      state = renamed(old.path());
    }
    return state != null || !old.unique() ? state : state(old.name());
  }

  /**
   * Returns the state inside an old state's successor that says it was the old one, as when a leaf
   * has been made a child of a new state with its name; or else null.
   */
  public @Nullable StateDef heir(OldState old, StateDef successor) {
    StateDef heir = inside(successor, old.path());
    return heir != null ? heir : inside(successor, old.name());
  }

  private @Nullable StateDef inside(StateDef outer, String former) {
    List<StateDef> states = formerly.getOrDefault(former, List.of());
    for (int i = 0; i < states.size(); i++) {
      if (outer.encloses(states.get(i))) {
        return states.get(i);
      }
    }
    return null;
  }

  private @Nullable StateDef atPath(OldState old) {
    StateDef parent = old.parent() == null ? machine.root() : atPath(old.parent());
    return parent == null ? null : machine.index().child(parent, old.name());
  }

  /** Returns the child of a state that has, or used to have, a name. */
  private @Nullable StateDef child(@Nullable StateDef parent, String name) {
    StateDef child = parent == null ? null : machine.index().child(parent, name);
    List<StateDef> renamed = formerly.getOrDefault(name, List.of());
    for (int i = 0; child == null && i < renamed.size(); i++) {
      child = renamed.get(i).parent() == parent ? renamed.get(i) : null;
    }
    return child;
  }

  /** Of several that list a name, one that still has it can only mean that it has moved. */
  private @Nullable StateDef renamed(String old) {
    List<StateDef> states = formerly.getOrDefault(old, List.of());
    for (int i = 0; i < states.size(); i++) {
      if (states.size() == 1 || states.get(i).name().equals(old)) {
        return states.get(i);
      }
    }
    return null;
  }
}
