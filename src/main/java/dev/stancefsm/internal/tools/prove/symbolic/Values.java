package dev.stancefsm.internal.tools.prove.symbolic;

import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Range;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown.Domain;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Between the engine's values and the prover's numbers. */
final class Values {
  /** A longer span is known by its ends, and not by each of its numbers. */
  private static final int LONGEST_LISTED = 256;

  private Values() {}

  static Term term(Atoms atoms, Value value) {
    return value.type() == ValueType.TEXT
        ? atoms.terms.text(value.text())
        : atoms.terms.constant(value.number());
  }

  static Value value(Atoms atoms, ValueType type, double number) {
    return type == ValueType.TEXT
        ? Value.of(atoms.terms.text(number))
        : new Value(type, number, "");
  }

  /** Returns what a var or a field starts with, as its slot holds it. */
  static double initial(VarDef holder) {
    return holder.words().isEmpty()
        ? holder.initial().number()
        : (double) holder.bits(holder.initial());
  }

  /** Returns what a var or a field holds, from what its slot does. */
  static Value held(VarDef holder, double number) {
    return holder.words().isEmpty()
        ? new Value(holder.initial().type(), number, "")
        : holder.value((long) number);
  }

  /**
   * Returns a value of one holder as another would hold it; where that cannot, it has something
   * else.
   */
  static Cases converted(Cases value, VarDef from, VarDef to, Cases otherwise) {
    if (from.initial().type() != to.initial().type()) {
      return otherwise;
    } else if (from.words().equals(to.words())) {
      return value;
    }
    Cases result = otherwise;
    for (String word : to.words()) {
      result =
          result.replacedWhere(
              value.is(from.words().indexOf(word)),
              Cases.of(value.atoms(), to.words().indexOf(word)));
    }
    return result;
  }

  static Domain domain(VarDef holder, Domain ofNumber) {
    return switch (holder.initial().type()) {
      case BOOLEAN -> Domain.ofChoices(2);
      case TEXT -> Domain.ofChoices(holder.words().size());
      case NUMBER -> ofNumber;
    };
  }

  static Domain domain(Assumptions.@Nullable Numbers numbers) {
    if (numbers == null) {
      return Domain.of(Range.FINITE, false);
    }
    List<Double> values = numbers.ascending();
    Range range = Range.of(values.get(0), values.get(values.size() - 1));
    if (numbers.span()) {
      double span = range.high() - range.low();
      values =
          IntStream.rangeClosed(0, span > LONGEST_LISTED ? -1 : (int) span)
              .mapToObj(i -> range.low() + i)
              .toList();
    }
    return new Domain(range, values.stream().allMatch(value -> value % 1 == 0), 0, values);
  }

  /** Returns a wanted value if a domain has it, or else its least. */
  static double defaultValue(Domain domain, double wanted) {
    boolean has =
        domain.listed().isEmpty()
            ? domain.range().contains(wanted) && (!domain.whole() || wanted % 1 == 0)
            : domain.listed().contains(wanted + 0.0);
    return has
        ? wanted
        : domain.range().contains(0) && domain.listed().isEmpty() ? 0 : domain.range().low();
  }
}
