package dev.stancefsm.internal.tools.prove.search;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.FALSE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.TRUE;

import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A finite view of the state. Only some parts are tracked, and the others may hold anything. A
 * tracked number is known by the code of its region, so every real step is also a step here.
 */
final class Abstraction {
  /** Past this many pairs of ranges, a result is taken to be anything that it could ever be. */
  private static final int MAX_PAIRS = 300_000;

  final Atoms atoms;
  final Set<Unknown> tracked;
  private final Bdd bdd;
  private final RelevantValues points;
  private final Map<Term, Partition> partitions = new HashMap<>();
  private final Map<Term, Map<Range, Integer>> ranges = new HashMap<>();
  private final Map<Term, Integer> constraints = new HashMap<>();

  Abstraction(Atoms atoms, Map<Unknown, Integer> levels, List<Step> steps) {
    this.atoms = atoms;
    this.bdd = atoms.bdd;
    this.tracked = new LinkedHashMap<>(levels).keySet();
    this.points = new RelevantValues(atoms, levels, steps);
  }

  /** Returns whether a number has a code, and is not known just by its thresholds. */
  private boolean isCoded(Term term) {
    return term instanceof Unknown unknown
        && (tracked.contains(unknown) || !unknown.domain.listed().isEmpty());
  }

  Partition partition(Term term) {
    return partitions.computeIfAbsent(
        term,
        unused ->
            term instanceof Unknown input && !input.domain.listed().isEmpty()
                ? new Partition(input.domain.listed().stream().map(Range::of).toList())
                : Partition.of(
                    term,
                    atoms.thresholds(term).keySet(),
                    isCoded(term) ? points.of((Unknown) term) : List.of()));
  }

  private int region(Term number, int from, int to) {
    return atoms.codes(number, partition(number).size(), from, to);
  }

  /** Returns where a term has a value, as far as its variables tell. */
  int is(Term term, double value) {
    if (term instanceof Unknown choice && choice.isChoice()) {
      return atoms.is(choice, (int) value);
    }
    int code = isCoded(term) ? partition(term).code(value) : -1;
    return bdd.and(code < 0 ? TRUE : region(term, code, code), atoms.within(term, Range.of(value)));
  }

  /** Returns where a tracked number, after a step, is in a region that meets a range. */
  int becomes(Unknown number, Range range) {
    Partition partition = partition(number);
    int last = partition.size() - 1;
    int codes =
        range.hasNumbers()
            ? region(number, partition.code(range.low()), partition.code(range.high()))
            : FALSE;
    return bdd.shift(range.nan() ? bdd.or(codes, region(number, last, last)) : codes, Atoms.NEXT);
  }

  /** Returns whether a set of abstract states holds a real one. */
  boolean contains(int states, Valuation.Situation situation) {
    return bdd.holds(
        states,
        variable -> {
          Unknown part = (Unknown) atoms.owner(variable);
          double value = situation.of(part);
          int code = part.isChoice() ? (int) value : partition(part).code(value);
          return (code >> Atoms.bit(variable) & 1) != 0;
        });
  }

  /** Returns whether a value is all that its region holds. */
  boolean isExact(Unknown part, double value) {
    return tracked.contains(part)
        && (part.isChoice()
            || partition(part).regions().get(partition(part).code(value)).isPoint());
  }

  /** Returns each range that a term may be in, with the condition under which it is. */
  private Map<Range, Integer> ranges(Term term) {
    Map<Range, Integer> found = ranges.get(term);
    if (found != null) {
      return found;
    }
    found = new LinkedHashMap<>();
    Cases expanded = atoms.expandSummary(term);
    if (expanded != null) {
      int elsewhere = TRUE;
      for (Map.Entry<Term, Integer> each : expanded.guards().entrySet()) {
        elsewhere = bdd.and(elsewhere, Bdd.not(each.getValue()));
        for (Map.Entry<Range, Integer> part : ranges(each.getKey()).entrySet()) {
          found.merge(part.getKey(), bdd.and(each.getValue(), part.getValue()), bdd::or);
        }
      }
      // Nothing uses it there, so any one value will do.
      found.merge(Range.of(term.range.first()), elsewhere, bdd::or);
      found.values().removeIf(guard -> guard == FALSE);
    } else if (term instanceof Term.Apply apply) {
      Map<Range, Integer> lefts = ranges(apply.left);
      Map<Range, Integer> rights = ranges(apply.right);
      boolean few = (long) lefts.size() * rights.size() <= MAX_PAIRS;
      for (Map.Entry<Range, Integer> left :
          (few ? lefts : Map.of(apply.left.range, TRUE)).entrySet()) {
        for (Map.Entry<Range, Integer> right :
            (few ? rights : Map.of(apply.right.range, TRUE)).entrySet()) {
          bdd.spend(4);
          int both = bdd.and(left.getValue(), right.getValue());
          if (both != FALSE) {
            found.merge(apply.operation.apply(left.getKey(), right.getKey()), both, bdd::or);
          }
        }
      }
    } else if (term instanceof Term.Constant) {
      found.put(term.range, TRUE);
    } else {
      List<Range> regions = partition(term).regions();
      for (int i = 0; i < regions.size(); i++) {
        found.put(
            regions.get(i),
            isCoded(term) ? region(term, i, i) : atoms.within(term, regions.get(i)));
      }
    }
    ranges.put(term, found);
    return found;
  }

  /**
   * Returns what is always true of a term's variables: they fit one value, and fit those of its
   * parts.
   */
  int constraint(Term term) {
    Integer known = constraints.get(term);
    if (known == null) {
      known = TRUE;
      if (!atoms.thresholds(term).isEmpty()) {
        int ordered = FALSE;
        for (Range region : isCoded(term) ? List.<Range>of() : partition(term).regions()) {
          ordered = bdd.or(ordered, atoms.within(term, region));
        }
        int linked = FALSE;
        for (Map.Entry<Range, Integer> each : ranges(term).entrySet()) {
          linked = bdd.or(linked, bdd.and(each.getValue(), atoms.within(term, each.getKey())));
        }
        known = isCoded(term) ? linked : bdd.and(ordered, linked);
      }
      constraints.put(term, known);
    }
    return known;
  }

  /** Returns how the code of a tracked part after a step follows from all else. */
  int next(Unknown part, Cases value) {
    int relation = FALSE;
    for (Map.Entry<Term, Integer> each : value.guards().entrySet()) {
      int becomes =
          part.isChoice()
              ? bdd.shift(atoms.is(part, (int) each.getKey().range.low()), Atoms.NEXT)
              : becomes(part, each.getKey());
      relation = bdd.or(relation, bdd.and(each.getValue(), becomes));
    }
    return relation;
  }

  private int becomes(Unknown number, Term term) {
    Partition partition = partition(number);
    int last = partition.size() - 1;
    int near = FALSE;
    boolean exact = true;
    for (Map.Entry<Range, Integer> each : ranges(term).entrySet()) {
      Range range = each.getKey();
      exact &=
          range.isPoint()
              || (!range.nan() && partition.code(range.low()) == partition.code(range.high()));
      near = bdd.or(near, bdd.and(each.getValue(), becomes(number, range)));
    }
    if (exact || term == number) {
      return near;
    }
    // Of several regions, it must be one that agrees with what the step found out about the term.
    int agreeing = FALSE;
    for (int code = 0; code <= last; code++) {
      Range region = partition.regions().get(code);
      boolean possible = !term.whole || region.nan() || Math.ceil(region.low()) <= region.high();
      // What falls outside the partition counts as its nearest end.
      Range meant =
          region.nan()
              ? region
              : region
                  .with(code == 0 ? Double.NEGATIVE_INFINITY : region.low())
                  .with(
                      code == partition.code(Double.POSITIVE_INFINITY)
                          ? Double.POSITIVE_INFINITY
                          : region.high());
      if (possible) {
        int becomes = bdd.shift(region(number, code, code), Atoms.NEXT);
        agreeing = bdd.or(agreeing, bdd.and(becomes, atoms.within(term, meant)));
      }
    }
    return bdd.and(near, agreeing);
  }
}
