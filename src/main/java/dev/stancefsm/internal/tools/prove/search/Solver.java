package dev.stancefsm.internal.tools.prove.search;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.FALSE;

import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.search.Valuation.Situation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Looks for real inputs that take one real state into a set of abstract ones, in one step. */
final class Solver {
  private static final int MAX_TRIES = 20_000;
  private static final int MAX_ORDERS = 16;

  /** What follows from the range that a term is in. */
  private record Fact(Term term, ToIntFunction<Range> given) {}

  private final AbstractStep relation;
  private final Abstraction view;
  private final Atoms atoms;
  private final Bdd bdd;
  private final Step step;
  private final Situation from;
  private final int wanted;
  private final boolean extremes;
  private final List<Fact> facts = new ArrayList<>();
  private final Map<Unknown, Double> chosen = new HashMap<>();
  private int tries;

  /** Takes also whether a play may use the least and the greatest doubles. */
  Solver(AbstractStep relation, Situation from, int wanted, boolean extremes) {
    this.relation = relation;
    this.view = relation.view;
    this.atoms = view.atoms;
    this.bdd = atoms.bdd;
    this.step = relation.step;
    this.from = from;
    this.wanted = wanted;
    this.extremes = extremes;
  }

  /** Returns a step with few sends and changes, or null if none was found. */
  @Nullable Valuation solve() {
    Valuation idle = checked(Map.of());
    if (idle != null) {
      return idle;
    }
    int state = state(true);
    gatherFacts(state);
    int open = possible(state);
    for (Fact fact : facts) {
      open = bdd.and(open, about(fact));
    }
    for (boolean steady : List.of(true, false)) {
      List<List<Unknown>> groups = groups(steady);
      for (int sends : step.sendsAtMost()) {
        tries = 0;
        Valuation found = choose(groups, 0, bdd.and(open, sends));
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  /** After a failure, returns the parts of the state that the abstraction knew too little about. */
  Set<Unknown> blame() {
    Map<Term, Integer> suspects = untracked(relation, from);
    Set<Unknown> core =
        core(atoms, relation.onlyOf(suspects.keySet(), parts(state(false))), suspects);
    if (!core.isEmpty()) {
      return core;
    }
    suspects.clear();
    Set<Unknown> mixed = new LinkedHashSet<>();
    for (Fact fact : facts) {
      List<Unknown> parts = fact.term().unknowns().stream().filter(Unknown::isState).toList();
      suspects.merge(fact.term(), about(fact), bdd::and);
      if (parts.size() < fact.term().unknowns().size()) {
        mixed.addAll(atoms.sources(fact.term()));
      }
    }
    core = core(atoms, possible(state(true)), suspects);
    return core.isEmpty() ? mixed : core;
  }

  /** Returns what is true of each untracked part of a state that matters to a step. */
  static Map<Term, Integer> untracked(AbstractStep relation, Situation situation) {
    Map<Term, Integer> known = new LinkedHashMap<>();
    for (Term term : relation.terms.keySet()) {
      if (term instanceof Unknown part && part.isState() && !relation.view.tracked.contains(part)) {
        known.put(part, relation.view.is(part, situation.of(part)));
      }
    }
    return known;
  }

  /** Returns the unknowns of a few suspects that rule a condition out; none if not even all do. */
  static Set<Unknown> core(Atoms atoms, int condition, Map<Term, Integer> suspects) {
    List<Map.Entry<Term, Integer>> order = new ArrayList<>(suspects.entrySet());
    Set<Unknown> fewest = core(atoms, condition, order);
    for (int turn = 1; fewest.size() > 1 && turn < Math.min(order.size(), MAX_ORDERS); turn++) {
      Collections.rotate(order, 1 + order.size() / MAX_ORDERS);
      Set<Unknown> other = core(atoms, condition, order);
      fewest = other.size() < fewest.size() ? other : fewest;
    }
    return fewest;
  }

  /** Returns a core that has the earliest suspects that it can. */
  private static Set<Unknown> core(
      Atoms atoms, int condition, List<Map.Entry<Term, Integer>> suspects) {
    Bdd bdd = atoms.bdd;
    Set<Unknown> core = new LinkedHashSet<>();
    int rest = condition;
    while (rest != FALSE) {
      int all = rest;
      for (Map.Entry<Term, Integer> suspect : suspects) {
        all = bdd.and(all, suspect.getValue());
        if (all == FALSE) {
          core.addAll(atoms.sources(suspect.getKey()));
          rest = bdd.and(rest, suspect.getValue());
          break;
        }
      }
      if (all != FALSE) {
        return Set.of();
      }
    }
    return core;
  }

  private int state(boolean untrackedToo) {
    int state = Bdd.TRUE;
    for (Unknown part : view.tracked) {
      state = bdd.and(state, view.is(part, from.of(part)));
    }
    return untrackedToo
        ? untracked(relation, from).values().stream().reduce(state, bdd::and)
        : state;
  }

  /** Returns what must hold for the step to lead from some states to those wanted. */
  private List<Integer> parts(int state) {
    int known = bdd.all(bdd.support(List.of(state)));
    List<Integer> parts = relation.parts();
    parts.add(bdd.shift(wanted, Atoms.NEXT));
    parts.replaceAll(part -> bdd.andExists(state, part, known));
    return parts;
  }

  private int possible(int state) {
    return parts(state).stream().reduce(state, bdd::and);
  }

  private void gatherFacts(int state) {
    for (Term term : relation.terms.keySet()) {
      if (term instanceof Term.Apply) {
        facts.add(new Fact(term, range -> atoms.within(term, range)));
      }
      Cases expanded = atoms.expandSummary(term);
      if (expanded != null) {
        expanded
            .guards()
            .forEach(
                (each, guard) ->
                    facts.add(
                        new Fact(
                            each, range -> bdd.or(Bdd.not(guard), atoms.within(term, range)))));
      }
    }
    for (Unknown part : view.tracked) {
      Objects.requireNonNull(step.next().get(part))
          .guards()
          .forEach(
              (term, guard) -> {
                if (!(term instanceof Term.Constant) && bdd.and(guard, state) != FALSE) {
                  facts.add(
                      new Fact(term, range -> bdd.or(Bdd.not(guard), view.becomes(part, range))));
                }
              });
    }
  }

  /** Returns what follows from the state and from the inputs that are chosen so far. */
  private int about(Fact fact) {
    Term term = fact.term();
    Predicate<Unknown> known = part -> part.isState() || chosen.containsKey(part);
    return fact.given()
        .applyAsInt(
            term.unknowns().stream().allMatch(known)
                ? Range.of(term.value(this::valueOf))
                : term.range(part -> known.test(part) ? Range.of(valueOf(part)) : part.range));
  }

  private double valueOf(Unknown unknown) {
    return chosen.getOrDefault(unknown, from.of(unknown));
  }

  /** Returns the terms of the facts in which an input has a part. */
  private List<Term> mixing(Unknown input) {
    return facts.stream()
        .map(Fact::term)
        .filter(term -> atoms.sources(term).contains(input))
        .toList();
  }

  /**
   * Returns the inputs that matter, with those together that are to have one value. Only numbers
   * that meet in a term can lead into a dead end, so they come first.
   */
  private List<List<Unknown>> groups(boolean steady) {
    Map<Object, List<Unknown>> groups = new LinkedHashMap<>();
    for (Step.Input input : step.inputs()) {
      Object key = steady && input.question() != null ? input.question() : input.unknown();
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(input.unknown());
    }
    step.dice().forEach(die -> groups.put(die, List.of(die)));
    Set<Unknown> needed = new LinkedHashSet<>();
    facts.forEach(fact -> needed.addAll(atoms.sources(fact.term())));
    Set<Unknown> mixed = Set.copyOf(needed);
    relation.terms.keySet().forEach(term -> needed.addAll(term.unknowns()));

    return groups.values().stream()
        .filter(group -> group.stream().anyMatch(needed::contains))
        .sorted(Comparator.comparing(group -> group.stream().noneMatch(mixed::contains)))
        .toList();
  }

  private @Nullable Valuation choose(List<List<Unknown>> groups, int index, int open) {
    if (open == FALSE || tries++ > MAX_TRIES) {
      return null;
    } else if (index == groups.size()) {
      tries += MAX_TRIES / 200;
      return checked(chosen);
    }
    List<Unknown> group = groups.get(index);
    for (double value : candidates(group)) {
      int rest = open;
      for (Unknown input : group) {
        chosen.put(input, value);
        rest = bdd.and(rest, view.is(input, value));
      }
      for (Fact fact : facts) {
        if (rest != FALSE && fact.term().unknowns().stream().anyMatch(group::contains)) {
          rest = bdd.and(rest, about(fact));
        }
      }
      Valuation found = choose(groups, index + 1, rest);
      group.forEach(chosen::remove);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private Set<Double> candidates(List<Unknown> group) {
    if (step.dice().contains(group.get(0))) {
      return new LinkedHashSet<>(Samples.ofDie(view.atoms, group.get(0)));
    }
    Set<Double> candidates = new LinkedHashSet<>(List.of(defaultValue(group.get(0))));
    for (Unknown input : group) {
      List<Term> mixed = mixing(input);
      Set<Double> nearby = new LinkedHashSet<>();
      mixed.forEach(term -> atoms.sources(term).forEach(other -> nearby.add(valueOf(other))));
      candidates.addAll(Samples.of(view.atoms, input, mixed, nearby, extremes));
    }
    bdd.spend(4L * candidates.size());
    return candidates;
  }

  /** Returns what an input would be if it were left alone, given those that are chosen so far. */
  private double defaultValue(Unknown unknown) {
    Map<Object, Double> answers = new HashMap<>();
    for (Step.Input input : step.inputs()) {
      double defaultValue = answers.getOrDefault(input.question(), from.defaultValue(input));
      if (input.unknown() == unknown) {
        return defaultValue;
      } else if (input.question() != null) {
        answers.put(input.question(), chosen.getOrDefault(input.unknown(), defaultValue));
      }
    }
    throw new IllegalArgumentException(unknown.name + " is no input");
  }

  /** Plays the step with some inputs, and returns it if it goes where it should. */
  private @Nullable Valuation checked(Map<Unknown, Double> inputs) {
    Map<Unknown, Double> changes = new LinkedHashMap<>();
    inputs.keySet().stream()
        .sorted(Comparator.comparingInt(input -> input.id))
        .filter(input -> step.dice().contains(input) || defaultValue(input) != valueOf(input))
        .forEach(input -> changes.put(input, valueOf(input)));
    Valuation played = new Valuation(step, from, changes);
    return played.holds(step.allowed()) && view.contains(wanted, played.after()) ? played : null;
  }
}
