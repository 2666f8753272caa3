package dev.stancefsm.internal.run.interpreter;

import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import org.jspecify.annotations.Nullable;

/**
 * An operand as a constant with up to two slots added or taken away. Nearly all arithmetic on ticks
 * has this form, and one instruction then does it.
 */
final class Sum {
  int first;
  int second;

  /** Each is 1, -1, or 0 if there is no such slot. */
  int firstTimes;

  int secondTimes;
  long plus;

  private Sum() {}

  /** Returns null for an operand of any other form. */
  static @Nullable Sum of(Operand operand) {
    Sum sum = new Sum();
    return sum.add(operand, 1) ? sum : null;
  }

  private boolean add(Operand operand, int times) {
    if (operand instanceof Operand.Constant constant) {
      plus += times * constant.bits();
    } else if (operand instanceof Operand.Load load && firstTimes == 0) {
      first = load.slot();
      firstTimes = times;
    } else if (operand instanceof Operand.Load load && secondTimes == 0) {
      second = load.slot();
      secondTimes = times;
    } else {
      return operand instanceof Operand.Compute both
          && (both.primitive() == Primitive.ADD || both.primitive() == Primitive.SUBTRACT)
          && add(both.parts().get(0), times)
          && add(both.parts().get(1), both.primitive() == Primitive.ADD ? times : -times);
    }
    return true;
  }
}
