package dev.stancefsm.internal.tools.prove.search;

import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.OutOfEffort;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.search.Valuation.Situation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A play: the start and then each tick, with the seed that makes its dice fall so.
 *
 * @param shortest false if the search gave up on finding a shorter one
 */
public record Trace(List<Valuation> steps, long seed, boolean shortest) {
  private static final int MAX_SEEDS = 5_000_000;
  private static final int MAX_SEEDS_PLAYED = 2_000;
  private static final int BISECTIONS = 24;

  public int lastTick() {
    return steps.size() - 1;
  }

  public Valuation last() {
    return steps.get(lastTick());
  }

  /**
   * Returns it without the inputs that it does not need to end as it should, as far as effort goes.
   */
  Trace minimal(Predicate<Situation> ends) {
    Trace best = this;
    try {
      for (int tick = 0; tick < steps.size(); tick++) {
        for (Unknown input : steps.get(tick).changes.keySet()) {
          Map<Unknown, Double> fewer = new LinkedHashMap<>(best.steps.get(tick).changes);
          if (!steps.get(tick).step.dice().contains(input) && fewer.remove(input) != null) {
            Trace before = best;
            int changed = tick;
            Trace tried =
                best.replayed(
                    tick, at -> at == changed ? fewer : before.steps.get(at).changes, null);
            best = tried != null && ends.test(tried.last().after()) ? tried : best;
          }
        }
      }
    } catch (OutOfEffort goodEnough) {
      return best;
    }
    return best;
  }

  /**
   * Plays it again from a tick on, with the dice of a seed if any. Returns null if it is not
   * allowed.
   */
  private @Nullable Trace replayed(
      int first, IntFunction<Map<Unknown, Double>> inputs, @Nullable Long dice) {
    List<Valuation> played = new ArrayList<>(steps.subList(0, first));
    long drawn = 0;
    for (int tick = first; tick < steps.size(); tick++) {
      Step step = steps.get(tick).step;
      Map<Unknown, Double> changes = new LinkedHashMap<>(inputs.apply(tick));
      for (int i = 0; dice != null && i < step.dice().size(); i++) {
        changes.put(step.dice().get(i), SplitMix.fall(dice, drawn + i));
      }
      Valuation next =
          new Valuation(
              step, tick == 0 ? Situation.UNSTARTED : played.get(tick - 1).after(), changes);
      if (!next.holds(step.allowed())) {
        return null;
      }
      drawn += (long) next.of(step.drawn());
      played.add(next);
    }
    return new Trace(played, dice == null ? seed : dice, shortest);
  }

  /**
   * Returns it with a seed whose dice lead to the same end, or null if none was found.
   *
   * @param onCourse by tick, whether the end can still be reached from a situation after it
   */
  @Nullable Trace seeded(Bdd bdd, IntFunction<Predicate<Situation>> onCourse) {
    Map<Integer, Range> needed = new LinkedHashMap<>();
    int drawn = 0;
    for (int tick = 0; tick < steps.size(); tick++) {
      Valuation played = steps.get(tick);
      for (int i = 0; i < played.of(played.step.drawn()); i++, drawn++) {
        Range falls = falls(played, played.step.dice().get(i), onCourse.apply(tick));
        if (falls.low() > 0 || falls.high() < played.step.dice().get(i).range.high()) {
          needed.put(drawn, falls);
        }
      }
    }
    int[] places = needed.keySet().stream().mapToInt(Integer::intValue).toArray();
    List<Range> ranges = List.copyOf(needed.values());
    int played = 0;
    for (long tried = 0; tried < MAX_SEEDS && played < MAX_SEEDS_PLAYED; tried++) {
      int fitting = 0;
      while (fitting < places.length
          && ranges.get(fitting).contains(SplitMix.fall(tried, places[fitting]))) {
        fitting++;
      }
      bdd.spend(fitting / 4);
      if (fitting == places.length) {
        played++;
        Trace trace = drawn == 0 ? this : replayed(0, tick -> steps.get(tick).changes, tried);
        if (trace != null && onCourse.apply(lastTick()).test(trace.last().after())) {
          return trace;
        }
      }
    }
    return null;
  }

  /** Returns how far a die may fall from where it did, for its step to stay on course. */
  private static Range falls(Valuation played, Unknown die, Predicate<Situation> onCourse) {
    DoublePredicate fits =
        fall -> {
          Map<Unknown, Double> changes = new LinkedHashMap<>(played.changes);
          changes.put(die, fall);
          Valuation other = new Valuation(played.step, played.before, changes);
          return other.holds(played.step.allowed()) && onCourse.test(other.after());
        };
    return Range.of(
        furthest(played.of(die), die.range.low(), fits),
        furthest(played.of(die), die.range.high(), fits));
  }

  private static double furthest(double from, double end, DoublePredicate fits) {
    double good = fits.test(end) && fits.test((from + end) / 2) ? end : from;
    double bad = end;
    for (int i = 0; good != end && i < BISECTIONS; i++) {
      double middle = (good + bad) / 2;
      if (fits.test(middle)) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    return good;
  }
}
