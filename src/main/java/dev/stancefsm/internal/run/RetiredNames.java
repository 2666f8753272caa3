package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.StateDef;
import java.util.EnumMap;
import java.util.EnumSet;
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

  /**
   * What has become of the name of a var, a timer or the like.
   *
   * @param now its cell; null if it is gone
   * @param types those that it has had
   */
  private record Fate(@Nullable Cell now, Set<Cell.Type> types) {}

  private final Map<Cell.Kind, Map<String, Fate>> names = new EnumMap<>(Cell.Kind.class);

  private RetiredNames() {}

  /** Returns what the next version has retired, given that the old one had retired these. */
  RetiredNames passedOn(Executable old, Executable next) {
    RetiredNames heir = new RetiredNames();
    for (Cell.Kind kind : Cell.Kind.values()) {
      Set<String> known = new HashSet<>(names.getOrDefault(kind, Map.of()).keySet());
      for (Cell cell : old.layout().cells(kind)) {
        known.add(cell.name());
        known.add(
            cell.name()
                .substring(
                    Math.max(0, cell.state().path().length() - cell.state().name().length())));
      }
      known.addAll(old.model().renamed().keySet());
      Map<String, Fate> fates = new HashMap<>();
      for (String name : known) {
        Fate fate = fate(kind, name, old, next);
        if (fate != null) {
          fates.put(name, fate);
          // A field is asked for under the present name of its trigger.
          int dot = kind == Cell.Kind.FIELD ? name.lastIndexOf('.') : -1;
          Cell trigger =
              dot < 0 ? null : heir.cell(next, Cell.Kind.TRIGGER, name.substring(0, dot));
          if (trigger != null) {
            fates.putIfAbsent(trigger.name() + name.substring(dot), fate);
          }
        }
      }
      heir.names.put(kind, fates);
    }
    for (String reference : references(old, next)) {
      StateDef meant = old.nameIndex().state(reference);
      if (next.nameIndex().state(reference) == null && (meant != null || hadState(reference))) {
        StateDef was = meant != null ? meant : state(reference);
        heir.states.put(
            reference,
            was == null ? null : next.nameIndex().successor(OldState.of(old.model(), was)));
      }
    }
    return heir;
  }

  /** Returns null for a name that the next version answers to just as the others did. */
  private @Nullable Fate fate(Cell.Kind kind, String name, Executable old, Executable next) {
    Cell was = cell(old, kind, name);
    Fate earlier = fate(kind, name);
    Set<Cell.Type> types =
        earlier == null ? EnumSet.noneOf(Cell.Type.class) : EnumSet.copyOf(earlier.types());
    if (was != null) {
      types.add(was.type());
    }
    Cell now = next.nameIndex().cell(kind, name);
    if (types.isEmpty() || (now != null && types.equals(EnumSet.of(now.type())))) {
      return null;
    }
    return new Fate(
        now != null || was == null
            ? now
            : next.nameIndex()
                .cell(kind, OldState.unlessRoot(old.model(), was.state()), was.name()),
        types);
  }

  private @Nullable Fate fate(Cell.Kind kind, String name) {
    Map<String, Fate> fates = names.get(kind);
    return fates == null ? null : fates.get(name);
  }

  /** Returns each way to name a state of the old version that the edit may have spoilt. */
  private Set<String> references(Executable old, Executable next) {
    Set<String> references = new HashSet<>(states.keySet());
    references.addAll(old.nameIndex().formerNames());
    for (StateDef state : old.model().states().subList(1, old.model().states().size())) {
      StateDef namesake = next.nameIndex().state(state.name());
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

  /** Returns the cell that a present or a retired name means in the executable that has these. */
  public @Nullable Cell cell(Executable executable, Cell.Kind kind, String name) {
    Cell cell = executable.nameIndex().cell(kind, name);
    Fate fate = cell == null ? fate(kind, name) : null;
    return fate == null ? cell : fate.now();
  }

  public boolean had(Cell.Kind kind, String name) {
    return fate(kind, name) != null;
  }

  public boolean had(Cell.Kind kind, String name, Cell.Type type) {
    Fate fate = fate(kind, name);
    return fate != null && fate.types().contains(type);
  }
}
