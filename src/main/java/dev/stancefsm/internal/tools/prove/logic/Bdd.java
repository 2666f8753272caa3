package dev.stancefsm.internal.tools.prove.logic;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;

/**
 * Reduced ordered binary decision diagrams, with complement edges. A function is an int: its node's
 * index times two, plus one if it is negated. A variable is its own level, so one can be made
 * between any two others that are not neighbours.
 *
 * <p>Work is counted in steps and not in time, so every computer gives up at the same point.
 */
public final class Bdd {
  public static final int TRUE = 0;
  public static final int FALSE = 1;

  // A node is four ints. Its high edge is never negated, and its children are older than it is.
  private static final int LOW = 1;
  private static final int HIGH = 2;
  private static final int NEXT = 3;

  // The third part of a key in the cache, where it is not the variables to quantify.
  private static final int AND = -1;
  private static final int SHIFT = -2;

  private static final int MAX_GARBAGE = 400_000;
  private static final int MAX_CACHED = 1 << 19;
  private static final long STEPS_PER_REPORT = 1 << 22;

  private final int mostNodes;
  private final LongConsumer progress;
  private int[] nodes = new int[4 << 12];
  private int[] buckets = new int[1 << 12];
  private int[] cache = new int[4 << 12];
  private int size = 1;
  private long stepsLeft;
  private long stepsAllowed;

  /** Takes what to tell, now and then, the percentage of the allowed steps that is used. */
  public Bdd(int mostNodes, LongConsumer progress) {
    this.mostNodes = mostNodes;
    this.progress = progress;
    nodes[0] = Integer.MAX_VALUE;
  }

  /** Allows so many steps from now on. */
  public void allow(long steps) {
    stepsAllowed = Math.max(1, steps);
    stepsLeft = steps;
  }

  public long stepsLeft() {
    return stepsLeft;
  }

  /** Counts work, which need not be on diagrams. */
  public void spend(long steps) {
    long before = stepsLeft;
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw new OutOfEffort();
    } else if ((before ^ stepsLeft) >= STEPS_PER_REPORT) {
      progress.accept(100 - 100 * stepsLeft / stepsAllowed);
    }
  }

  public int variable(int variable) {
    return node(variable, FALSE, TRUE);
  }

  public static int not(int f) {
    return f ^ 1;
  }

  /** Returns a function or its negation. */
  public static int is(int f, boolean wanted) {
    return wanted ? f : f ^ 1;
  }

  public int or(int f, int g) {
    return not(and(not(f), not(g)));
  }

  public int choose(int test, int then, int otherwise) {
    return then == otherwise ? then : or(and(test, then), and(not(test), otherwise));
  }

  public int and(int f, int g) {
    if (f > g) {
      return and(g, f);
    } else if (f == TRUE || f == g) {
      return g;
    } else if (f == FALSE || f == not(g)) {
      return FALSE;
    }
    int known = recall(f, g, AND);
    if (known >= 0) {
      return known;
    }
    int top = Math.min(top(f), top(g));
    int low = and(side(f, top, LOW), side(g, top, LOW));
    int high = and(side(f, top, HIGH), side(g, top, HIGH));
    return remember(f, g, AND, node(top, low, high));
  }

  /** Returns the conjunction of some variables, which is how {@link #andExists} takes them. */
  public int all(Collection<Integer> variables) {
    int all = TRUE;
    for (int variable : new TreeSet<>(variables).descendingSet()) {
      all = node(variable, FALSE, all);
    }
    return all;
  }

  /** Returns where two functions both hold for some values of some variables. */
  public int andExists(int f, int g, int variables) {
    if (f > g) {
      return andExists(g, f, variables);
    } else if (f == FALSE || g == FALSE || f == not(g)) {
      return FALSE;
    }
    int top = Math.min(top(f), top(g));
    int rest = variables;
    while (top(rest) < top) {
      rest = side(rest, top(rest), HIGH);
    }
    if (rest == TRUE) {
      return and(f, g);
    }
    int known = recall(f, g, rest);
    if (known >= 0) {
      return known;
    }
    boolean quantified = top(rest) == top;
    int result = andExists(side(f, top, LOW), side(g, top, LOW), rest);
    if (!quantified || result != TRUE) {
      int high = andExists(side(f, top, HIGH), side(g, top, HIGH), rest);
      result = quantified ? or(result, high) : node(top, result, high);
    }
    return remember(f, g, rest, result);
  }

  /** Returns a function with a number added to each of its variables. */
  public int shift(int f, int by) {
    if (f <= FALSE) {
      return f;
    }
    int known = recall(f, by, SHIFT);
    if (known >= 0) {
      return known;
    }
    int top = top(f);
    int low = shift(side(f, top, LOW), by);
    return remember(f, by, SHIFT, node(top + by, low, shift(side(f, top, HIGH), by)));
  }

  public boolean holds(int f, IntPredicate values) {
    int rest = f;
    int steps = 1;
    for (; rest > FALSE; steps++) {
      rest = side(rest, top(rest), values.test(top(rest)) ? HIGH : LOW);
    }
    spend(steps);
    return rest == TRUE;
  }

  /** Returns the variables on which some functions depend. */
  public NavigableSet<Integer> support(Collection<Integer> functions) {
    NavigableSet<Integer> variables = new TreeSet<>();
    BitSet seen = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(functions);
    while (!open.isEmpty()) {
      int node = open.pop() >> 1;
      if (node > 0 && !seen.get(node)) {
        spend(1);
        seen.set(node);
        variables.add(nodes[4 * node]);
        open.push(nodes[4 * node + LOW]);
        open.push(nodes[4 * node + HIGH]);
      }
    }
    return variables;
  }

  /** Returns the number of nodes, which is also a mark for {@link #release}. */
  public int size() {
    return size;
  }

  /**
   * Forgets the functions that were made since a mark, but for some, and returns what those now
   * are.
   */
  public int[] release(int mark, int... kept) {
    BitSet live = new BitSet();
    for (int f : kept) {
      live.set(f >> 1);
    }
    for (int node = size - 1; node >= mark; node--) {
      int at = 4 * node;
      buckets[bucket(nodes[at], nodes[at + LOW], nodes[at + HIGH])] = nodes[at + NEXT];
      if (live.get(node)) {
        live.set(nodes[at + LOW] >> 1);
        live.set(nodes[at + HIGH] >> 1);
      }
    }
    int[] moved = new int[size - mark];
    size = mark;
    for (int node = live.nextSetBit(mark); node >= 0; node = live.nextSetBit(node + 1)) {
      int low = moved(nodes[4 * node + LOW], mark, moved);
      moved[node - mark] = node(nodes[4 * node], low, moved(nodes[4 * node + HIGH], mark, moved));
    }
    Arrays.fill(cache, 0);
    return Arrays.stream(kept).map(f -> moved(f, mark, moved)).toArray();
  }

  /**
   * Releases what was made since a mark but for a list, if that is much. Returns whether it did.
   */
  public boolean tidy(int mark, List<Integer> kept) {
    if (size - mark <= MAX_GARBAGE) {
      return false;
    }
    int[] moved = release(mark, kept.stream().mapToInt(Integer::intValue).toArray());
    for (int i = 0; i < moved.length; i++) {
      kept.set(i, moved[i]);
    }
    return true;
  }

  private static int moved(int f, int mark, int[] moved) {
    return f >> 1 < mark ? f : moved[(f >> 1) - mark] ^ (f & 1);
  }

  private int top(int f) {
    return nodes[4 * (f >> 1)];
  }

  private int side(int f, int variable, int edge) {
    int at = 4 * (f >> 1);
    return nodes[at] == variable ? nodes[at + edge] ^ (f & 1) : f;
  }

  private int node(int variable, int low, int high) {
    if (low == high) {
      return low;
    } else if ((high & 1) != 0) {
      return not(node(variable, not(low), not(high)));
    }
    int bucket = bucket(variable, low, high);
    for (int node = buckets[bucket]; node != 0; node = nodes[4 * node + NEXT]) {
      int at = 4 * node;
      if (nodes[at] == variable && nodes[at + LOW] == low && nodes[at + HIGH] == high) {
        return 2 * node;
      }
    }
    if (size == buckets.length) {
      grow();
      bucket = bucket(variable, low, high);
    }
    int at = 4 * size;
    nodes[at] = variable;
    nodes[at + LOW] = low;
    nodes[at + HIGH] = high;
    nodes[at + NEXT] = buckets[bucket];
    buckets[bucket] = size;
    return 2 * size++;
  }

  /** Each bucket keeps its newest node first, which {@link #release} relies on. */
  private void grow() {
    if (size >= mostNodes) {
      throw new OutOfEffort();
    }
    try {
      int[] moreBuckets = new int[2 * size];
      cache = size < MAX_CACHED ? new int[8 * size] : cache;
      nodes = Arrays.copyOf(nodes, 8 * size);
      buckets = moreBuckets;
    } catch (OutOfMemoryError smallHeap) {
      throw new OutOfEffort();
    }
    for (int node = 1; node < size; node++) {
      int at = 4 * node;
      int bucket = bucket(nodes[at], nodes[at + LOW], nodes[at + HIGH]);
      nodes[at + NEXT] = buckets[bucket];
      buckets[bucket] = node;
    }
  }

  private int bucket(int variable, int low, int high) {
    return hash(variable, low, high) & (buckets.length - 1);
  }

  private static int hash(int a, int b, int c) {
    long mixed = (a * 0x9E3779B97F4A7C15L + b) * 0xBF58476D1CE4E5B9L + c;
    return (int) ((mixed * 0x94D049BB133111EBL) >>> 36);
  }

  /** Returns a result from the cache, or -1. No key is all zeros, as an empty entry is. */
  private int recall(int a, int b, int c) {
    int at = (hash(a, b, c) << 2) & (cache.length - 1);
    return cache[at] == a && cache[at + 1] == b && cache[at + 2] == c ? cache[at + 3] : -1;
  }

  private int remember(int a, int b, int c, int result) {
    spend(1);
    int at = (hash(a, b, c) << 2) & (cache.length - 1);
    cache[at] = a;
    cache[at + 1] = b;
    cache[at + 2] = c;
    cache[at + 3] = result;
    return result;
  }
}
