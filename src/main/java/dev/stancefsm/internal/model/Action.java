package dev.stancefsm.internal.model;

import dev.stancefsm.internal.text.Position;
import dev.stancefsm.internal.value.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One checked action. */
public sealed interface Action {
  Position position();

  record Call(GameCall call) implements Action {
    @Override
    public Position position() {
      return call.position();
    }
  }

  /** {@code =} if the operator is null, or else {@code +=} or {@code -=}. */
  record Assign(Expr.VarRef target, @Nullable Operator operator, Expr value, Position position)
      implements Action {}

  record Start(Expr.TimerRef timer, Position position) implements Action {}

  /** Each target is an {@link Expr.TimerRef} or an {@link Expr.TriggerRef}. */
  record Consume(List<Expr> targets, Position position) implements Action {}

  record Send(Expr.TriggerRef trigger, Position position) implements Action {}
}
