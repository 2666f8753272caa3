package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names that earlier versions of a definition answered to and the present one does not. A game
 * goes on using them, through any number of edits. Immutable; lookups allocate nothing.
 */
public final class RetiredNames {
  static final RetiredNames NONE = new RetiredNames();

  /** What each reference has come to mean; null if its state is gone. */
  private final Map<String, @Nullable StateDef> states = new HashMap<>();

  private final Map<Cell.Kind, Set<String>> parts = new EnumMap<>(Cell.Kind.class);
  private final Map<ValueType, Set<String>> vars = new EnumMap<>(ValueType.class);

  private RetiredNames() {}

  /** Returns what the next version has retired, given that the old one had retired these. */
  RetiredNames passedOn(Executable old, Executable next) {
    RetiredNames heir = new RetiredNames();
    for (Cell.Kind kind : Cell.Kind.values()) {
      Set<String> names = new HashSet<>(parts.getOrDefault(kind, Set.of()));
      names.addAll(old.directory().names(kind));
      names.removeAll(next.directory().names(kind));
      heir.parts.put(kind, names);
    }
    for (ValueType type : ValueType.values()) {
      Set<String> names = new HashSet<>(vars.getOrDefault(type, Set.of()));
      names.addAll(varsOf(old.model(), type));
      names.removeAll(varsOf(next.model(), type));
      heir.vars.put(type, names);
    }
    for (String reference : references(old, next)) {
      StateDef meant = old.directory().state(reference);
      if (next.directory().state(reference) == null && (meant != null || hadState(reference))) {
        StateDef was = meant != null ? meant : state(reference);
        heir.states.put(
            reference,
            was == null ? null : next.directory().successor(OldState.of(old.model(), was)));
      }
    }
    return heir;
  }

  private static Set<String> varsOf(Model machine, ValueType type) {
    Set<String> names = new HashSet<>();
    for (VarDef variable : machine.vars()) {
      if (variable.initial().type() == type) {
        names.add(variable.name());
      }
    }
    return names;
  }

  /** Returns each way to name a state of the old version that the edit may have spoilt. */
  private Set<String> references(Executable old, Executable next) {
    Set<String> references = new HashSet<>(states.keySet());
    references.addAll(old.directory().formerNames());
    for (StateDef state : old.model().states().subList(1, old.model().states().size())) {
      StateDef namesake = next.directory().state(state.name());
      String path = state.path();
      if (namesake == null
          || !namesake.path().equals(path)
          || !next.model().index().isUnique(state.name())) {
        int dot = -1;
        do {
          references.add(path.substring(dot + 1));
          dot = path.indexOf('.', dot + 1);
        } while (dot >= 0);
      }
    }
    return references;
  }

  /** Returns what an old reference means now, or null if it means nothing. */
  public @Nullable StateDef state(String reference) {
    return states.get(reference);
  }

  public boolean hadState(String reference) {
    return states.containsKey(reference);
  }

  public boolean had(Cell.Kind kind, String name) {
    return parts.getOrDefault(kind, Set.of()).contains(name);
  }

  public boolean hadVar(String name, ValueType type) {
    return vars.getOrDefault(type, Set.of()).contains(name);
  }
}
