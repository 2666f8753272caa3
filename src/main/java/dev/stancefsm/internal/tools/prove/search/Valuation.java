package dev.stancefsm.internal.tools.prove.search;

import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import java.util.HashMap;
import java.util.Map;

/** One real playing of a step: a value for each unknown, and so for all that is made of them. */
public final class Valuation {
  /**
   * Where a play stands between steps.
   *
   * @param answers the latest to each question
   */
  record Situation(Map<Unknown, Double> state, Map<Object, Double> answers) {
    static final Situation UNSTARTED = new Situation(Map.of(), Map.of());

    double of(Unknown part) {
      return state.getOrDefault(part, 0.0);
    }

    /** Returns what an input is if the game does nothing. */
    double defaultValue(Step.Input input) {
      return input.question() == null
          ? input.defaultValue()
          : answers.getOrDefault(input.question(), input.defaultValue());
    }
  }

  final Step step;
  final Situation before;

  /** The inputs that are not at rest, and the dice. */
  final Map<Unknown, Double> changes;

  private final Atoms atoms;
  private final Map<Term, Double> values = new HashMap<>();
  private final Situation after;

  Valuation(Step step, Situation before, Map<Unknown, Double> changes) {
    this.atoms = step.drawn().atoms();
    this.step = step;
    this.before = before;
    this.changes = changes;
    after = new Situation(new HashMap<>(), new HashMap<>(before.answers()));
    step.dice().forEach(die -> values.put(die, changes.getOrDefault(die, 0.5)));
    for (Step.Input input : step.inputs()) {
      double value = changes.getOrDefault(input.unknown(), after.defaultValue(input));
      values.put(input.unknown(), value);
      if (input.question() != null) {
        after.answers().put(input.question(), value);
      }
    }
    atoms.bdd.spend(8L * (step.inputs().size() + step.next().size()));
    step.next().forEach((part, value) -> after.state().put(part, of(value)));
  }

  Situation after() {
    return after;
  }

  /** Returns whether a part of the state is true after the step. */
  public boolean leaves(Unknown flag) {
    return after.of(flag) != 0;
  }

  public double of(Term term) {
    Double known = values.get(term);
    if (known == null) {
      Cases expanded = atoms.expandSummary(term);
      known =
          expanded != null
              ? of(expanded, term.range.first())
              : term instanceof Unknown part ? before.of(part) : term.value(this::of);
      values.put(term, known);
    }
    return known;
  }

  /** Returns NaN if no case holds. */
  public double of(Cases value) {
    return of(value, Double.NaN);
  }

  private double of(Cases value, double otherwise) {
    for (Map.Entry<Term, Integer> each : value.guards().entrySet()) {
      if (holds(each.getValue())) {
        return of(each.getKey());
      }
    }
    return otherwise;
  }

  public boolean holds(int condition) {
    return atoms.bdd.holds(
        condition,
        variable ->
            Atoms.bit(variable) < 0
                ? atoms.passes(variable, this::of)
                : ((int) of(atoms.owner(variable)) >> Atoms.bit(variable) & 1) != 0);
  }
}
