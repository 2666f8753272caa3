package dev.stancefsm.internal.tools.prove.search;

import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Ranges that hold all the values of a term between them, in ascending order with NaN last. */
record Partition(List<Range> regions) {
  /** Makes one with a region beginning at each cut, and a region for each point alone. */
  static Partition of(Term term, Collection<Double> cuts, Collection<Double> points) {
    NavigableSet<Double> starts = new TreeSet<>(List.of(term.range.low()));
    cuts.forEach(cut -> starts.add(cut + 0.0));
    for (double point : points) {
      starts.add(point + 0.0);
      starts.add((term.whole ? Math.ceil(Math.nextUp(point)) : Math.nextUp(point)) + 0.0);
    }
    starts.removeIf(start -> start.isNaN() || !term.range.contains(start));
    List<Range> regions = new ArrayList<>();
    for (double start : starts) {
      Double next = starts.higher(start);
      double end = next == null ? term.range.high() : Math.nextDown(next);
      regions.add(Range.of(start, term.whole ? Math.floor(end) : end));
    }
    if (term.range.nan()) {
      regions.add(Range.of(Double.NaN));
    }
    return new Partition(regions);
  }

  int size() {
    return regions.size();
  }

  /** Returns the region of a value, or the nearest. */
  int code(double value) {
    int last = size() - 1;
    if (Double.isNaN(value)) {
      return last;
    }
    int low = 0;
    int high = regions.get(last).nan() ? last - 1 : last;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (regions.get(middle).low() <= value) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
