package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Constant;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * Lowers expressions as seen from one place.
 *
 * @param frame whether the place is a frame action, where {@code dt} differs and no sensor runs
 * @param watch whether to show the value of every part
 * @param shared whether several states run this code, so that a fault cannot name one
 * @param depth how many temporary slots hold the arguments of calls around this place
 */
record ExprLowering(
    ProgramBuilder program, StateDef state, boolean frame, boolean watch, boolean shared, int depth)
    implements Expr.Visitor<Operand> {
  /** A named condition with more parts than this becomes a procedure, not a copy at each use. */
  static final int MOST_PARTS_IN_PLACE = 24;

  ExprLowering(ProgramBuilder program, StateDef state) {
    this(program, state, false, false, false, 0);
  }

  ExprLowering inFrame() {
    return new ExprLowering(program, state, true, watch, shared, depth);
  }

  ExprLowering watched() {
    return new ExprLowering(program, state, frame, program.traced, shared, depth);
  }

  /** Returns the place of an argument that follows others. Arguments are never watched. */
  ExprLowering argument(int earlier) {
    return new ExprLowering(program, state, frame, false, shared, depth + earlier);
  }

  Operand lower(Expr expr) {
    Operand value = expr.accept(this);
    if (!watch) {
      return value;
    }
    program.notes.add(expr);
    return new Operand.Watch(program.notes.size() - 1, value);
  }

  /** Lowers what is to be stored. A constant NaN gets the bits that {@link Value#bits} gives it. */
  Operand stored(Expr expr) {
    Operand value = lower(expr);
    return value instanceof Constant known
            && known.kind() == Kind.DOUBLE
            && Double.isNaN(known.number())
        ? Operand.ofDouble(Double.NaN)
        : value;
  }

  /** Lowers seconds to whole ticks. */
  Operand length(Expr seconds, int least) {
    Operand value = lower(seconds);
    return value instanceof Constant known
        ? Operand.ofLong(Ticks.length(known.number(), tickRate(), least))
        : Primitive.LENGTH.of(value, Operand.ofLong(tickRate()), Operand.ofLong(least));
  }

  @Override
  public Operand literal(Expr.Literal expr) {
    return constant(expr.value());
  }

  @Override
  public Operand paramRef(Expr.ParamRef expr) {
    if (!program.tunable) {
      return constant(expr.value());
    }
    Cell cell = program.layout.param(expr.name());
    return cell == null ? new Operand.SharedText(expr.name()) : load(cell.slot(), expr.type());
  }

  @Override
  public Operand varRef(Expr.VarRef expr) {
    return load(program.layout.variable(expr.index()), expr.type());
  }

  private static Operand load(int slot, ValueType type) {
    return type == ValueType.BOOLEAN
        ? ProgramBuilder.hasBits(slot, 1)
        : new Operand.Load(Kind.DOUBLE, slot);
  }

  @Override
  public Operand triggerRef(Expr.TriggerRef expr) {
    return ProgramBuilder.hasBits(Layout.triggerSlot(expr.index()), Layout.trueBit(expr.index()));
  }

  @Override
  public Operand timerRef(Expr.TimerRef expr) {
    return new Operand.Compare(
        Relation.LESS, ProgramBuilder.NOW, Operand.load(program.layout.timer(expr.index())));
  }

  @Override
  public Operand conditionRef(Expr.ConditionRef expr) {
    ConditionDef condition = expr.condition();
    if (condition.parts() <= MOST_PARTS_IN_PLACE) {
      return lower(condition.body());
    }
    // The name holds all that the code depends on. Of the state, that is only the slot with its
    // tick of entry, so states that share the slot also share the procedure.
    String name =
        "condition "
            + condition.name()
            + " (entered "
            + program.layout.entered(state)
            + ", depth "
            + depth
            + (frame ? ", in a frame" : "")
            + (watch ? ", watched)" : ")");
    Operand known = program.find(name);
    if (known != null) {
      return known;
    }
    Operand body =
        new ExprLowering(program, state, frame, watch, true, depth).lower(condition.body());
    return program.define(name, List.of(ProgramBuilder.returnIf(body)));
  }

  @Override
  public Operand in(Expr.In expr) {
    return program.isActive(expr.state());
  }

  @Override
  public Operand tagged(Expr.Tagged expr) {
    return program.isTagged(expr.tag());
  }

  @Override
  public Operand stateTime(Expr.StateTime expr) {
    return new Operand.Arithmetic(
        Operator.DIVIDE, Primitive.TO_DOUBLE.of(program.age(state)), Operand.ofDouble(tickRate()));
  }

  @Override
  public Operand dt(Expr.Dt expr) {
    return frame
        ? new Operand.Load(Kind.DOUBLE, program.layout.frameLength())
        : Operand.ofDouble(1.0 / tickRate());
  }

  @Override
  public Operand not(Expr.Not expr) {
    return new Operand.Not(lower(expr.operand()));
  }

  @Override
  public Operand logic(Expr.Logic expr) {
    return new Operand.Logic(expr.all(), operands(expr));
  }

  @Override
  public Operand compare(Expr.Compare expr) {
    return expr.inTicks()
        ? new Operand.Compare(expr.relation(), inTicks(expr.left()), inTicks(expr.right()))
        : new Operand.Compare(expr.relation(), lower(expr.left()), lower(expr.right()));
  }

  private Operand inTicks(Expr seconds) {
    if (seconds instanceof Expr.StateTime && !watch) {
      return Primitive.TO_DOUBLE.of(program.age(state));
    }
    Operand value = lower(seconds);
    return value instanceof Constant known
        ? Operand.ofDouble(Ticks.snap(known.number(), tickRate()))
        : Primitive.SNAP.of(value, Operand.ofLong(tickRate()));
  }

  @Override
  public Operand negate(Expr.Negate expr) {
    Operand value = lower(expr.operand());
    return value instanceof Constant known
        ? Operand.ofDouble(-known.number())
        : Primitive.NEGATE.of(value);
  }

  @Override
  public Operand arithmetic(Expr.Arithmetic expr) {
    Operand left = lower(expr.left());
    Operand right = lower(expr.right());
    return left instanceof Constant a && right instanceof Constant b
        ? Operand.ofDouble(expr.operator().apply(a.number(), b.number()))
        : new Operand.Arithmetic(expr.operator(), left, right);
  }

  @Override
  public Operand apply(Expr.Apply expr) {
    List<Operand> operands = operands(expr);
    double[] numbers = new double[3];
    for (int i = 0; i < operands.size(); i++) {
      if (!(operands.get(i) instanceof Constant known)) {
        return new Operand.Apply(expr.function(), operands);
      }
      numbers[i] = known.number();
    }
    return Operand.ofDouble(expr.function().apply(numbers[0], numbers[1], numbers[2]));
  }

  @Override
  public Operand draw(Expr.Draw expr) {
    return new Operand.Draw(lower(expr.low()), lower(expr.high()), Layout.RANDOM);
  }

  @Override
  public Operand chance(Expr.Chance expr) {
    Operand drawn = new Operand.Draw(Operand.ofDouble(0), Operand.ofDouble(1), Layout.RANDOM);
    return new Operand.Compare(Relation.GREATER, lower(expr.probability()), drawn);
  }

  @Override
  public Operand ask(Expr.Ask expr) {
    return program.calls.call(kind(expr.type()), expr.call(), this);
  }

  private List<Operand> operands(Expr expr) {
    List<Operand> operands = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      operands.add(lower(operand));
    }
    return List.copyOf(operands);
  }

  private static Operand constant(Value value) {
    return value.type() == ValueType.NUMBER
        ? Operand.ofDouble(value.number())
        : new Constant(kind(value.type()), value.bits(), value.text());
  }

  private static Kind kind(ValueType type) {
    return switch (type) {
      case BOOLEAN -> Kind.BOOLEAN;
      case NUMBER -> Kind.DOUBLE;
      case TEXT -> Kind.TEXT;
    };
  }

  private int tickRate() {
    return program.machine.tickRate();
  }
}
