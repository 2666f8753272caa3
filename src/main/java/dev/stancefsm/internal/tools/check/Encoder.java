package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns one guard or condition into a {@link Constraint} for the {@link Solver}, going through it
 * in the order that a tick would evaluate it. Each part becomes a {@link Term}. A part that is not
 * understood becomes a quantity of its own, from which nothing follows.
 */
final class Encoder implements Expr.Visitor<Term> {
  /** A guard is looked into no further than this many parts. */
  static final int MAX_PARTS = 400;

  private static final int MAX_TAGGED = 64;

  /** How many constraints may appear twice in the result, which can double its size each time. */
  private static final int MAX_DOUBLED = 4;

  /** Lets a check say what it knows of the situation that it asks about. */
  interface Assumptions {
    /** Returns when a timer or trigger is true, or null if it may be either. */
    default @Nullable Constraint signal(Expr signal) {
      return null;
    }

    /** Returns whether nothing may be concluded from a part. */
    default boolean doubts(Expr part) {
      return false;
    }
  }

  static final Assumptions NONE = new Assumptions() {};

  /**
   * For a length of time, which was worked out earlier, perhaps while states were being entered.
   */
  private static final Assumptions EARLIER =
      new Assumptions() {
        @Override
        public boolean doubts(Expr part) {
          return part instanceof Expr.In || part instanceof Expr.Tagged;
        }
      };

  private final Quantities quantities;
  private final TickPoint point;
  private final StateDef owner;
  private final StateDef active;
  private final Assumptions assumptions;
  private int parts;
  private int doubled;

  /**
   * Prepares to read one expression.
   *
   * @param owner the state whose {@code state_time} is meant
   * @param active the innermost state that is known to be active
   */
  Encoder(
      Quantities quantities,
      TickPoint point,
      StateDef owner,
      StateDef active,
      Assumptions assumptions) {
    this.quantities = quantities;
    this.point = point;
    this.owner = owner;
    this.active = active;
    this.assumptions = assumptions;
  }

  /** Says when a transition holds, if the inputs stand still while a state is active. */
  static Constraint still(
      Quantities quantities, TransitionDef transition, StateDef active, Assumptions assumptions) {
    return new Encoder(
            quantities, TickPoint.still(quantities), transition.source(), active, assumptions)
        .guard(transition);
  }

  /** Prepares to read a declaration, if the inputs stand still while a state is active. */
  static Encoder still(Quantities quantities, StateDef active, Assumptions assumptions) {
    return new Encoder(
        quantities, TickPoint.still(quantities), quantities.machine.root(), active, assumptions);
  }

  /** Says when a timer's {@code start} holds and is read, which is while its state is active. */
  static Constraint starts(
      Quantities quantities, TimerDef timer, StateDef active, Assumptions assumptions) {
    Expr start = timer.start();
    return start == null
        ? Constraint.of(false)
        : quantities
            .active(timer.owner(), active)
            .and(timer.steps().isEmpty() ? Constraint.of(true) : Constraint.unsure())
            .and(
                new Encoder(
                        quantities, TickPoint.still(quantities), timer.owner(), active, assumptions)
                    .constraint(start));
  }

  /** Returns how many ticks a timer lasts, or null if that is worked out each time it starts. */
  static @Nullable Long ticks(Quantities quantities, TimerDef timer) {
    Value seconds =
        new Encoder(
                quantities,
                TickPoint.still(quantities),
                timer.owner(),
                quantities.machine.root(),
                EARLIER)
            .term(timer.lasts())
            .constant();
    return seconds == null
        ? null
        : Ticks.length(seconds.number(), quantities.machine.tickRate(), 1);
  }

  /** Says when a transition is not barred, and its {@code after} and {@code when} both hold. */
  Constraint guard(TransitionDef transition) {
    Expr after = transition.after();
    Expr when = transition.when();
    Set<String> sensed = point.sensed;
    Constraint waited = after == null ? Constraint.of(true) : waited(after);
    Constraint holds = when == null ? waited : waited.and(constraint(when));
    Constraint barred = quantities.barred(transition, active);
    if (after != null || !barred.is(false)) {
      // Then 'when' may not be evaluated, and so run no sensor.
      point.sensed = sensed;
    }
    return holds.and(barred.not());
  }

  /** A wait was worked out on entry, so only a constant one says anything about the present. */
  private Constraint waited(Expr after) {
    Term wait =
        new Encoder(quantities, TickPoint.still(quantities), owner, active, EARLIER).term(after);
    if (wait.constant() == null) {
      return Constraint.unsure();
    }
    long ticks = Ticks.length(wait.number(), quantities.machine.tickRate(), 0);
    if (ticks > Quantities.OLDEST) {
      return quantities.isSwitch(wait) ? Constraint.unsure() : Constraint.of(false);
    }
    return quantities.aged(owner, ticks, Quantities.OLDEST);
  }

  /** Says when a boolean expression is true. */
  Constraint constraint(Expr expr) {
    Term term = term(expr);
    Value constant = term.constant();
    if (constant == null) {
      return term.ranges().between(1, 1);
    }
    return quantities.isSwitch(term)
        ? quantities.switchFor(expr)
        : Constraint.of(constant.isTrue());
  }

  private Term term(Expr expr) {
    if (++parts <= MAX_PARTS && !assumptions.doubts(expr)) {
      return expr.accept(this);
    }
    return opaque(expr);
  }

  private Term opaque(Expr expr) {
    point.skipReadings();
    return quantities.term("#" + quantities.version(), expr, Set.of());
  }

  @Override
  public Term choice(Expr.Choice expr) {
    Constraint test = constraint(expr.test());
    if (test.is(true) || test.is(false)) {
      return term(test.is(true) ? expr.then() : expr.otherwise());
    }
    // Neither side is sure to be evaluated, and so to run its sensors.
    Set<String> sensed = point.sensed;
    Term then = branch(expr.then());
    point.sensed = sensed;
    Term otherwise = branch(expr.otherwise());
    point.sensed = sensed;
    Constraint chosen = ++doubled > MAX_DOUBLED ? Constraint.unsure() : test;
    Term.Ranges either =
        (low, high) ->
            chosen
                .and(quantities.between(then, low, high))
                .or(chosen.not().and(quantities.between(otherwise, low, high)));
    return new Term(
        "#" + quantities.version(),
        null,
        false,
        Set.of(),
        then.folded() || otherwise.folded(),
        either);
  }

  private Term branch(Expr side) {
    return side.type() == ValueType.BOOLEAN ? flag(constraint(side)) : term(side);
  }

  private List<Term> operands(Expr expr) {
    List<Term> terms = new ArrayList<>();
    expr.operands().forEach(operand -> terms.add(term(operand)));
    return terms;
  }

  /** Wraps a boolean, of which the only range ever asked for is "true". */
  private Term flag(Constraint constraint) {
    return Term.of("#" + quantities.version(), Set.of(), (low, high) -> constraint);
  }

  @Override
  public Term literal(Expr.Literal expr) {
    return Term.of(expr.value(), false);
  }

  @Override
  public Term paramRef(Expr.ParamRef expr) {
    return quantities.params == Quantities.Params.OPEN
        ? quantities.term(expr.name(), expr, Set.of())
        : Term.of(expr.value(), true);
  }

  @Override
  public Term varRef(Expr.VarRef expr) {
    return quantities.term(point.key(expr.name(), ActionFacts.VARS), expr, Set.of(expr.name()));
  }

  @Override
  public Term triggerRef(Expr.TriggerRef expr) {
    return signal(expr, expr.name());
  }

  @Override
  public Term timerRef(Expr.TimerRef expr) {
    return signal(expr, expr.name());
  }

  private Term signal(Expr expr, String name) {
    Constraint assumed = assumptions.signal(expr);
    return flag(assumed != null ? assumed : point.signal(expr, name).isTrue());
  }

  @Override
  public Term conditionRef(Expr.ConditionRef expr) {
    return expr.type() == ValueType.BOOLEAN
        ? flag(constraint(expr.condition().body()))
        : term(expr.condition().body());
  }

  @Override
  public Term in(Expr.In expr) {
    return flag(quantities.active(expr.state(), active));
  }

  @Override
  public Term tagged(Expr.Tagged expr) {
    List<StateDef> states = quantities.tagged(expr.tag());
    // A tag that no state has is a warning of its own.
    if (states.isEmpty() || states.size() > MAX_TAGGED) {
      return flag(
          quantities.of("#tagged " + active.id() + " " + expr.tag(), expr, Set.of()).isTrue());
    }
    List<Constraint> constraints = new ArrayList<>();
    states.forEach(state -> constraints.add(quantities.active(state, active)));
    parts += states.size();
    return flag(Constraint.join(false, constraints));
  }

  @Override
  public Term stateTime(Expr.StateTime expr) {
    return age(false);
  }

  private boolean isOwnTime(Expr expr) {
    return expr instanceof Expr.StateTime
        || (expr instanceof Expr.Member member
            && member.subject() instanceof Expr.In in
            && in.state() == owner);
  }

  /** Returns the owner's age in seconds, or in ticks as a comparison counts them. */
  private Term age(boolean inTicks) {
    int rate = quantities.machine.tickRate();
    boolean scaled = quantities.isScaled(owner);
    Term.Ranges ranges =
        NumberLine.through(
            place -> {
              double ticks = scaled ? NumberLine.number(place) : (double) place;
              return NumberLine.place(
                  !inTicks ? ticks / rate : scaled ? Ticks.snap(ticks / rate, rate) : ticks);
            },
            0,
            quantities.agePlace(owner, Quantities.OLDEST),
            quantities.age(owner)::between);
    return Term.of("#time " + owner.id() + inTicks, Set.of(), ranges);
  }

  /** A state with a trigger's name may have a param whose full name is the field's. */
  @Override
  public Term fieldRef(Expr.FieldRef expr) {
    return quantities.term("#field " + expr.name(), expr, Set.of(expr.name()));
  }

  @Override
  public Term happened(Expr.Happened expr) {
    return opaque(expr);
  }

  /** A member is tied to earlier ticks, so no example rests on one. */
  @Override
  public Term member(Expr.Member expr) {
    if (expr.subject() instanceof Expr.In) {
      return isOwnTime(expr) ? age(false) : opaque(expr);
    }
    // What was sampled stands for the whole tick, but actions start and consume timers.
    String subject =
        expr.subject() instanceof Expr.TimerRef timer
            ? point.key(timer.name(), ActionFacts.SIGNALS)
            : "#sample " + expr.sample();
    // After a pause, the states that it held see edges that the others do not.
    StateDef viewer = expr.type() == ValueType.BOOLEAN ? owner : quantities.machine.root();
    while (!viewer.isRoot() && viewer.behaviour().paused() == null) {
      viewer = viewer.parent();
    }
    return quantities.term(subject + "." + expr.kind().id() + viewer.id(), expr, Set.of());
  }

  @Override
  public Term dt(Expr.Dt expr) {
    return quantities.isScaled(owner)
        ? opaque(expr)
        : Term.of(Value.of(1.0 / quantities.machine.tickRate()), false);
  }

  @Override
  public Term not(Expr.Not expr) {
    return flag(constraint(expr.operand()).not());
  }

  @Override
  public Term logic(Expr.Logic expr) {
    List<Constraint> constraints = new ArrayList<>(List.of(constraint(expr.operands().get(0))));
    Set<String> sensed = point.sensed;
    boolean spent = false;
    for (int i = 1; i < expr.operands().size() && !spent; i++) {
      // Past the limit, the next operand is a quantity of its own, which stands for all the rest.
      spent = parts > MAX_PARTS;
      constraints.add(constraint(expr.operands().get(i)));
    }
    // Only the first operand is sure to be evaluated.
    point.sensed = sensed;
    return flag(Constraint.join(expr.all(), constraints));
  }

  @Override
  public Term compare(Expr.Compare expr) {
    if (expr.left().type() != ValueType.BOOLEAN) {
      return flag(quantities.compare(expr, side(expr, expr.left()), side(expr, expr.right())));
    }

    Constraint left = constraint(expr.left());
    Constraint right = constraint(expr.right());
    Constraint same =
        ++doubled > MAX_DOUBLED
            ? Constraint.unsure()
            : left.and(right).or(left.not().and(right.not()));
    return flag(expr.relation() == Relation.EQUAL ? same : same.not());
  }

  /** Reads one side of a comparison, in ticks if the comparison is made in those. */
  private Term side(Expr.Compare compare, Expr side) {
    Term term = term(side);
    if (!compare.inTicks()) {
      return term;
    } else if (term.constant() != null) {
      return Term.of(
          Value.of(Ticks.snap(term.number(), quantities.machine.tickRate())), term.tuned());
    }
    return isOwnTime(side) ? age(true) : quantities.term("#ticks " + term.key(), side, Set.of());
  }

  @Override
  public Term negate(Expr.Negate expr) {
    List<Term> operands = operands(expr);
    return Term.calculate(Term.key("-", operands), operands, Term.ANY, numbers -> -numbers[0]);
  }

  @Override
  public Term arithmetic(Expr.Arithmetic expr) {
    Term left = term(expr.left());
    Term right = term(expr.right());
    List<Term> operands = List.of(left, right);
    Operator operator = expr.operator();
    String key = Term.key(operator.symbol(), operands);
    boolean monotone =
        switch (operator) {
          case ADD, SUBTRACT -> left.isFinite() || right.isFinite();
          case MULTIPLY -> left.isFactor() || right.isFactor();
          case DIVIDE -> right.isFactor();
          case REMAINDER -> false;
        };
    if (monotone || Term.areConstant(operands)) {
      return Term.calculate(
          key, operands, Term.ANY, numbers -> operator.apply(numbers[0], numbers[1]));
    }
    return quantities.term(
        key, expr, operator == Operator.REMAINDER ? Set.of() : left.freeWith(right));
  }

  @Override
  public Term apply(Expr.Apply expr) {
    List<Term> operands = operands(expr);
    MathFunction function = expr.function();
    String key = Term.key(function.id(), operands);
    boolean monotone =
        switch (function) {
          case ABS -> false;
          case MIN, MAX, FLOOR, CEIL, SQRT, CLAMP ->
              operands.stream().filter(operand -> !operand.isFinite()).count() == 1;
        };
    if (monotone || Term.areConstant(operands)) {
      double least = function == MathFunction.SQRT ? 0 : Term.ANY;
      return Term.calculate(
          key, operands, least, numbers -> function.apply(numbers[0], numbers[1], numbers[2]));
    }
    return function == MathFunction.ABS && !operands.get(0).folded()
        ? operands.get(0).abs(key)
        : quantities.term(key, expr, Set.of());
  }

  @Override
  public Term draw(Expr.Draw expr) {
    Term from = term(expr.low());
    Term to = term(expr.high());
    String key = "#draw " + quantities.version();
    double high =
        from.isFinite() && to.isFinite()
            ? from.number() + (to.number() - from.number())
            : Double.NaN;
    if (Double.isFinite(high)) {
      Quantity drawn = quantities.of(key, expr, Set.of());
      drawn.low = NumberLine.place(Math.min(from.number(), high));
      drawn.high = NumberLine.place(Math.max(from.number(), high));
    }
    return quantities.term(key, expr, Set.of());
  }

  @Override
  public Term chance(Expr.Chance expr) {
    Term odds = term(expr.probability());
    if (odds.constant() == null || quantities.isSwitch(odds)) {
      return flag(Constraint.unsure());
    }
    String key = "#draw " + quantities.version();
    return odds.number() > 0 && odds.number() < 1
        ? quantities.term(key, expr, Set.of(key))
        : flag(Constraint.of(odds.number() >= 1));
  }

  @Override
  public Term ask(Expr.Ask expr) {
    List<Term> arguments = operands(expr);
    Signature function = expr.call().function();
    // A game may tie its answers for different arguments together: near(2) implies near(5).
    Set<String> free = Term.areConstant(arguments) ? Set.of(function.name()) : Set.of();
    return quantities.term(Term.key(point.ask(function), arguments), expr, free);
  }
}
