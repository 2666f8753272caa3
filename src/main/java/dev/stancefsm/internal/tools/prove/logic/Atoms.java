package dev.stancefsm.internal.tools.prove.logic;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.FALSE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.TRUE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.not;

import dev.stancefsm.internal.compile.value.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the variables of a {@link Bdd} mean. Each belongs to a term: it is a bit of the term's code,
 * or says that the term is below a threshold, or that it is NaN. A term's variables lie together,
 * and terms lie in the order of first use, which keeps a tick's diagrams small.
 */
public final class Atoms {
  /**
   * The variable of a bit of the state after a step is this much more than that of the one before.
   */
  public static final int NEXT = 1;

  private static final int PER_TERM = 1 << 12;
  private static final int CODE_BITS = 20;
  private static final int FIRST_THRESHOLD = 2 * CODE_BITS;

  /** A monotonic term needs two looks for each bit of a double, and one like abs(x) twice that. */
  private static final int MAX_BISECTIONS = 600;

  /**
   * A term, and the thresholds of its variables in their order. NaN stands for the test for NaN.
   */
  private record Block(Term term, int first, List<Double> thresholds) {}

  public final Bdd bdd;
  public final Terms terms = new Terms();
  private final List<Block> blocks = new ArrayList<>();
  private final Map<Term, Block> blockOf = new HashMap<>();
  private final Map<List<Object>, Integer> tests = new HashMap<>();
  private final Set<Term> positive = new HashSet<>();
  private final Map<Term, Cases> summaries = new HashMap<>();
  private final Map<Term, Set<Unknown>> sources = new HashMap<>();

  public Atoms(Bdd bdd) {
    this.bdd = bdd;
  }

  private Block block(Term term) {
    Block block = blockOf.get(term);
    if (block == null) {
      if (blocks.size() == Integer.MAX_VALUE / PER_TERM) {
        throw new OutOfEffort();
      }
      block = new Block(term, blocks.size() * PER_TERM, new ArrayList<>());
      blocks.add(block);
      blockOf.put(term, block);
    }
    return block;
  }

  /** Gives a term its place in the order now. */
  public void place(Term term) {
    block(term);
  }

  public Term owner(int variable) {
    return blocks.get(variable / PER_TERM).term();
  }

  /** Returns which bit of its owner's code a variable is; -1 if it is a threshold. */
  public static int bit(int variable) {
    return variable % PER_TERM < FIRST_THRESHOLD ? CODE_BITS - 1 - variable % PER_TERM / 2 : -1;
  }

  /** Returns whether a variable is a bit of the state after a step. */
  public static boolean isNext(int variable) {
    return bit(variable) >= 0 && variable % 2 == NEXT;
  }

  /**
   * Returns where {@code from <= code <= to}, for a term with {@code count} codes. The last code
   * takes any spare bits.
   */
  public int codes(Term term, int count, int from, int to) {
    return bdd.and(
        atLeast(term, count, from), to + 1 >= count ? TRUE : not(atLeast(term, count, to + 1)));
  }

  private int atLeast(Term term, int count, int code) {
    int first = block(term).first();
    int result = TRUE;
    for (int bit = 0; 1 << bit < count; bit++) {
      int set = bdd.variable(first + 2 * (CODE_BITS - 1 - bit));
      result = (code >> bit & 1) == 0 ? bdd.or(set, result) : bdd.and(set, result);
    }
    return result;
  }

  /** Returns where a choice has a value. */
  public int is(Unknown choice, int code) {
    return codes(choice, choice.domain.choices(), code, code);
  }

  /** Notes that a term is at least 1 wherever it is used, though its parts do not show that. */
  public Term positive(Term term) {
    positive.add(term);
    return term;
  }

  /** Returns an unknown that stands for a value that has grown too large to work with. */
  Unknown summary(Cases value) {
    Range range = Range.NONE;
    boolean whole = true;
    for (Term term : value.guards().keySet()) {
      range = range.with(term.range);
      whole &= term.whole;
    }
    Unknown summary = terms.fresh(Unknown.Domain.of(range, whole));
    summaries.put(summary, value);
    Set<Unknown> behind = new LinkedHashSet<>();
    value.guards().keySet().forEach(term -> behind.addAll(sources(term)));
    sources.put(summary, behind);
    return summary;
  }

  /** Returns what a term stands for, if it is a summary. */
  public @Nullable Cases expandSummary(Term term) {
    return summaries.get(term);
  }

  /** Returns the unknowns of a term, with those that its summaries stand for in place of these. */
  public Set<Unknown> sources(Term term) {
    Set<Unknown> all = new LinkedHashSet<>();
    term.unknowns().forEach(unknown -> all.addAll(sources.getOrDefault(unknown, Set.of(unknown))));
    return all;
  }

  /** Compares two longs, by their difference unless their own ranges tell. */
  public int compareLongs(Relation relation, Term left, Term right) {
    Range order = Operation.COMPARE.apply(narrowed(left), narrowed(right));
    boolean least = relation.holds(order.low(), 0);
    if (least == relation.holds(order.high(), 0)
        && (!order.contains(0) || least == relation.holds(0, 0))) {
      return Bdd.is(TRUE, least);
    }
    Term difference = terms.apply(Operation.LONG_SUBTRACT, left, right);
    return difference instanceof Term.Apply sum
            && sum.operation == Operation.LONG_ADD
            && sum.right instanceof Term.Constant offset
        ? compare(relation, sum.left, -offset.value)
        : compare(relation, difference, 0);
  }

  private Range narrowed(Term term) {
    return positive.contains(term) ? Range.of(1, term.range.high()) : term.range;
  }

  public int compare(Relation relation, Term left, Term right) {
    if (right instanceof Term.Constant bound) {
      return compare(relation, left, bound.value);
    } else if (left == right) {
      return bdd.choose(
          isNan(left),
          Bdd.is(TRUE, relation == Relation.UNEQUAL),
          Bdd.is(TRUE, relation.holds(0, 0)));
    } else if (left instanceof Term.Constant || left.id > right.id) {
      Relation mirrored =
          switch (relation) {
            case LESS -> Relation.GREATER;
            case AT_MOST -> Relation.AT_LEAST;
            case GREATER -> Relation.LESS;
            case AT_LEAST -> Relation.AT_MOST;
            case EQUAL, UNEQUAL -> relation;
          };
      return left instanceof Term.Constant bound
          ? compare(mirrored, right, bound.value)
          : compare(mirrored, right, left);
    }
    return compare(relation, terms.apply(Operation.COMPARE, left, right), 0);
  }

  public int compare(Relation relation, Term term, double bound) {
    if (Double.isNaN(bound)) {
      return Bdd.is(TRUE, relation == Relation.UNEQUAL);
    }
    return switch (relation) {
      case LESS -> below(term, bound);
      case AT_MOST ->
          bound == Double.POSITIVE_INFINITY ? not(isNan(term)) : below(term, Math.nextUp(bound));
      case GREATER -> not(bdd.or(compare(Relation.AT_MOST, term, bound), isNan(term)));
      case AT_LEAST -> not(bdd.or(below(term, bound), isNan(term)));
      case EQUAL -> bdd.and(compare(Relation.AT_MOST, term, bound), not(below(term, bound)));
      case UNEQUAL -> not(compare(Relation.EQUAL, term, bound));
    };
  }

  public int isNan(Term term) {
    return below(term, Double.NaN);
  }

  /** Returns where a term is below a threshold or, if that is NaN, where the term is NaN. */
  public int below(Term term, double threshold) {
    double bound = (term.whole ? Math.ceil(threshold) : threshold) + 0.0;
    int decided = decide(term.range, bound);
    if (decided >= 0) {
      return decided;
    } else if (bound > term.range.high()) {
      return not(isNan(term));
    }
    List<Object> key = List.of(term, bound);
    Integer known = tests.get(key);
    if (known == null) {
      int reduced =
          term instanceof Term.Apply && term.unknowns().size() == 1 ? reduce(term, bound) : -1;
      known = reduced >= 0 ? reduced : newThreshold(term, bound);
      tests.put(key, known);
    }
    return known;
  }

  /**
   * A new variable counts only between the nearest thresholds. So no values of the variables
   * contradict each other, and a diagram has a case for each region, not for each set of
   * thresholds.
   */
  private int newThreshold(Term term, double bound) {
    NavigableMap<Double, Integer> known = thresholds(term).headMap(Double.NaN, false);
    Double under = known.lowerKey(bound);
    Double over = Double.isNaN(bound) ? null : known.higherKey(bound);
    int possible = Double.isNaN(bound) ? TRUE : over == null ? not(isNan(term)) : below(term, over);
    int sure = under == null || Double.isNaN(bound) ? FALSE : below(term, under);
    Block block = block(term);
    if (FIRST_THRESHOLD + block.thresholds().size() == PER_TERM) {
      throw new OutOfEffort();
    }
    int test = bdd.variable(block.first() + FIRST_THRESHOLD + block.thresholds().size());
    block.thresholds().add(bound);
    return bdd.or(sure, bdd.and(possible, test));
  }

  /** Returns whether all of a range passes a test, or none of it; or else -1. */
  private static int decide(Range range, double bound) {
    if (Double.isNaN(bound)) {
      return !range.nan() ? FALSE : range.hasNumbers() ? -1 : TRUE;
    }
    return range.low() >= bound ? FALSE : range.high() < bound && !range.nan() ? TRUE : -1;
  }

  /**
   * Turns a test of a term in one unknown into tests of that unknown, by bisection; or returns -1.
   */
  private int reduce(Term term, double bound) {
    Unknown unknown = term.unknowns().get(0);
    Deque<Range> open =
        new ArrayDeque<>(List.of(Range.of(unknown.range.low(), unknown.range.high())));
    NavigableMap<Double, Integer> from = new TreeMap<>();
    for (int looks = 0; !open.isEmpty(); looks++) {
      bdd.spend(term.cost());
      Range part = open.pop();
      int outcome = decide(term.range(any -> part), bound);
      if (outcome < 0 && (part.isPoint() || looks > MAX_BISECTIONS)) {
        return -1;
      } else if (outcome < 0) {
        double middle = unknown.whole ? Math.floor(middle(part)) : middle(part);
        open.push(
            Range.of(
                unknown.whole ? Math.ceil(Math.nextUp(middle)) : Math.nextUp(middle), part.high()));
        open.push(Range.of(part.low(), middle));
      } else if (from.isEmpty() || from.lastEntry().getValue() != outcome) {
        from.put(part.low(), outcome);
      }
    }
    int ofNan = decide(term.range(any -> Range.of(Double.NaN)), bound);
    if (ofNan < 0 && unknown.range.nan()) {
      return -1;
    }
    int result = FALSE;
    for (Map.Entry<Double, Integer> part : from.entrySet()) {
      result = bdd.choose(below(unknown, part.getKey()), result, part.getValue());
    }
    return unknown.range.nan() ? bdd.choose(isNan(unknown), ofNan, result) : result;
  }

  /** Returns the double that has as many of a range's below it as above it. */
  private static double middle(Range range) {
    long low = rank(range.low());
    long high = rank(range.high());
    long middle = (low & high) + ((low ^ high) >> 1);
    return middle < 0 ? -Double.longBitsToDouble(-middle) : Double.longBitsToDouble(middle);
  }

  private static long rank(double value) {
    return value < 0 ? -Double.doubleToLongBits(-value) : Double.doubleToLongBits(value);
  }

  /** Returns the variable of each of a term's thresholds, in ascending order with NaN last. */
  public NavigableMap<Double, Integer> thresholds(Term term) {
    NavigableMap<Double, Integer> variables = new TreeMap<>();
    Block block = blockOf.get(term);
    for (int i = 0; block != null && i < block.thresholds().size(); i++) {
      variables.put(block.thresholds().get(i), block.first() + FIRST_THRESHOLD + i);
    }
    return variables;
  }

  /** Returns the terms that have variables. */
  public List<Term> placed() {
    return blocks.stream().map(Block::term).toList();
  }

  /** Returns what a term's thresholds show, as far as that follows from its being in a range. */
  public int within(Term term, Range range) {
    Block block = blockOf.get(term);
    if (block == null) {
      return TRUE;
    }
    int all = TRUE;
    for (int i = block.thresholds().size() - 1; i >= 0; i--) {
      int decided = decide(range, block.thresholds().get(i));
      if (decided >= 0) {
        all =
            bdd.and(
                all, Bdd.is(bdd.variable(block.first() + FIRST_THRESHOLD + i), decided == TRUE));
      }
    }
    return all;
  }

  /** Returns the value of a threshold's variable. */
  public boolean passes(int variable, ToDoubleFunction<Term> values) {
    Block block = blocks.get(variable / PER_TERM);
    double bound = block.thresholds().get(variable % PER_TERM - FIRST_THRESHOLD);
    double value = values.applyAsDouble(block.term());
    return Double.isNaN(bound) ? Double.isNaN(value) : value < bound;
  }
}
