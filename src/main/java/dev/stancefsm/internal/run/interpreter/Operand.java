package dev.stancefsm.internal.run.interpreter;

import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Real;
import dev.stancefsm.internal.compile.program.Text;
import dev.stancefsm.internal.compile.program.Whole;
import dev.stancefsm.internal.compile.value.Operator;
import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.compile.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that is ready to evaluate. Only the method for its own type is ever called. */
abstract class Operand {
  long whole(long[] slots, Object context, Host host) {
    throw new IllegalStateException("not a whole number");
  }

  double real(long[] slots, Object context, Host host) {
    throw new IllegalStateException("not a number");
  }

  String text(long[] slots, Object context, Host host) {
    throw new IllegalStateException("not text");
  }

  static final class Literal extends Operand {
    static final Operand NONE = new Literal(0, 0, "");

    private final long whole;
    private final double real;
    private final String text;

    Literal(long whole, double real, String text) {
      this.whole = whole;
      this.real = real;
      this.text = text;
    }

    @Override
    long whole(long[] slots, Object context, Host host) {
      return whole;
    }

    @Override
    double real(long[] slots, Object context, Host host) {
      return real;
    }

    @Override
    String text(long[] slots, Object context, Host host) {
      return text;
    }
  }

  static final class Load extends Operand {
    private final int slot;

    Load(int slot) {
      this.slot = slot;
    }

    @Override
    long whole(long[] slots, Object context, Host host) {
      return slots[slot];
    }

    @Override
    double real(long[] slots, Object context, Host host) {
      return Double.longBitsToDouble(slots[slot]);
    }
  }

  /** Asks the game, after the instructions that prepare the call. */
  static final class Ask extends Operand {
    private final @Nullable Instruction before;
    private final GameSite game;

    Ask(@Nullable Instruction before, GameSite game) {
      this.before = before;
      this.game = game;
    }

    private GameSite prepared(long[] slots, Object context, Host host) {
      if (before != null) {
        Instruction.run(before, slots, context, host);
      }
      return game;
    }

    @Override
    long whole(long[] slots, Object context, Host host) {
      return prepared(slots, context, host).pick(context, host);
    }

    @Override
    double real(long[] slots, Object context, Host host) {
      return prepared(slots, context, host).number(context, host);
    }

    @Override
    String text(long[] slots, Object context, Host host) {
      return prepared(slots, context, host).text(context, host);
    }
  }

  static final class OfTest extends Operand {
    private final Instruction test;

    OfTest(Instruction test) {
      this.test = test;
    }

    @Override
    long whole(long[] slots, Object context, Host host) {
      return Instruction.run(test, slots, context, host) ? 1 : 0;
    }
  }

  static final class Arithmetic extends Operand {
    private final Operator operator;
    private final Operand left;
    private final Operand right;

    Arithmetic(Operator operator, Operand left, Operand right) {
      this.operator = operator;
      this.left = left;
      this.right = right;
    }

    @Override
    double real(long[] slots, Object context, Host host) {
      return operator.apply(left.real(slots, context, host), right.real(slots, context, host));
    }
  }

  /**
   * Applies any other operation of a {@link Whole} or a {@link Real} to operands that are ready.
   */
  static final class Compound extends Operand {
    private final Object operation;
    private final Operand a;
    private final Operand b;
    private final Operand c;

    Compound(Object operation, List<Operand> operands) {
      this.operation = operation;
      this.a = operands.get(0);
      this.b = operands.size() > 1 ? operands.get(1) : Literal.NONE;
      this.c = operands.size() > 2 ? operands.get(2) : Literal.NONE;
    }

    @Override
    long whole(long[] slots, Object context, Host host) {
      if (operation instanceof Whole.Binary binary) {
        long left = a.whole(slots, context, host);
        long right = b.whole(slots, context, host);
        return switch (binary.operation()) {
          case ADD -> left + right;
          case SUBTRACT -> left - right;
          case AND -> left & right;
          case OR -> left | right;
          case SHIFT_LEFT -> left << right;
        };
      }
      double value = a.real(slots, context, host);
      return operation instanceof Whole.Length length
          ? Ticks.length(value, length.tickRate(), length.least())
          : Double.doubleToRawLongBits(value);
    }

    @Override
    double real(long[] slots, Object context, Host host) {
      if (operation instanceof Real.OfWhole) {
        return (double) a.whole(slots, context, host);
      }
      double first = a.real(slots, context, host);
      if (operation instanceof Real.Apply apply) {
        return apply
            .function()
            .apply(first, b.real(slots, context, host), c.real(slots, context, host));
      } else if (operation instanceof Real.Snap snap) {
        return Ticks.snap(first, snap.tickRate());
      } else if (operation instanceof Real.Draw draw) {
        return SplitMix.between(first, b.real(slots, context, host), slots, draw.slot());
      } else if (operation instanceof Real.Watch watch) {
        host.watch(watch.note(), Value.of(first));
        return first;
      }
      return -first;
    }

    @Override
    String text(long[] slots, Object context, Host host) {
      String text = a.text(slots, context, host);
      host.watch(((Text.Watch) operation).note(), Value.of(text));
      return text;
    }
  }
}
