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
 * Decides whether constraints can hold together. It finds a range on which the answer depends, and
 * tries its quantity inside that range, below it and above it, until each constraint is decided.
 * Its effort is counted in steps, so that a file gets the same answers on every computer.
 */
final class Solver {
  private static final int MAX_SPLITS = 200;
  private static final int MAX_STEPS = 20_000;

  /** What a question may still cost once the machine's allowance is spent. */
  private static final int MIN_STEPS = 100;

  /** The steps left for all questions about this machine. */
  private long allowance;

  private int steps;
  private List<Constraint> constraints = List.of();

  /** The quantities that the search has narrowed so far. */
  private final List<Quantity> split = new ArrayList<>();

  private boolean wantsExample;
  private @Nullable List<String> example;

  Solver(Model machine) {
    allowance = 10_000_000 + 500L * machine.transitions().size();
  }

  /** Returns true only if it is proved that the constraints cannot all hold. */
  boolean refutes(List<Constraint> all) {
    return !solve(all, false);
  }

  /** Returns inputs under which all the constraints surely hold, or null if it found none. */
  @Nullable List<String> example(List<Constraint> all) {
    solve(all, true);
    return example;
  }

  private boolean solve(List<Constraint> all, boolean forExample) {
    int given = (int) Math.max(MIN_STEPS, Math.min(MAX_STEPS, allowance));
    constraints = all;
    wantsExample = forExample;
    example = null;
    steps = given;
    boolean stopped = search(0);
    allowance -= given - steps;
    return stopped;
  }

  /** Returns false if nothing within the present ranges will do; true on success or giving up. */
  private boolean search(int from) {
    if (steps <= 0 || split.size() > MAX_SPLITS) {
      return true;
    }
    Constraint.Within open = null;
    int first = from;
    for (int i = from; i < constraints.size(); i++) {
      Constraint result = constraints.get(i).evaluate(() -> steps--);
      if (result.is(false)) {
        return false;
      } else if (open == null && result instanceof Constraint.Within range) {
        open = range;
        first = i;
      }
    }
    if (open == null) {
      return !wantsExample || describeExample();
    }
    Quantity quantity = open.quantity();
    split.add(quantity);
    boolean stopped =
        narrow(quantity, open.low(), open.high(), first)
            || narrow(quantity, quantity.low, open.low() - 1, first)
            || narrow(quantity, open.high() + 1, quantity.high, first);
    split.remove(split.size() - 1);
    return stopped;
  }

  /** Searches on with a quantity held to a range, and then puts it back as it was. */
  private boolean narrow(Quantity quantity, long from, long to, int first) {
    long low = quantity.low;
    long high = quantity.high;
    quantity.low = Math.max(Math.max(low, from), wantsExample ? quantity.usualLow() : low);
    quantity.high = Math.min(Math.min(high, to), wantsExample ? quantity.usualHigh() : high);
    // A state is at least as old as any inside it.
    Quantity outer = quantity.outer;
    boolean stopped =
        quantity.low <= quantity.high
            && ((outer == null || outer.low >= quantity.low)
                ? search(first)
                : narrow(outer, quantity.low, outer.high, first));
    quantity.low = low;
    quantity.high = high;
    return stopped;
  }

  /** Words the present ranges as an example, unless they may be impossible together. */
  private boolean describeExample() {
    List<String> words = new ArrayList<>();
    Set<String> inputs = new HashSet<>();
    for (Quantity quantity : new LinkedHashSet<>(split)) {
      steps--;
      String word = quantity.wording.of(quantity.low, quantity.high);
      if (word == null || !Collections.disjoint(inputs, quantity.inputs)) {
        return false;
      }
      inputs.addAll(quantity.inputs);
      if (!word.isEmpty()) {
        words.add(word);
      }
    }
    example = words;
    return true;
  }
}
