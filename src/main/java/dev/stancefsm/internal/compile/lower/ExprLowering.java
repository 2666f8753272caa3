package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Constant;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Lowers expressions as seen from one place.
 *
 * @param state the one whose {@code state_time} is meant
 * @param depth how many temporary slots are in use around this place
 */
record ExprLowering(ProgramBuilder program, StateDef state, Set<Mode> modes, int depth)
    implements Expr.Visitor<Operand> {
  /** A named expression with more parts than this becomes a procedure, not a copy at each use. */
  static final int MAX_PARTS_IN_PLACE = 24;

  /** What is special about a place. */
  enum Mode {
    /** It is a frame action, where {@code dt} differs and ages are between two ticks. */
    FRAME,
    /** It is outside a tick's own work, so no sensor runs. */
    UNSENSED,
    /** The value of every part is shown. */
    WATCHED,
    /** Several states run this code, so a fault cannot name one. */
    SHARED,
    /** The state need not be active. */
    MAYBE_INACTIVE,
    /** Timers and ages are as the last tick left them. */
    LAST_TICK,
    /** It is a transition or an action, which also sees the edges that fell in a pause. */
    ACTING,
    /** It decides the state's clock, so {@code dt} is its parent's. */
    OUTER_SCALES
  }

  ExprLowering(ProgramBuilder program, StateDef state) {
    this(program, state, EnumSet.noneOf(Mode.class), 0);
  }

  boolean is(Mode mode) {
    return modes.contains(mode);
  }

  ExprLowering with(Mode mode) {
    Set<Mode> more = EnumSet.of(mode);
    more.addAll(modes);
    return new ExprLowering(program, state, more, depth);
  }

  ExprLowering watched() {
    return program.traced ? with(Mode.WATCHED) : this;
  }

  /** Returns the place of an argument that follows others. Arguments are never watched. */
  ExprLowering argument(int earlier) {
    Set<Mode> unwatched = EnumSet.copyOf(modes);
    unwatched.remove(Mode.WATCHED);
    return new ExprLowering(program, state, unwatched, depth + earlier);
  }

  Operand lower(Expr expr) {
    Operand value = expr.accept(this);
    if (!is(Mode.WATCHED)) {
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

  /** Lowers what is to be stored in a var, which holds a listed word as its place in the list. */
  Operand stored(Expr expr, List<String> words) {
    return words.isEmpty() ? stored(expr) : place(lower(expr), words);
  }

  private static Operand place(Operand text, List<String> words) {
    if (text instanceof Constant known) {
      return new Constant(Kind.LONG, words.indexOf(known.text()), known.text());
    } else if (text instanceof Operand.Select select) {
      return new Operand.Select(
          select.test(), place(select.then(), words), place(select.otherwise(), words));
    }
    return text instanceof Operand.Word word && word.words().equals(words)
        ? Operand.load(word.slot())
        : new Operand.PlaceOfWord(words, text);
  }

  TimeLowering times() {
    return new TimeLowering(this, program, program.layout);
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
    if (cell != null) {
      return load(cell.slot(), expr);
    }
    Expr chosen = program.chosenText(expr.name());
    return chosen == null ? new Operand.SharedText(expr.name()) : argument(0).lower(chosen);
  }

  @Override
  public Operand varRef(Expr.VarRef expr) {
    return load(program.layout.variable(expr.index()), expr);
  }

  private static Operand load(int slot, Expr holder) {
    return switch (holder.type()) {
      case BOOLEAN -> ProgramBuilder.hasBits(slot, 1);
      case NUMBER -> new Operand.Load(Kind.DOUBLE, slot);
      case TEXT -> new Operand.Word(holder.words(), slot);
    };
  }

  @Override
  public Operand triggerRef(Expr.TriggerRef expr) {
    return program.lastTick != null
        ? ofLastTick(expr)
        : ProgramBuilder.hasBits(Layout.triggerSlot(expr.index()), Layout.trueBit(expr.index()));
  }

  private Operand ofLastTick(Expr expr) {
    return Objects.requireNonNull(program.lastTick, "only a query can ask").apply(expr);
  }

  @Override
  public Operand timerRef(Expr.TimerRef expr) {
    return times().isRunning(expr.index());
  }

  @Override
  public Operand conditionRef(Expr.ConditionRef expr) {
    ConditionDef condition = expr.condition();
    if (condition.parts() <= MAX_PARTS_IN_PLACE || expr.type() == ValueType.TEXT) {
      return lower(condition.body());
    }
    // The name holds all that the code depends on. Of an active state on the tick count, that is
    // only
    // the slot with its tick of entry, so states that share the slot also share the procedure.
    String of =
        is(Mode.MAYBE_INACTIVE) || state.hasOwnClock()
            ? "state " + state.id()
            : "entered " + program.layout.states().entered(state) + clockOwner();
    ExprLowering inside = with(Mode.SHARED);
    String name =
        "condition "
            + condition.name()
            + " ("
            + of
            + ", depth "
            + depth
            + ", "
            + inside.modes
            + ")";
    Operand known = program.find(name);
    if (expr.type() == ValueType.BOOLEAN) {
      return known != null
          ? known
          : program.define(name, List.of(ProgramBuilder.returnIf(inside.lower(condition.body()))));
    }
    // A procedure can return only a boolean, so a number comes back in a slot.
    int slot = program.calls.temporary(depth);
    known =
        known != null
            ? known
            : program.define(name, List.of(new Op.Store(slot, inside.lower(condition.body()))));
    return new Operand.Select(known, Operand.ofDouble(0), new Operand.Load(Kind.DOUBLE, slot));
  }

  /** Names the nearest state around this one that has a clock of its own, if there is one. */
  private String clockOwner() {
    StateDef owner = state;
    while (!owner.isRoot() && !owner.hasOwnClock()) {
      owner = owner.parent();
    }
    return owner.hasOwnClock() ? " in state " + owner.id() : "";
  }

  @Override
  public Operand choice(Expr.Choice expr) {
    Operand test = lower(expr.test());
    return test instanceof Constant known
        ? lower(known.bits() != 0 ? expr.then() : expr.otherwise())
        : new Operand.Select(test, lower(expr.then()), lower(expr.otherwise()));
  }

  @Override
  public Operand fieldRef(Expr.FieldRef expr) {
    return load(program.layout.field(expr.index()), expr);
  }

  @Override
  public Operand member(Expr.Member expr) {
    if (expr.type() == ValueType.NUMBER) {
      return times().seconds(expr);
    } else if (expr.sample() >= 0) {
      return times().edge(expr);
    }
    // Only a query asks for the end of a timer that the machine itself does not note.
    int timer = ((Expr.TimerRef) expr.subject()).index();
    return ProgramBuilder.all(
        List.of(
            ofLastTick(expr.subject()),
            new Operand.Not(times().isRunning(timer)),
            new Operand.Compare(
                Relation.GREATER, Operand.load(program.layout.timer(timer)), ProgramBuilder.ZERO)));
  }

  @Override
  public Operand in(Expr.In expr) {
    return program.isActive(expr.state());
  }

  @Override
  public Operand happened(Expr.Happened expr) {
    return ofLastTick(expr);
  }

  @Override
  public Operand tagged(Expr.Tagged expr) {
    return program.isTagged(expr.tag());
  }

  @Override
  public Operand stateTime(Expr.StateTime expr) {
    return times().seconds(expr);
  }

  @Override
  public Operand dt(Expr.Dt expr) {
    return times().dt();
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
    if (expr.inTicks()) {
      return times().compare(expr);
    }
    Operand left = lower(expr.left());
    Operand right = lower(expr.right());
    return left instanceof Operand.Word word && right instanceof Constant
        ? new Operand.Compare(
            expr.relation(), place(left, word.words()), place(right, word.words()))
        : new Operand.Compare(expr.relation(), left, right);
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
}
