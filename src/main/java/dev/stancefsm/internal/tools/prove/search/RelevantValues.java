package dev.stancefsm.internal.tools.prove.search;

import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Chooses the values at which a tracked number's range is split: those that steps can give it, up
 * to the last that anything is compared with. A poor guess costs time, but no proof depends on it.
 */
final class RelevantValues {
  /** What to try for an input that may be any number. */
  static final List<Double> SAMPLES = List.of(-1.0, 0.0, 1.0);

  /**
   * By level of refinement: how many a number may have, and how many spans past its bounds they go.
   */
  private static final List<Integer> MAX = List.of(1024, 4096, 8192, 65_536);

  private static final List<Integer> SPANS_BEYOND = List.of(0, 0, 8, 64);

  static final int LAST_LEVEL = MAX.size() - 1;

  private static final int MAX_PARTNERS = 256;

  private static final int ROUNDS = 3;

  private final Atoms atoms;
  private final Map<Unknown, Set<Double>> points = new HashMap<>();
  private final Map<List<Object>, Set<Double>> ofSummaries = new HashMap<>();

  /** Takes the tracked parts of the state, each with its level of refinement. */
  RelevantValues(Atoms atoms, Map<Unknown, Integer> levels, List<Step> steps) {
    this.atoms = atoms;
    List<Unknown> numbers = levels.keySet().stream().filter(part -> !part.isChoice()).toList();
    numbers.forEach(number -> points.put(number, new LinkedHashSet<>()));
    boolean grown = true;
    for (int round = 0; grown && round < ROUNDS; round++) {
      grown = false;
      for (Unknown number : numbers) {
        Set<Term> sources = new LinkedHashSet<>();
        for (Step step : steps) {
          sources.addAll(Objects.requireNonNull(step.next().get(number)).guards().keySet());
        }
        grown |= close(number, sources, levels.getOrDefault(number, 0));
      }
    }
  }

  Collection<Double> of(Unknown number) {
    List<Double> listed = number.domain.listed();
    return points.containsKey(number)
        ? points.get(number)
        : !listed.isEmpty() ? listed : number.isState() ? List.of() : SAMPLES;
  }

  private boolean close(Unknown number, Set<Term> sources, int level) {
    Set<Double> found = Objects.requireNonNull(points.get(number));
    int before = found.size();
    ofSummaries.clear();
    int most = MAX.get(level);
    List<Term> steps = new ArrayList<>();
    Set<Double> seeds = new LinkedHashSet<>();
    for (Term source : sources) {
      if (!atoms.sources(source).contains(number)) {
        seeds.addAll(values(source, number, 0, most));
      } else if (level > 0 || atoms.sources(source).size() == 1) {
        steps.add(source);
      }
    }
    Set<Double> compared = compared(number, level > 0 ? seeds : new LinkedHashSet<>());
    compared.addAll(seeds);
    Range hull = Range.NONE;
    for (double value : compared) {
      hull = Math.abs(value) < 0x1p53 ? hull.with(value) : hull;
    }
    double margin =
        hull.hasNumbers() ? Math.max(4, hull.high() - hull.low()) * SPANS_BEYOND.get(level) : 0;
    Range wanted = Range.of(hull.low() - margin, hull.high() + margin);
    Set<Double> all = closure(number, seeds, steps, wanted, most);
    if (all.size() < most || level == LAST_LEVEL) {
      found.addAll(all);
    } else {
      // The fastest step and the slowest, each taken alone, bound what any mix of steps can do.
      steps.forEach(step -> found.addAll(closure(number, seeds, List.of(step), wanted, most / 2)));
    }
    return found.size() > before;
  }

  /** Returns up to about so many values to which steps lead from some, without leaving a range. */
  private Set<Double> closure(
      Unknown number, Set<Double> seeds, List<Term> steps, Range wanted, int most) {
    Set<Double> found = new LinkedHashSet<>(seeds);
    Deque<Double> open = new ArrayDeque<>(seeds);
    while (!open.isEmpty() && found.size() < most) {
      double from = open.poll();
      for (Term step : steps) {
        for (double next : values(step, number, from, most)) {
          if (wanted.contains(next) && found.add(next)) {
            open.add(next);
          }
        }
      }
    }
    return found;
  }

  /**
   * Returns the values that a number is compared with. Those of other state go to {@code partners}
   * too.
   */
  private Set<Double> compared(Unknown number, Set<Double> partners) {
    Set<Double> compared = new LinkedHashSet<>();
    for (Term term : atoms.placed()) {
      if (atoms.sources(term).contains(number)) {
        compared.addAll(atoms.thresholds(term).keySet());
        if (term instanceof Term.Apply pair && term.unknowns().size() > 1) {
          Term other = atoms.sources(pair.left).contains(number) ? pair.right : pair.left;
          Collection<Double> values = values(other, number, 0, MAX_PARTNERS);
          compared.addAll(values);
          values.stream().filter(value -> !number.whole || value % 1 == 0).forEach(partners::add);
        }
      }
    }
    return compared;
  }

  /** Returns up to about so many values of a term, given that of one unknown. */
  private Collection<Double> values(Term term, Unknown fixed, double value, int most) {
    Cases expanded = atoms.expandSummary(term);
    if (expanded != null) {
      List<Object> key = List.of(term, fixed, value);
      Set<Double> all = ofSummaries.get(key);
      if (all == null) {
        all = new LinkedHashSet<>();
        for (Term each : expanded.guards().keySet()) {
          all.addAll(all.size() < most ? values(each, fixed, value, most) : List.of());
        }
        ofSummaries.put(key, all);
      }
      return all;
    } else if (term == fixed || term instanceof Term.Constant) {
      return List.of(term.value(any -> value));
    } else if (term instanceof Unknown other && !of(other).isEmpty()) {
      return of(other).stream().filter(term.range::contains).toList();
    }
    Set<Double> values = new LinkedHashSet<>();
    double span = term.range.high() - term.range.low();
    if (term.whole
        && span < most
        && atoms.sources(term).stream()
            .allMatch(each -> each != fixed && each.domain.listed().isEmpty())) {
      for (int i = 0; i <= span; i++) {
        values.add(term.range.low() + i);
      }
    } else if (term instanceof Term.Apply apply) {
      Collection<Double> rights = values(apply.right, fixed, value, most);
      for (double left : values(apply.left, fixed, value, most)) {
        for (double right : values.size() < most ? rights : List.<Double>of()) {
          atoms.bdd.spend(1);
          values.add(apply.operation.apply(left, right) + 0.0);
        }
      }
    }
    return values;
  }
}
