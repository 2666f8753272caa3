package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Model;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether claims can hold together, by splitting the ranges of their unknowns. Its effort
 * is counted in steps, so that a file gets the same answers on every computer.
 */
final class Solver {
  private static final int MOST_SPLITS = 200;
  private static final int MOST_STEPS = 20_000;

  /** What a question may still cost once the machine's allowance is spent. */
  private static final int LEAST_STEPS = 100;

  private long allowance;
  private int steps;
  private List<Claim> claims = List.of();
  private final List<Unknown> split = new ArrayList<>();
  private boolean wantsExample;
  private @Nullable List<String> example;

  Solver(Model machine) {
    allowance = 10_000_000 + 500L * machine.transitions().size();
  }

  /** Returns true only if it is proved that the claims cannot all hold. */
  boolean refutes(List<Claim> all) {
    return !solve(all, false);
  }

  /** Returns inputs under which all the claims surely hold, or null if it found none. */
  @Nullable List<String> example(List<Claim> all) {
    solve(all, true);
    return example;
  }

  private boolean solve(List<Claim> all, boolean forExample) {
    int given = (int) Math.max(LEAST_STEPS, Math.min(MOST_STEPS, allowance));
    claims = all;
    wantsExample = forExample;
    example = null;
    steps = given;
    boolean stopped = search(0);
    allowance -= given - steps;
    return stopped;
  }

  /** Returns false if nothing within the present ranges will do; true on success or giving up. */
  private boolean search(int from) {
    if (steps <= 0 || split.size() > MOST_SPLITS) {
      return true;
    }
    Claim.Within open = null;
    int first = from;
    for (int i = from; i < claims.size(); i++) {
      Claim result = evaluate(claims.get(i));
      if (result.is(false)) {
        return false;
      } else if (open == null && result instanceof Claim.Within range) {
        open = range;
        first = i;
      }
    }
    if (open == null) {
      return !wantsExample || word();
    }
    Unknown unknown = open.unknown();
    split.add(unknown);
    boolean stopped =
        narrow(unknown, open.low(), open.high(), first)
            || narrow(unknown, unknown.low, open.low() - 1, first)
            || narrow(unknown, open.high() + 1, unknown.high, first);
    split.remove(split.size() - 1);
    return stopped;
  }

  private boolean narrow(Unknown unknown, long from, long to, int first) {
    long low = unknown.low;
    long high = unknown.high;
    unknown.low = Math.max(Math.max(low, from), wantsExample ? unknown.usualLow() : low);
    unknown.high = Math.min(Math.min(high, to), wantsExample ? unknown.usualHigh() : high);
    Unknown outer = unknown.outer;
    boolean stopped =
        unknown.low <= unknown.high
            && ((outer == null || outer.low >= unknown.low)
                ? search(first)
                : narrow(outer, unknown.low, outer.high, first));
    unknown.low = low;
    unknown.high = high;
    return stopped;
  }

  /** Returns a constant, or else a range on which the answer still depends. */
  private Claim evaluate(Claim claim) {
    steps--;
    if (claim instanceof Claim.Within range) {
      Unknown unknown = range.unknown();
      if (unknown.high < range.low() || unknown.low > range.high()) {
        return Claim.of(false);
      }
      return unknown.low >= range.low() && unknown.high <= range.high() ? Claim.of(true) : range;
    } else if (claim instanceof Claim.Not not) {
      Claim result = evaluate(not.claim());
      return result instanceof Claim.Within ? result : result.not();
    }
    Claim.Junction junction = (Claim.Junction) claim;
    Claim open = null;
    for (Claim part : junction.claims()) {
      Claim result = evaluate(part);
      if (result.is(!junction.all())) {
        return result;
      } else if (open == null && result instanceof Claim.Within) {
        open = result;
      }
    }
    return open == null ? Claim.of(junction.all()) : open;
  }

  /** Words the present ranges as an example, unless they may be impossible together. */
  private boolean word() {
    List<String> words = new ArrayList<>();
    Set<String> inputs = new HashSet<>();
    for (Unknown unknown : new LinkedHashSet<>(split)) {
      steps--;
      String word = unknown.wording.of(unknown.low, unknown.high);
      if (word == null || !Collections.disjoint(inputs, unknown.inputs)) {
        return false;
      }
      inputs.addAll(unknown.inputs);
      if (!word.isEmpty()) {
        words.add(word);
      }
    }
    example = words;
    return true;
  }
}
