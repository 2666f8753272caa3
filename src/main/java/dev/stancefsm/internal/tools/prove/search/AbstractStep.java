package dev.stancefsm.internal.tools.prove.search;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.TRUE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.not;

import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A step as an abstraction sees it: a transition relation. */
final class AbstractStep {
  final Abstraction view;
  final Step step;

  /** Each term that matters to the step, with its constraint. */
  final Map<Term, Integer> terms = new LinkedHashMap<>();

  private final Atoms atoms;
  private final Bdd bdd;
  private final List<Integer> nexts = new ArrayList<>();
  private final Set<Integer> variables = new TreeSet<>();
  private final int nextVariables;

  /** Holds for two abstract states if the step may lead from one to the other. */
  final int transitions;

  AbstractStep(Abstraction view, Step step) {
    this.view = view;
    this.step = step;
    this.atoms = view.atoms;
    this.bdd = atoms.bdd;
    for (Unknown part : view.tracked) {
      nexts.add(view.next(part, Objects.requireNonNull(step.next().get(part))));
    }
    Deque<Integer> open = new ArrayDeque<>(nexts);
    open.add(step.allowed());
    while (!open.isEmpty()) {
      for (int variable : bdd.support(List.of(open.pop()))) {
        Term owner = atoms.owner(variable);
        if (variables.add(variable) && !Atoms.isNext(variable) && !terms.containsKey(owner)) {
          terms.put(owner, view.constraint(owner));
          open.add(view.constraint(owner));
        }
      }
    }
    nextVariables = variables(Atoms::isNext);
    transitions = conjoin(parts(), variable -> !isTracked(variable));
  }

  private boolean isTracked(int variable) {
    return Atoms.bit(variable) >= 0 && view.tracked.contains(atoms.owner(variable));
  }

  private int variables(IntPredicate wanted) {
    return bdd.all(variables.stream().filter(wanted::test).toList());
  }

  /** Returns all that must hold for the step. */
  List<Integer> parts() {
    List<Integer> parts = new ArrayList<>(List.of(step.allowed()));
    parts.addAll(terms.values());
    parts.addAll(nexts);
    return parts;
  }

  private List<Integer> constraints(Predicate<Term> wanted) {
    List<Integer> found = new ArrayList<>();
    terms.keySet().stream().filter(wanted).forEach(term -> found.add(terms.get(term)));
    return found;
  }

  /**
   * Joins conditions, and quantifies the hidden variables. Each round takes the variable whose
   * conditions have the fewest variables between them, and joins just those.
   */
  private int conjoin(List<Integer> conditions, IntPredicate hidden) {
    int mark = bdd.size();
    List<Integer> parts = new ArrayList<>(conditions);
    List<Set<Integer>> supports = new ArrayList<>();
    parts.forEach(part -> supports.add(bdd.support(List.of(part))));
    for (BitSet bucket = narrowest(supports, hidden);
        !bucket.isEmpty();
        bucket = narrowest(supports, hidden)) {
      List<Integer> joined = new ArrayList<>();
      Set<Integer> gone = new HashSet<>();
      for (int i = bucket.length() - 1; i >= 0; i = bucket.previousSetBit(i - 1)) {
        joined.add(0, parts.remove(i));
        gone.addAll(supports.remove(i));
      }
      Set<Integer> left = new HashSet<>(gone);
      gone.removeIf(
          variable ->
              !hidden.test(variable)
                  || supports.stream().anyMatch(other -> other.contains(variable)));
      left.removeAll(gone);
      int last = joined.remove(joined.size() - 1);
      parts.add(0, bdd.andExists(joined.stream().reduce(TRUE, bdd::and), last, bdd.all(gone)));
      supports.add(0, left);
      bdd.tidy(mark, parts);
    }
    return parts.stream().reduce(TRUE, bdd::and);
  }

  /** Returns what some conditions together say of some terms. */
  int onlyOf(Set<Term> kept, List<Integer> conditions) {
    return conjoin(conditions, variable -> !kept.contains(atoms.owner(variable)));
  }

  private BitSet narrowest(List<Set<Integer>> supports, IntPredicate hidden) {
    Map<Integer, BitSet> buckets = new TreeMap<>();
    for (int i = 0; i < supports.size(); i++) {
      for (int variable : supports.get(i)) {
        if (hidden.test(variable)) {
          buckets.computeIfAbsent(variable, unused -> new BitSet()).set(i);
        }
      }
    }
    BitSet narrowest = new BitSet();
    int least = Integer.MAX_VALUE;
    for (BitSet bucket : new LinkedHashSet<>(buckets.values())) {
      Set<Integer> union = new HashSet<>();
      bucket.stream().forEach(i -> union.addAll(supports.get(i)));
      bdd.spend(union.size() / 4);
      narrowest = union.size() < least ? bucket : narrowest;
      least = Math.min(least, union.size());
    }
    return narrowest;
  }

  /** Returns the states from which the step may lead into some. */
  int before(int states) {
    int after = bdd.shift(states, Atoms.NEXT);
    return bdd.andExists(transitions, after, nextVariables);
  }

  private static boolean has(Term term, Predicate<Unknown> kind) {
    return term instanceof Unknown unknown && kind.test(unknown);
  }

  /** The step as a game, in which the inputs must win whatever the abstraction does not know. */
  final class Game {
    private final Predicate<Term> state = term -> has(term, Unknown::isState);

    private final int possible = conjoin(constraints(state), any -> false);
    private final int inputs = variables(variable -> hasInput(atoms.owner(variable)));
    private final int untracked = variables(this::isUntracked);
    private final int outcomes;
    private final int legal;

    Game() {
      Predicate<Term> free = state.or(AbstractStep.this::hasInput).negate();
      List<Integer> parts = constraints(free);
      parts.add(not(step.allowed()));
      int refused = conjoin(parts, variable -> free.test(atoms.owner(variable)));
      legal =
          bdd.and(conjoin(constraints(AbstractStep.this::hasInput), any -> false), not(refused));
      parts.set(parts.size() - 1, bdd.and(legal, possible));
      parts.addAll(nexts);
      outcomes = conjoin(parts, variable -> free.test(atoms.owner(variable)));
    }

    /**
     * Returns the states, with what is untracked, from which no inputs are sure to lead into some.
     */
    int losing(int states) {
      int astray = bdd.andExists(outcomes, not(bdd.shift(states, Atoms.NEXT)), nextVariables);
      return bdd.and(possible, not(bdd.andExists(legal, not(astray), inputs)));
    }

    /**
     * Returns an untracked part whose value alone can make a step into some states sure; or null.
     */
    @Nullable Unknown deciding(int states) {
      int losing = losing(states);
      for (Term part : terms.keySet()) {
        if (state.test(part) && !view.tracked.contains(part)) {
          int others =
              variables(variable -> isUntracked(variable) && atoms.owner(variable) != part);
          int winning = bdd.and(view.constraint(part), not(bdd.andExists(losing, TRUE, others)));
          if (bdd.and(winning, not(states)) != Bdd.FALSE) {
            return (Unknown) part;
          }
        }
      }
      return null;
    }

    private boolean isUntracked(int variable) {
      return state.test(atoms.owner(variable)) && !isTracked(variable);
    }

    /** Returns the states from which some inputs lead into others, whatever is untracked. */
    int before(int states) {

      return not(bdd.andExists(losing(states), TRUE, untracked));
    }
  }

  private boolean hasInput(Term term) {
    return has(term, each -> each.role == Unknown.Role.INPUT);
  }
}
