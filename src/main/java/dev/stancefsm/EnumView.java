package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The states of a machine or a layer as the game's own enum, from {@link Definition#view}.
 * Immutable; reading allocates nothing, and works on reloaded definitions.
 *
 * <p>A constant stands for the state whose name, or path inside the layer, has the same letters and
 * digits in any case: {@code WALL_RUN} for {@code WallRun} or {@code Wall Run}. Each constant must
 * mean one state, and each childless state must have a constant or lie inside one that has.
 *
 * @param <E> the game's enum
 */
public final class EnumView<E extends Enum<E>> {
  /** Inner states come before those around them. */
  private final List<State> states = new ArrayList<>();

  private final List<E> constants = new ArrayList<>();

  EnumView(Executable executable, StateDef scope, Class<E> type) {
    Problems problems = new Problems();
    List<StateDef> inside = executable.model().states().subList(scope.id() + 1, scope.lastId() + 1);
    Map<String, List<StateDef>> byName = new HashMap<>();
    Map<String, List<StateDef>> byPath = new HashMap<>();
    for (StateDef state : inside) {
      byName.computeIfAbsent(letters(state.name()), unused -> new ArrayList<>()).add(state);
      byPath
          .computeIfAbsent(
              letters(state.path().substring(scope.path().length())), unused -> new ArrayList<>())
          .add(state);
    }
    TreeMap<Integer, E> byId = new TreeMap<>();
    for (E constant : type.getEnumConstants()) {
      String key = letters(constant.name());
      List<StateDef> matches = byPath.getOrDefault(key, byName.getOrDefault(key, List.of()));
      String label = type.getSimpleName() + "." + constant.name();
      if (matches.isEmpty()) {
        problems.add(
            Code.UNKNOWN_STATE,
            scope.position(),
            label + " means no state in " + Words.quote(scope.label()),
            "Add the state, or remove the constant.");
      } else if (matches.size() > 1 || byId.put(matches.get(0).id(), constant) != null) {
        problems.add(
            Code.AMBIGUOUS_STATE,
            matches.get(0).position(),
            label + " does not have one state to itself",
            "Name each constant after a state's path, such as AIR_FALL for Air.Fall.");
      }
    }
    requireCovered(scope, byId, type.getSimpleName(), problems);
    if (problems.hasErrors()) {
      throw new DefinitionException(problems.list());
    }
    for (Map.Entry<Integer, E> entry : byId.descendingMap().entrySet()) {
      states.add(new State(executable, executable.model().states().get(entry.getKey())));
      executable.noteAsked(Cell.Kind.AGE, states.get(constants.size()).path());
      constants.add(entry.getValue());
    }
  }

  private static void requireCovered(
      StateDef state, NavigableMap<Integer, ?> named, String type, Problems problems) {
    boolean namedInside = !named.subMap(state.id(), false, state.lastId(), true).isEmpty();
    if (state.isLayered() && (namedInside || !named.containsKey(state.id()))) {
      problems.add(
          Code.NOT_ALLOWED,
          state.position(),
          Words.quote(state.label())
              + " has layers, so no one constant of "
              + type
              + " can tell its state",
          "Make a view of each layer.");
    } else if (state.isLeaf() && !isUnder(state, named)) {
      problems.add(
          Code.UNKNOWN_NAME,
          state.position(),
          type + " has no constant for " + Words.quote(state.label()),
          "Add one, or one for a state around it.");
    } else if (namedInside || !named.containsKey(state.id())) {
      for (StateDef child : state.children()) {
        requireCovered(child, named, type, problems);
      }
    }
  }

  private static boolean isUnder(StateDef state, Map<Integer, ?> named) {
    return named.containsKey(state.id()) || (!state.isRoot() && isUnder(state.parent(), named));
  }

  private static String letters(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the constant of the innermost active state that has one.
   *
   * @throws IllegalStateException if there is none: see {@link #of(StateMachine, Enum)}
   */
  public E of(StateMachine<?> machine) {
    int index = activeIndex(machine);
    if (index < 0) {
      throw new IllegalStateException("no constant stands for the active states of " + machine);
    }
    return constants.get(index);
  }

  /**
   * Returns a fallback where there is no constant: while the layer is inactive, or in a state that
   * a reload has added.
   */
  public E of(StateMachine<?> machine, E fallback) {
    int index = activeIndex(machine);
    return index < 0 ? fallback : constants.get(index);
  }

  private int activeIndex(StateMachine<?> machine) {
    for (int i = 0; i < states.size(); i++) {
      if (machine.isIn(states.get(i))) {
        return i;
      }
    }
    return -1;
  }
}
