package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Real;
import dev.stancefsm.internal.compile.program.Test;
import dev.stancefsm.internal.compile.program.Text;
import dev.stancefsm.internal.compile.program.Whole;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Lowers expressions as seen from one place.
 *
 * @param frame whether the place is a frame action, where {@code dt} differs and no sensor runs
 * @param watch whether to show the value of every part
 * @param shared whether several states run this code, so that a fault cannot name one
 * @param depth how many temporary slots hold the arguments of calls around this place
 */
record Terms(Build build, StateDef state, boolean frame, boolean watch, boolean shared, int depth) {
  /** A named condition with more parts than this becomes a procedure, not a copy at each use. */
  static final int MOST_PARTS_IN_PLACE = 24;

  Terms(Build build, StateDef state) {
    this(build, state, false, false, false, 0);
  }

  Terms inFrame() {
    return new Terms(build, state, true, watch, shared, depth);
  }

  Terms watched() {
    return new Terms(build, state, frame, build.traced, shared, depth);
  }

  /** Returns the place of an argument that follows others. Arguments are never watched. */
  Terms argument(int earlier) {
    return new Terms(build, state, frame, false, shared, depth + earlier);
  }

  Test test(Expr expr) {
    Test test = plainTest(expr);
    return watch ? new Test.Watch(note(expr), test) : test;
  }

  Real real(Expr expr) {
    Real real = plainReal(expr);
    return watch ? new Real.Watch(note(expr), real) : real;
  }

  Text text(Expr expr) {
    Text text =
        expr instanceof Expr.Ask ask
            ? new Text.Ask(build.calls.call(ask.call(), this))
            : new Text.Literal(constant(expr).text());
    return watch ? new Text.Watch(note(expr), text) : text;
  }

  /** Lowers a boolean or a number to what a slot holds. */
  Whole bits(Expr expr) {
    if (expr.type() == ValueType.BOOLEAN) {
      Test test = test(expr);
      return test instanceof Test.Literal literal
          ? new Whole.Literal(literal.value() ? 1 : 0)
          : new Whole.OfTest(test);
    }
    Real real = real(expr);
    return real instanceof Real.Literal literal
        ? new Whole.Literal(Double.doubleToLongBits(literal.value()))
        : new Whole.Bits(real);
  }

  /** Lowers seconds to whole ticks. */
  Whole length(Expr seconds, int least) {
    Real real = real(seconds);
    return real instanceof Real.Literal literal
        ? new Whole.Literal(Ticks.length(literal.value(), tickRate(), least))
        : new Whole.Length(real, tickRate(), least);
  }

  private Test plainTest(Expr expr) {
    Layout layout = build.layout;
    if (expr instanceof Expr.Ask ask) {
      return new Test.Ask(build.calls.call(ask.call(), this));
    } else if (expr instanceof Expr.Not not) {
      return new Test.Not(test(not.operand()));
    } else if (expr instanceof Expr.Logic logic) {
      List<Test> operands = new ArrayList<>();
      for (Expr operand : logic.operands()) {
        operands.add(test(operand));
      }
      return new Test.Logic(logic.all(), List.copyOf(operands));
    } else if (expr instanceof Expr.Compare compare) {
      return compare(compare);
    } else if (expr instanceof Expr.TriggerRef trigger) {
      return new Test.HasBits(Layout.triggerSlot(trigger.index()), Layout.trueBit(trigger.index()));
    } else if (expr instanceof Expr.TimerRef timer) {
      return new Test.Wholes(Relation.LESS, Build.NOW, new Whole.Load(layout.timer(timer.index())));
    } else if (expr instanceof Expr.VarRef variable) {
      return new Test.HasBits(layout.variable(variable.index()), 1);
    } else if (expr instanceof Expr.ConditionRef reference) {
      return condition(reference.condition());
    } else if (expr instanceof Expr.In in) {
      return build.isActive(in.state());
    } else if (expr instanceof Expr.Tagged tagged) {
      return build.isTagged(tagged.tag());
    } else if (expr instanceof Expr.Chance chance) {
      return new Test.Reals(
          Relation.GREATER,
          real(chance.probability()),
          new Real.Draw(new Real.Literal(0), new Real.Literal(1), Layout.RANDOM));
    }
    return new Test.Literal(constant(expr).isTrue());
  }

  private Test compare(Expr.Compare compare) {
    Relation relation = compare.relation();
    Expr left = compare.left();
    Expr right = compare.right();
    if (left.type() == ValueType.TEXT) {
      Test same = new Test.SameText(text(left), text(right));
      return relation == Relation.EQUAL ? same : new Test.Not(same);
    } else if (left.type() == ValueType.BOOLEAN) {
      return new Test.Wholes(relation, bits(left), bits(right));
    }
    return compare.inTicks()
        ? new Test.Reals(relation, ticks(left), ticks(right))
        : new Test.Reals(relation, real(left), real(right));
  }

  private Real ticks(Expr seconds) {
    if (seconds instanceof Expr.StateTime && !watch) {
      return new Real.OfWhole(build.age(state));
    }
    Real real = real(seconds);
    return real instanceof Real.Literal literal
        ? new Real.Literal(Ticks.snap(literal.value(), tickRate()))
        : new Real.Snap(real, tickRate());
  }

  private Test condition(ConditionDef condition) {
    if (condition.parts() <= MOST_PARTS_IN_PLACE) {
      return test(condition.body());
    }
    // States that share a slot for their tick of entry also share the procedure.
    String name =
        "condition_"
            + (build.layout.entered(state) + 1)
            + "_"
            + depth
            + (frame ? "f" : "")
            + (watch ? "w" : "")
            + "_"
            + condition.name();
    Integer procedure = build.find(name);
    if (procedure == null) {
      Test body = new Terms(build, state, frame, watch, true, depth).test(condition.body());
      procedure = build.define(name, List.of(new Op.If(body, List.of(new Op.Return(true)))));
    }
    return new Test.Returns(procedure);
  }

  private Real plainReal(Expr expr) {
    if (expr instanceof Expr.Ask ask) {
      return new Real.Ask(build.calls.call(ask.call(), this));
    } else if (expr instanceof Expr.VarRef variable) {
      return new Real.Load(build.layout.variable(variable.index()));
    } else if (expr instanceof Expr.StateTime) {
      return new Real.Arithmetic(
          Operator.DIVIDE, new Real.OfWhole(build.age(state)), new Real.Literal(tickRate()));
    } else if (expr instanceof Expr.Dt) {
      return frame ? new Real.Load(build.layout.frameLength()) : new Real.Literal(1.0 / tickRate());
    } else if (expr.operands().isEmpty()) {
      return new Real.Literal(constant(expr).number());
    }
    List<Real> operands = new ArrayList<>();
    double[] known = new double[3];
    boolean constant = true;
    for (Expr operand : expr.operands()) {
      Real real = real(operand);
      if (real instanceof Real.Literal literal) {
        known[operands.size()] = literal.value();
      } else {
        constant = false;
      }
      operands.add(real);
    }
    if (expr instanceof Expr.Arithmetic sum) {
      return constant
          ? new Real.Literal(sum.operator().apply(known[0], known[1]))
          : new Real.Arithmetic(sum.operator(), operands.get(0), operands.get(1));
    } else if (expr instanceof Expr.Apply apply) {
      return constant
          ? new Real.Literal(apply.function().apply(known[0], known[1], known[2]))
          : new Real.Apply(apply.function(), List.copyOf(operands));
    } else if (expr instanceof Expr.Negate) {
      return constant ? new Real.Literal(-known[0]) : new Real.Negate(operands.get(0));
    }
    return new Real.Draw(operands.get(0), operands.get(1), Layout.RANDOM);
  }

  private static Value constant(Expr literalOrParam) {
    return Objects.requireNonNull(Constants.of(literalOrParam));
  }

  private int note(Expr expr) {
    build.notes.add(expr);
    return build.notes.size() - 1;
  }

  private int tickRate() {
    return build.machine.tickRate();
  }
}
