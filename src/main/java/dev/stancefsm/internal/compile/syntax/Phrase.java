package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import java.util.List;

/** A parsed expression. {@code at} is an index into the text that it was parsed from. */
public sealed interface Phrase {
  int at();

  default List<Phrase> parts() {
    return List.of();
  }

  record Literal(Value value, String spelling, int at) implements Phrase {}

  /** A name, perhaps dotted, with its arguments if it has any. */
  record Name(String name, List<Phrase> parts, int at) implements Phrase {}

  record Not(Phrase operand, int at) implements Phrase {
    @Override
    public List<Phrase> parts() {
      return List.of(operand);
    }
  }

  record Negate(Phrase operand, int at) implements Phrase {
    @Override
    public List<Phrase> parts() {
      return List.of(operand);
    }
  }

  /** {@code and} if {@code all} is set, or else {@code or}. */
  record Logic(boolean all, List<Phrase> parts, int at) implements Phrase {}

  record Compare(Relation relation, Phrase left, Phrase right, int at) implements Phrase {
    @Override
    public List<Phrase> parts() {
      return List.of(left, right);
    }
  }

  record Arithmetic(Operator operator, Phrase left, Phrase right, int at) implements Phrase {
    @Override
    public List<Phrase> parts() {
      return List.of(left, right);
    }
  }
}
