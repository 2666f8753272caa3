package dev.stancefsm.internal.tools.prove.logic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Makes terms, one of each. */
public final class Terms {
  private final Map<Object, Term> known = new HashMap<>();
  private final List<String> texts = new ArrayList<>(List.of(""));
  public final Term zero = constant(0);
  public final Term one = constant(1);

  private Term intern(Object key, IntFunction<Term> maker) {
    return known.computeIfAbsent(key, unused -> maker.apply(known.size()));
  }

  public Term constant(double value) {
    return intern(value, id -> new Term.Constant(id, value));
  }

  /** Returns the number that stands for a text. */
  public Term text(String text) {
    if (!texts.contains(text)) {
      texts.add(text);
    }
    return constant(texts.indexOf(text));
  }

  /** Returns the text for a number. One that stands for none so far is some other text. */
  public String text(double number) {
    return number < texts.size()
        ? texts.get((int) number)
        : "other text " + ((long) number - texts.size() + 1);
  }

  public Unknown unknown(String name, Unknown.Role role, Unknown.Domain domain) {
    return (Unknown) intern(List.of(name, role, domain), id -> new Unknown(id, name, role, domain));
  }

  /** Returns an unknown that is no other. */
  Unknown fresh(Unknown.Domain domain) {
    return unknown("summary " + known.size(), Unknown.Role.FREE, domain);
  }

  public Term apply(Operation operation, Term left, Term right) {
    if (left instanceof Term.Constant a && right instanceof Term.Constant b) {
      return constant(operation.apply(a.value, b.value));
    } else if (operation == Operation.LONG_ADD || operation == Operation.LONG_SUBTRACT) {
      return sum(left, right, operation == Operation.LONG_ADD ? 1 : -1);
    }
    boolean swapped =
        (operation == Operation.ADD || operation == Operation.MULTIPLY) && left.id > right.id;
    Term term = swapped ? plain(operation, right, left) : plain(operation, left, right);
    // Any other operation may give a zero of either sign, which a range does not tell apart.
    boolean signless = operation.compareTo(Operation.LONG_ADD) > 0;
    return signless && term.range.isPoint() ? constant(term.range.first()) : term;
  }

  private Term plain(Operation operation, Term left, Term right) {
    return intern(
        List.of(operation, left, right), id -> new Term.Apply(id, operation, left, right));
  }

  /**
   * Puts a sum in one order with its constant last, so that a clock cancels out of a difference.
   */
  private Term sum(Term left, Term right, int sign) {
    Map<Term, Integer> counts = new TreeMap<>(Comparator.comparingInt(term -> term.id));
    double offset = gather(left, 1, counts) + gather(right, sign, counts) + 0.0;
    Term sum = zero;
    for (int wanted : new int[] {1, -1}) {
      for (Map.Entry<Term, Integer> part : counts.entrySet()) {
        for (int i = 0; i < wanted * part.getValue(); i++) {
          Operation operation = wanted > 0 ? Operation.LONG_ADD : Operation.LONG_SUBTRACT;
          sum = sum == zero && wanted > 0 ? part.getKey() : plain(operation, sum, part.getKey());
        }
      }
    }
    return sum == zero
        ? constant(offset)
        : offset == 0 ? sum : plain(Operation.LONG_ADD, sum, constant(offset));
  }

  private static double gather(Term term, int sign, Map<Term, Integer> counts) {
    if (term instanceof Term.Constant constant) {
      return sign * constant.value;
    } else if (term instanceof Term.Apply sum
        && (sum.operation == Operation.LONG_ADD || sum.operation == Operation.LONG_SUBTRACT)) {
      return gather(sum.left, sign, counts)
          + gather(sum.right, sum.operation == Operation.LONG_ADD ? sign : -sign, counts);
    }
    counts.merge(term, sign, Integer::sum);
    return 0;
  }
}
