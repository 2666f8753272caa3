package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An action as it was written. */
public sealed interface Statement {
  /** Has no default method, so a new kind does not compile until every stage handles it. */
  interface Visitor {
    void call(Call statement);

    void assign(Assign statement);

    void conditional(If statement);
  }

  void accept(Visitor visitor);

  record Call(Phrase.Name call, Node.Scalar source) implements Statement {
    @Override
    public void accept(Visitor visitor) {
      visitor.call(this);
    }
  }

  /** {@code =} if the operator is null, or else {@code +=} or {@code -=}. */
  record Assign(Phrase.Name target, @Nullable Operator operator, Phrase value, Node.Scalar source)
      implements Statement {
    @Override
    public void accept(Visitor visitor) {
      visitor.assign(this);
    }
  }

  /** The condition is null after an error. */
  record If(
      Syntax.@Nullable Formula when,
      List<Statement> then,
      List<Statement> otherwise,
      Position position)
      implements Statement {
    @Override
    public void accept(Visitor visitor) {
      visitor.conditional(this);
    }
  }
}
