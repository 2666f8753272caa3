package dev.stancefsm.internal.compile.lower;

import static dev.stancefsm.internal.compile.lower.ProgramBuilder.ZERO;

import dev.stancefsm.internal.compile.lower.ExprLowering.Mode;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Constant;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Ticks;
import java.util.List;
import java.util.Objects;

/** Lowers ages, timers, edges and durations, as seen from the place of some expressions. */
record TimeLowering(ExprLowering exprs, ProgramBuilder program, Layout layout) {

  /** Returns what a clock shows. */
  Operand now(Clock clock) {
    // The tick count has gone up by the time that pauses are read, and no other clock has.
    return clock.isSteady() && exprs.is(Mode.LAST_TICK)
        ? Primitive.SUBTRACT.of(ProgramBuilder.NOW, Operand.ofLong(1))
        : Operand.load(clock.slot());
  }

  /** Lowers seconds to whole ticks. */
  Operand length(Expr seconds, int least) {
    Operand value = exprs.lower(seconds);
    return value instanceof Constant known
        ? Operand.ofLong(Ticks.length(known.number(), tickRate(), least))
        : Primitive.LENGTH.of(value, Operand.ofLong(tickRate()), Operand.ofLong(least));
  }

  /** Returns whole ticks as a length on a clock. */
  static Operand on(Clock clock, Operand ticks) {
    if (ticks instanceof Constant known) {
      return Operand.ofLong(Ticks.inUnits(known.bits(), clock.unit()));
    }
    return clock.unit() == 1 ? ticks : Primitive.IN_UNITS.of(ticks, Operand.ofLong(clock.unit()));
  }

  Operand isRunning(int timer) {
    Cell cell = layout.cell(Cell.Kind.TIMER, timer);
    return new Operand.Compare(Relation.LESS, now(cell.clock()), Operand.load(cell.slot()));
  }

  /** Tests whether the state of a transition that has {@code after} is old enough for it. */
  Operand isDue(TransitionDef transition) {
    int slot = layout.states().waitSlot(transition);
    Operand wait =
        slot == Layout.NONE
            ? length(Objects.requireNonNull(transition.after()), 0)
            : Operand.load(slot);
    StateDef source = transition.source();
    return new Operand.Compare(
        Relation.AT_LEAST, age(source), on(layout.states().clock(source), wait));
  }

  /** Returns the age of an active state, on its clock. */
  Operand age(StateDef of) {
    Cell age = layout.states().age(of);
    return age.slot() == Layout.NONE
        ? now(age.clock())
        : Primitive.SUBTRACT.of(now(age.clock()), Operand.load(age.slot()));
  }

  /** Lowers a {@code .began} or an {@code .ended}. See {@link Cell.Type#TRUE_FOR}. */
  Operand edge(Expr.Member expr) {
    boolean began = expr.kind() == Expr.Member.Kind.BEGAN;
    Operand change = Operand.load(layout.sample(expr.sample()));
    Operand tick = now(Clock.STEADY);
    Operand present =
        new Operand.Compare(
            Relation.EQUAL,
            change,
            began
                ? Primitive.ADD.of(tick, Operand.ofLong(1))
                : Primitive.SUBTRACT.of(Operand.ofLong(-1), tick));
    Cell missed =
        exprs.is(Mode.ACTING) ? layout.clocks().missed(exprs.state(), expr.sample()) : null;
    if (missed == null) {
      return present;
    }
    Operand late =
        ProgramBuilder.all(
            List.of(
                ProgramBuilder.isSet(missed),
                new Operand.Not(program.clocks.isPaused(missed.state())),
                new Operand.Compare(began ? Relation.GREATER : Relation.AT_MOST, change, ZERO)));
    return ProgramBuilder.any(List.of(present, late));
  }

  /** Lowers a {@code state_time}, a {@code .time} or a {@code .left}. */
  Operand seconds(Expr time) {
    Operand count = count(time);
    long unit = countedOn(time).unit();
    Operand ticks =
        unit == 1
            ? count
            : new Operand.Arithmetic(Operator.DIVIDE, count, Operand.ofDouble((double) unit));
    return new Operand.Arithmetic(Operator.DIVIDE, ticks, Operand.ofDouble(tickRate()));
  }

  private Clock countedOn(Expr time) {
    if (!(time instanceof Expr.Member member)) {
      return layout.states().clock(exprs.state());
    } else if (member.subject() instanceof Expr.In in) {
      return layout.states().clock(in.state());
    }
    return member.subject() instanceof Expr.TimerRef timer
        ? layout.cell(Cell.Kind.TIMER, timer.index()).clock()
        : layout.timeOf(member.sample()).clock();
  }

  /** Returns such a time on its clock, as a double. */
  private Operand count(Expr time) {
    if (!(time instanceof Expr.Member member)) {
      return shownAge(exprs.state(), exprs.is(Mode.MAYBE_INACTIVE));
    } else if (member.subject() instanceof Expr.In in) {
      return shownAge(in.state(), true);
    }
    Operand now = now(countedOn(time));
    if (member.subject() instanceof Expr.TimerRef timer) {
      Operand left = Primitive.SUBTRACT.of(Operand.load(layout.timer(timer.index())), now);
      return new Operand.Select(
          new Operand.Compare(Relation.AT_LEAST, left, Operand.ofLong(Ticks.FOREVER / 2)),
          Operand.ofDouble(Double.POSITIVE_INFINITY),
          Primitive.TO_DOUBLE.of(new Operand.Select(isRunning(timer.index()), left, ZERO)));
    }
    Operand began = Operand.load(layout.timeOf(member.sample()).slot());
    return Primitive.TO_DOUBLE.of(
        new Operand.Select(
            new Operand.Compare(Relation.GREATER, began, ZERO),
            Primitive.SUBTRACT.of(Primitive.ADD.of(now, Operand.ofLong(1)), began),
            ZERO));
  }

  /**
   * A frame sees an age between those of the last two ticks. To guess the next one instead would go
   * backwards when a pause begins.
   */
  private Operand shownAge(StateDef of, boolean maybeInactive) {
    Operand age =
        Primitive.TO_DOUBLE.of(
            maybeInactive && !of.isRoot()
                ? new Operand.Select(program.isActive(of), age(of), ZERO)
                : age(of));
    if (!exprs.is(Mode.FRAME)) {
      return age;
    }
    Operand lag =
        new Operand.Arithmetic(
            Operator.MULTIPLY,
            new Operand.Load(Kind.DOUBLE, layout.frameLag()),
            Primitive.TO_DOUBLE.of(program.clocks.lastGain(of)));
    return new Operand.Apply(
        MathFunction.MAX,
        List.of(Operand.ofDouble(0), new Operand.Arithmetic(Operator.SUBTRACT, age, lag)));
  }

  /** A count is compared with a whole number as it is, which spares making a double of it. */
  Operand compare(Expr.Compare expr) {
    Relation relation = expr.relation();
    Operand left = inTicks(expr.left());
    Operand right = inTicks(expr.right());
    if (!(left instanceof Operand.Compute count
        && count.primitive() == Primitive.TO_DOUBLE
        && right instanceof Constant bound
        && bound.number() == (int) bound.number())) {
      return new Operand.Compare(relation, left, right);
    }
    Operand whole = Operand.ofLong((int) bound.number());
    if (count.parts().get(0) instanceof Operand.Select orZero) {
      boolean forZero = relation.holds(0, bound.number());
      return new Operand.Logic(
          !forZero,
          List.of(
              forZero ? new Operand.Not(orZero.test()) : orZero.test(),
              new Operand.Compare(relation, orZero.then(), whole)));
    }
    return new Operand.Compare(relation, count.parts().get(0), whole);
  }

  private Operand inTicks(Expr seconds) {
    if (Expr.Compare.countsTicks(seconds)
        && !exprs.is(Mode.WATCHED)
        && countedOn(seconds).unit() == 1) {
      return count(seconds);
    }
    Operand value = exprs.lower(seconds);
    return value instanceof Constant known
        ? Operand.ofDouble(Ticks.snap(known.number(), tickRate()))
        : Primitive.SNAP.of(value, Operand.ofLong(tickRate()));
  }

  Operand dt() {
    Operand plain =
        exprs.is(Mode.FRAME)
            ? new Operand.Load(Kind.DOUBLE, layout.frameLength())
            : Operand.ofDouble(1.0 / tickRate());
    StateDef state = exprs.state();
    if (!exprs.is(Mode.OUTER_SCALES)) {
      return program.clocks.scaled(plain, state);
    }
    return state.isRoot() ? plain : program.clocks.scaled(plain, state.parent());
  }

  private int tickRate() {
    return program.machine.tickRate();
  }
}
