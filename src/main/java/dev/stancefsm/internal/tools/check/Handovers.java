package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds the transitions by which two look-alike siblings only hand over to each other, as Run and
 * RunOnSlope do. Were the two made one, these would go.
 */
final class Handovers {
  private final Function<StateDef, List<TransitionDef>> transitions;
  private final Map<String, Boolean> timedConditions = new HashMap<>();

  /** All of them, in file order. */
  final List<TransitionDef> all = new ArrayList<>();

  /** The numbers in {@code bodies}, by state id, are equal for states that do the same. */
  Handovers(Model machine, Function<StateDef, List<TransitionDef>> transitions, int[] bodies) {
    this.transitions = transitions;
    Set<List<StateDef>> links = new HashSet<>();
    for (StateDef state : machine.states()) {
      for (TransitionDef transition : transitions.apply(state)) {
        if (isPlain(transition) && bodies[state.id()] == bodies[target(transition).id()]) {
          all.add(transition);
          links.add(List.of(state, target(transition)));
        }
      }
    }
    // A handover goes both ways.
    all.removeIf(handover -> !links.contains(List.of(target(handover), handover.source())));
  }

  static StateDef target(TransitionDef handover) {
    return handover.targets().get(0);
  }

  private static boolean isPlain(TransitionDef transition) {
    if (transition.targets().size() != 1 || !transition.source().isLeaf()) {
      return false;
    }
    StateDef source = transition.source();
    StateDef target = target(transition);
    return transition.via() == null
        && transition.on().isEmpty()
        && transition.weight() == null
        && transition.after() == null
        && transition.actions().isEmpty()
        && source != target
        && source.parent() == target.parent()
        && (acts(source) || areNamedAlike(source, target));
  }

  /** States with no actions are there for the game to ask about, and so differ by their names. */
  static boolean acts(StateDef state) {
    return !Walk.ownActions(state).isEmpty();
  }

  /** Returns whether one name is the other with a word added, as RunOnSlope is to Run. */
  static boolean areNamedAlike(StateDef one, StateDef other) {
    boolean first = one.name().length() < other.name().length();
    String shorter = (first ? one : other).name();
    String longer = (first ? other : one).name();
    return longer.startsWith(shorter)
        && longer.length() > shorter.length() + 1
        && !Character.isLowerCase(longer.charAt(shorter.length()))
        && !Character.isDigit(longer.charAt(shorter.length()));
  }

  /** Returns those whose taking shows in nothing but the name of the active state. */
  List<TransitionDef> unnoticed() {
    Set<Integer> candidates = new HashSet<>();
    all.forEach(handover -> candidates.add(handover.id()));
    Set<StateDef> seen = new HashSet<>();
    List<TransitionDef> found = new ArrayList<>();
    for (TransitionDef handover : all) {
      StateDef state = handover.source();
      if (seen.add(state) && isQuiet(state)) {
        // Only those at the end of the list: taking an earlier one delays the rest by a tick.
        List<TransitionDef> own = transitions.apply(state);
        for (int i = own.size() - 1;
            i >= 0
                && candidates.contains(own.get(i).id())
                && !TransitionFacts.leavesATrace(own.get(i))
                && !TransitionFacts.holdsSendsBack(own.get(i));
            i--) {
          found.add(own.get(i));
        }
      }
    }
    return found;
  }

  /** Returns whether leaving a state and entering its twin runs no action and restarts no wait. */
  private boolean isQuiet(StateDef state) {
    StateDef.Behaviour does = state.behaviour();
    List<TransitionDef> own = transitions.apply(state);
    boolean[] timed = {own.stream().anyMatch(transition -> transition.after() != null)};
    Walk.in(state, own, part -> timed[0] |= isTimed(part));
    return !timed[0]
        && !state.traits().instant()
        && !state.hasOwnClock()
        && does.enter().isEmpty()
        && does.exit().isEmpty()
        && (does.tick().isEmpty() || state.ticksOnEnter());
  }

  /** Answers are kept, since conditions that use each other can be exponential when written out. */
  private boolean isTimed(Expr part) {
    if (!(part instanceof Expr.ConditionRef reference)) {
      return part instanceof Expr.StateTime;
    }
    Boolean known = timedConditions.get(reference.condition().name());
    if (known == null) {
      known = Walk.parts(reference.condition().body(), Expr.class).stream().anyMatch(this::isTimed);
      timedConditions.put(reference.condition().name(), known);
    }
    return known;
  }
}
