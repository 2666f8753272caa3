package dev.stancefsm.internal.run.bytecode;

import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import java.util.List;

/**
 * One static method of (slots, context, host), made of a procedure or of a fragment that was cut
 * out of one.
 *
 * @param result what it gives if its operations reach their end. Every method gives a {@code long},
 *     in the form that a slot would hold.
 * @param size the {@link CodeSize} of the operations and the result
 * @param index its place among the methods of its class
 */
record GeneratedMethod(
    String name,
    Purpose purpose,
    List<Op> ops,
    Operand result,
    int size,
    ClassEmitter owner,
    int index) {
  static final String PARAMETERS =
      "([JLjava/lang/Object;Ldev/stancefsm/internal/compile/program/Host;";
  static final String DESCRIPTOR = PARAMETERS + ")J";

  /** The result of operations that were cut out of a procedure, if the procedure is to go on. */
  static final Operand GO_ON = Operand.ofLong(-1);

  enum Purpose {
    ORDINARY,
    /** Its one operation is a switch over some of the cases of a larger one. */
    CASES,
    /**
     * Few ticks run it, so it is made too long to inline: the JIT inlines depth first, and would
     * spend on it the budget that the code of every tick needs.
     */
    RARE
  }
}
