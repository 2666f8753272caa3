package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.value.Operator;
import org.jspecify.annotations.Nullable;

/** An action as it was written. */
public sealed interface Statement {
  Node.Scalar source();

  record Call(Phrase.Name call, Node.Scalar source) implements Statement {}

  /** {@code =} if the operator is null, or else {@code +=} or {@code -=}. */
  record Assign(Phrase.Name target, @Nullable Operator operator, Phrase value, Node.Scalar source)
      implements Statement {}
}
