package dev.stancefsm.internal.tools.prove.logic;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;

/**
 * A symbolic value: each term that it may be, with the condition under which it is. No two of those
 * hold at once. Immutable.
 */
public record Cases(Atoms atoms, Map<Term, Integer> guards) {
  private static final int MAX_IN_WORK = 64;
  private static final int MAX_STORED = 8;
  private static final int MAX_COST = 200;

  public static Cases none(Atoms atoms) {
    return new Cases(atoms, Map.of());
  }

  public static Cases of(Atoms atoms, Term term) {
    return new Cases(atoms, Map.of(term, Bdd.TRUE));
  }

  public static Cases of(Atoms atoms, double value) {
    return of(atoms, atoms.terms.constant(value));
  }

  /** Returns 1 where a condition holds, and otherwise 0. */
  public static Cases ofBoolean(Atoms atoms, int condition) {
    return of(atoms, 0).replacedWhere(condition, of(atoms, 1));
  }

  /** Returns the value that each code of a choice stands for. */
  public static Cases ofChoice(Atoms atoms, Unknown choice, IntFunction<Term> meanings) {
    Cases result = empty(atoms);
    for (int code = 0; code < choice.domain.choices(); code++) {
      result.add(meanings.apply(code), atoms.is(choice, code));
    }
    return result;
  }

  /** Returns an unknown's own value. */
  public static Cases ofUnknown(Atoms atoms, Unknown unknown) {
    return unknown.isChoice()
        ? ofChoice(atoms, unknown, atoms.terms::constant)
        : of(atoms, unknown);
  }

  private static Cases empty(Atoms atoms) {
    return new Cases(atoms, new LinkedHashMap<>());
  }

  private void add(Term term, int guard) {
    atoms.bdd.spend(1);
    if (guard != Bdd.FALSE) {
      guards.merge(term, guard, atoms.bdd::or);
    }
  }

  /** Returns where it is a constant. */
  public int is(double value) {
    return guards.getOrDefault(atoms.terms.constant(value), Bdd.FALSE);
  }

  /** Returns it where a condition holds, and nothing elsewhere. */
  public Cases where(int condition) {
    Cases result = empty(atoms);
    guards.forEach((term, guard) -> result.add(term, atoms.bdd.and(guard, condition)));
    return result;
  }

  /** Adds cases that hold only where none of these does. */
  public Cases with(Cases other) {
    Cases result = new Cases(atoms, new LinkedHashMap<>(guards));
    other.guards.forEach(result::add);
    return result;
  }

  /** Returns another value where a condition holds, and this one elsewhere. */
  public Cases replacedWhere(int condition, Cases other) {
    if (condition == Bdd.FALSE) {
      return this;
    }
    Cases result = where(Bdd.not(condition));
    other.guards.forEach((term, guard) -> result.add(term, atoms.bdd.and(guard, condition)));
    return result;
  }

  public Cases map(UnaryOperator<Term> function) {
    Cases result = empty(atoms);
    guards.forEach((term, guard) -> result.add(function.apply(term), guard));
    return result;
  }

  /** Applies an operation, where a condition holds. */
  public Cases apply(Operation operation, Cases other, int condition) {
    return combine(other, condition, (a, b) -> atoms.terms.apply(operation, a, b))
        .bounded(MAX_IN_WORK);
  }

  private Cases combine(Cases other, int condition, BinaryOperator<Term> function) {
    Cases result = empty(atoms);
    where(condition)
        .guards
        .forEach(
            (a, guard) ->
                other
                    .where(guard)
                    .guards
                    .forEach((b, both) -> result.add(function.apply(a, b), both)));
    return result;
  }

  /** Returns where a condition holds and a test of two values does. */
  public int test(Cases other, int condition, ToIntBiFunction<Term, Term> test) {
    Bdd bdd = atoms.bdd;
    int result = Bdd.FALSE;
    for (Map.Entry<Term, Integer> a : guards.entrySet()) {
      for (Map.Entry<Term, Integer> b : other.guards.entrySet()) {
        bdd.spend(1);
        // A test of constants is cheap, and any other may make variables.
        boolean constant =
            a.getKey() instanceof Term.Constant && b.getKey() instanceof Term.Constant;
        if (!constant || test.applyAsInt(a.getKey(), b.getKey()) == Bdd.TRUE) {
          int both = bdd.and(bdd.and(a.getValue(), condition), b.getValue());
          boolean known = constant || both == Bdd.FALSE;
          result =
              bdd.or(result, known ? both : bdd.and(both, test.applyAsInt(a.getKey(), b.getKey())));
        }
      }
    }
    return result;
  }

  /**
   * Puts one unknown in place of many terms, which would multiply at each further store. What
   * follows then depends on that alone, and only a search that needs it looks at what it stands
   * for.
   */
  public Cases summarised() {
    return bounded(MAX_STORED);
  }

  private Cases bounded(int most) {
    Cases open = new Cases(atoms, new LinkedHashMap<>(guards));
    open.guards.keySet().removeIf(Term.Constant.class::isInstance);
    if (open.guards.size() <= most
        && open.guards.keySet().stream().allMatch(term -> term.cost() <= MAX_COST)) {
      return this;
    }
    Term summary = atoms.summary(open);
    return map(term -> term instanceof Term.Constant ? term : summary);
  }
}
