package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.PauseParts;
import dev.stancefsm.internal.compile.model.Semantics;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the checks know of one part of an expression, leaving its operands aside. A new kind of
 * expression is described here and in {@link Encoder}.
 *
 * @param name with {@code reads}, the same for two parts only if equal operands make them equal
 */
record ExprFacts(Reads reads, String name) {
  /** What a part's value depends on, apart from its operands. */
  enum Reads {
    NOTHING,
    PARAM,
    VAR,
    TRIGGER,
    FIELD,
    TIMER,
    MEMBER,
    CONDITION,
    ACTIVE_STATES,
    STATE_TIME,
    RANDOM,
    GAME
  }

  static ExprFacts of(Expr expr) {
    return expr.accept(new Table());
  }

  /**
   * Returns whether a transition is tried in the delivery of a trigger or, given none, in stepping.
   */
  static boolean isTried(TransitionDef transition, Expr.@Nullable TriggerRef delivered) {
    return delivered == null ? transition.on().isEmpty() : transition.on().contains(delivered);
  }

  /** Returns the target that ends the search if it is active: a final one does, in any case. */
  static @Nullable StateDef restingTarget(TransitionDef transition) {
    StateDef only =
        transition.via() == null && transition.targets().size() == 1
            ? transition.targets().get(0)
            : null;
    return only != null && only.traits().isFinal() && transition.source().encloses(only)
        ? only
        : transition.restingTarget();
  }

  /** Returns whether a transition, merely by naming a trigger, makes it wait out a freeze. */
  static boolean holdsSendsBack(TransitionDef transition) {
    return Walk.downTo(transition.source()).stream()
            .anyMatch(state -> PauseParts.of(state, Semantics.CURRENT).freezing() != null)
        && (!transition.on().isEmpty()
            || Walk.throughNames(transition.when()).stream()
                .anyMatch(Expr.TriggerRef.class::isInstance));
  }

  /** Returns the parts that 'and' joins, each of which must hold for the whole to. */
  static List<Expr> conjuncts(@Nullable Expr expr) {
    if (expr instanceof Expr.ConditionRef named
        && named.condition().parts() <= Encoder.MOST_PARTS) {
      return conjuncts(named.condition().body());
    } else if (expr instanceof Expr.Logic logic && logic.all()) {
      return logic.operands().stream()
          .flatMap(part -> conjuncts(part).stream())
          .collect(Collectors.toList());
    }
    return expr == null ? List.of() : List.of(expr);
  }

  /**
   * Returns whether merely trying a transition can change what happens later, by drawing a random
   * number or running a sensor.
   */
  static boolean leavesATrace(TransitionDef transition) {
    return leavesATrace(transition.after()) || leavesATrace(transition.when());
  }

  static boolean leavesATrace(@Nullable Expr expr) {
    return expr != null
        && (of(expr).reads == Reads.RANDOM
            || (expr instanceof Expr.Ask ask && !ask.call().function().sensors().isEmpty())
            || (expr instanceof Expr.ConditionRef named
                && named.condition().parts() > Encoder.MOST_PARTS)
            || expr.operands().stream().anyMatch(ExprFacts::leavesATrace));
  }

  private static final class Table implements Expr.Visitor<ExprFacts> {
    @Override
    public ExprFacts literal(Expr.Literal expr) {
      return new ExprFacts(
          Reads.NOTHING, expr.type() + " " + expr.value().bits() + " " + expr.value().text());
    }

    @Override
    public ExprFacts paramRef(Expr.ParamRef expr) {
      return new ExprFacts(Reads.PARAM, expr.name());
    }

    @Override
    public ExprFacts varRef(Expr.VarRef expr) {
      return new ExprFacts(Reads.VAR, expr.name());
    }

    @Override
    public ExprFacts triggerRef(Expr.TriggerRef expr) {
      return new ExprFacts(Reads.TRIGGER, expr.name());
    }

    @Override
    public ExprFacts timerRef(Expr.TimerRef expr) {
      return new ExprFacts(Reads.TIMER, expr.name());
    }

    @Override
    public ExprFacts conditionRef(Expr.ConditionRef expr) {
      return new ExprFacts(Reads.CONDITION, expr.condition().name());
    }

    @Override
    public ExprFacts in(Expr.In expr) {
      return new ExprFacts(Reads.ACTIVE_STATES, "#" + expr.state().id());
    }

    @Override
    public ExprFacts tagged(Expr.Tagged expr) {
      return new ExprFacts(Reads.ACTIVE_STATES, "tag " + expr.tag());
    }

    @Override
    public ExprFacts stateTime(Expr.StateTime expr) {
      return new ExprFacts(Reads.STATE_TIME, "state_time");
    }

    @Override
    public ExprFacts dt(Expr.Dt expr) {
      return new ExprFacts(Reads.NOTHING, "dt");
    }

    @Override
    public ExprFacts not(Expr.Not expr) {
      return new ExprFacts(Reads.NOTHING, "not");
    }

    @Override
    public ExprFacts logic(Expr.Logic expr) {
      return new ExprFacts(Reads.NOTHING, expr.all() ? "and" : "or");
    }

    @Override
    public ExprFacts compare(Expr.Compare expr) {
      return new ExprFacts(Reads.NOTHING, expr.relation().symbol());
    }

    @Override
    public ExprFacts negate(Expr.Negate expr) {
      return new ExprFacts(Reads.NOTHING, "-");
    }

    @Override
    public ExprFacts arithmetic(Expr.Arithmetic expr) {
      return new ExprFacts(Reads.NOTHING, expr.operator().symbol());
    }

    @Override
    public ExprFacts apply(Expr.Apply expr) {
      return new ExprFacts(Reads.NOTHING, expr.function().id());
    }

    @Override
    public ExprFacts draw(Expr.Draw expr) {
      return new ExprFacts(Reads.RANDOM, "random");
    }

    @Override
    public ExprFacts chance(Expr.Chance expr) {
      return new ExprFacts(Reads.RANDOM, "chance");
    }

    @Override
    public ExprFacts choice(Expr.Choice expr) {
      return new ExprFacts(Reads.NOTHING, "if");
    }

    @Override
    public ExprFacts fieldRef(Expr.FieldRef expr) {
      return new ExprFacts(Reads.FIELD, expr.name());
    }

    @Override
    public ExprFacts member(Expr.Member expr) {
      return new ExprFacts(Reads.MEMBER, expr.kind().id());
    }

    @Override
    public ExprFacts happened(Expr.Happened expr) {
      throw new IllegalArgumentException("no definition can ask what happened");
    }

    @Override
    public ExprFacts ask(Expr.Ask expr) {
      return new ExprFacts(Reads.GAME, expr.call().function().name());
    }
  }
}
