package dev.stancefsm.internal.tools.prove.search;

import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The values to try for an input of a play, the most natural first. */
final class Samples {
  private static final List<Double> ORDINARY = List.of(0.0, 1.0, 2.0, 0.5, 10.0, 100.0, 1e3, 1e6);
  private static final int DIE_FACES = 32;

  private Samples() {}

  /**
   * Returns values that lie in each range that an input's thresholds make, and more if it is mixed.
   *
   * @param mixed the terms in which it meets other unknowns
   * @param nearby the values that those have
   * @param extremes whether the least and the greatest doubles will do, if nothing else does
   */
  static List<Double> of(
      Atoms atoms, Unknown input, List<Term> mixed, Collection<Double> nearby, boolean extremes) {
    if (input.isChoice()) {
      return IntStream.range(0, input.domain.choices()).mapToObj(code -> (double) code).toList();
    }
    Set<Double> found = new LinkedHashSet<>(input.domain.listed());
    List<Range> regions =
        Partition.of(input, atoms.thresholds(input).keySet(), List.of()).regions();
    if (found.isEmpty()) {
      regions.forEach(region -> found.add(plainest(region)));
      Set<Double> bounds = new LinkedHashSet<>(List.of(0.0));
      mixed.forEach(
          term -> atoms.thresholds(term).keySet().forEach(bound -> bounds.add(rounded(bound))));
      List<Double> bases = new ArrayList<>(mixed.isEmpty() ? List.of() : ORDINARY);
      nearby.forEach(value -> bases.addAll(List.of(value, value + 1, value - 1)));
      for (double base : bases) {
        bounds.forEach(bound -> found.addAll(List.of(base + bound, base - bound, bound - base)));
      }
    }
    List<Double> samples = new ArrayList<>(found);
    samples.sort(
        Comparator.<Double>comparingInt(value -> value % 1 == 0 ? 0 : 1)
            .thenComparingInt(value -> value < 0 ? 1 : 0)
            .thenComparingDouble(Math::abs));
    if (extremes && !mixed.isEmpty() && input.domain.listed().isEmpty()) {
      regions.forEach(region -> samples.addAll(List.of(region.low(), region.high())));
    }
    samples.removeIf(value -> !input.range.contains(value) || (input.whole && value % 1 != 0));
    return samples.stream().map(value -> value + 0.0).distinct().toList();
  }

  /** Returns the falls of a die, the likeliest first, so that a seed can be found for them. */
  static List<Double> ofDie(Atoms atoms, Unknown die) {
    List<Range> regions =
        new ArrayList<>(Partition.of(die, atoms.thresholds(die).keySet(), List.of()).regions());
    regions.sort(Comparator.comparingDouble(region -> region.low() - region.high()));
    Set<Double> falls = new LinkedHashSet<>();
    regions.forEach(region -> falls.add((region.low() + region.high()) / 2));
    IntStream.range(0, DIE_FACES).forEach(face -> falls.add((face + 0.5) / DIE_FACES));
    falls.addAll(List.of(0.999, 0.001, die.range.high(), 0.0));
    return List.copyOf(falls);
  }

  /** A threshold for "at most 3" is the next double after 3. */
  private static double rounded(double bound) {
    return Double.isFinite(bound) ? plainest(Range.of(Math.nextDown(bound), bound)) : 0;
  }

  /** Returns the value in a range that has the fewest decimals, and of those the nearest to 0. */
  private static double plainest(Range range) {
    if (range.contains(0) || !Double.isFinite(range.low() > 0 ? range.low() : range.high())) {
      return range.contains(0) ? 0 : range.first();
    }
    BigDecimal near = BigDecimal.valueOf(range.low() > 0 ? range.low() : range.high());
    for (int decimals = 0; ; decimals++) {
      double value = near.setScale(decimals, RoundingMode.UP).doubleValue();
      if (range.contains(value)) {
        return value;
      }
    }
  }
}
