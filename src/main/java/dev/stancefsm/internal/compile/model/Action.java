package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One checked action. */
public sealed interface Action {
  /** Has no default method, so a new kind does not compile until every stage handles it. */
  interface Visitor<R> {
    R call(Call action);

    R assign(Assign action);

    R start(Start action);

    R consume(Consume action);

    R send(Send action);

    R conditional(If action);
  }

  <R> R accept(Visitor<R> visitor);

  Position position();

  record Call(GameCall call) implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.call(this);
    }

    @Override
    public Position position() {
      return call.position();
    }
  }

  /** {@code =} if the operator is null, or else {@code +=} or {@code -=}. */
  record Assign(Expr.VarRef target, @Nullable Operator operator, Expr value, Position position)
      implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.assign(this);
    }
  }

  record Start(Expr.TimerRef timer, Position position) implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.start(this);
    }
  }

  /** Each target is an {@link Expr.TimerRef} or an {@link Expr.TriggerRef}. */
  record Consume(List<Expr> targets, Position position) implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.consume(this);
    }
  }

  /** The fields are in their order; those past the last have their defaults. */
  record Send(Expr.TriggerRef trigger, List<Expr> fields, Position position) implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.send(this);
    }
  }

  record If(Expr when, List<Action> then, List<Action> otherwise, Position position)
      implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.conditional(this);
    }
  }
}
