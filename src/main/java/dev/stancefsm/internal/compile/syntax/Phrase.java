package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed expression. It runs from {@code at} to {@code end} in the text that it came from. */
public sealed interface Phrase {
  /** Has no default method, so a new kind does not compile until every stage handles it. */
  interface Visitor<R> {
    @Nullable R literal(Literal phrase);

    @Nullable R name(Name phrase);

    @Nullable R not(Not phrase);

    @Nullable R negate(Negate phrase);

    @Nullable R logic(Logic phrase);

    @Nullable R compare(Compare phrase);

    @Nullable R arithmetic(Arithmetic phrase);

    @Nullable R choice(Choice phrase);

    @Nullable R member(Member phrase);
  }

  <R> @Nullable R accept(Visitor<R> visitor);

  int at();

  int end();

  /** Returns the operands or arguments directly inside this phrase. */
  default List<Phrase> parts() {
    return List.of();
  }

  record Literal(Value value, String spelling, int at, int end) implements Phrase {
    @Override
    public <R> @Nullable R accept(Visitor<R> visitor) {
      return visitor.literal(this);
    }
  }

  /**
   * A name, perhaps dotted, with its arguments if it has any.
   *
   * @param labels in a send, the fields that its last arguments are for
   */
  record Name(String name, List<Phrase> parts, List<Name> labels, int at, int end)
      implements Phrase {
    public Name(String name, List<Phrase> parts, int at, int end) {
      this(name, parts, List.of(), at, end);
    }

    /** Returns the field that an argument names, or null if it is given by its place. */
    public @Nullable Name labelOf(int argument) {
      int unnamed = parts.size() - labels.size();
      return argument < unnamed ? null : labels.get(argument - unnamed);
    }

    @Override
    public <R> @Nullable R accept(Visitor<R> visitor) {
      return visitor.name(this);
    }
  }

  record Not(Phrase operand, int at, int end) implements Phrase {
    @Override
    public <R> @Nullable R accept(Visitor<R> visitor) {
      return visitor.not(this);
    }

    @Override
    public List<Phrase> parts() {
      return List.of(operand);
    }
  }

  record Negate(Phrase operand, int at, int end) implements Phrase {
    @Override
    public <R> @Nullable R accept(Visitor<R> visitor) {
      return visitor.negate(this);
    }

    @Override
    public List<Phrase> parts() {
      return List.of(operand);
    }
  }

  /** {@code and} if {@code all} is set, or else {@code or}. */
  record Logic(boolean all, List<Phrase> parts, int at, int end) implements Phrase {
    @Override
    public <R> @Nullable R accept(Visitor<R> visitor) {
      return visitor.logic(this);
    }
  }

  record Compare(Relation relation, Phrase left, Phrase right, int at, int end) implements Phrase {
    @Override
    public <R> @Nullable R accept(Visitor<R> visitor) {
      return visitor.compare(this);
    }

    @Override
    public List<Phrase> parts() {
      return List.of(left, right);
    }
  }

  record Arithmetic(Operator operator, Phrase left, Phrase right, int at, int end)
      implements Phrase {
    @Override
    public <R> @Nullable R accept(Visitor<R> visitor) {
      return visitor.arithmetic(this);
    }

    @Override
    public List<Phrase> parts() {
      return List.of(left, right);
    }
  }

  /** {@code then if test else otherwise}. */
  record Choice(Phrase then, Phrase test, Phrase otherwise, int at, int end) implements Phrase {
    @Override
    public <R> @Nullable R accept(Visitor<R> visitor) {
      return visitor.choice(this);
    }

    @Override
    public List<Phrase> parts() {
      return List.of(then, test, otherwise);
    }
  }

  /**
   * A dot and a word after brackets, as in {@code in(Jump).time}. Other dots are parts of names.
   */
  record Member(Name subject, String word, int at, int end) implements Phrase {
    @Override
    public <R> @Nullable R accept(Visitor<R> visitor) {
      return visitor.member(this);
    }

    @Override
    public List<Phrase> parts() {
      return List.of(subject);
    }
  }
}
