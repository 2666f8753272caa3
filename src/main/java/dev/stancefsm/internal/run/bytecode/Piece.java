package dev.stancefsm.internal.run.bytecode;

import dev.stancefsm.internal.compile.program.Op;
import java.util.List;

/**
 * A part of a program that becomes one static method of (slots, context, host). Each gives a {@code
 * long}: a whole number, the bits of a double, or 1 or 0 for a test or a return.
 *
 * @param body a list of operations, a test, a whole number, a double, {@link Cases} or {@link
 *     Seldom}
 * @param atEnd what operations give if they reach their end
 * @param size the body's {@link Sizes size}
 * @param index its place among the methods of its class
 */
record Piece(String name, Object body, long atEnd, int size, PartWriter owner, int index) {
  /** What operations that were cut out of a procedure give if the procedure is to go on. */
  static final long GO_ON = -1;

  static final String PARAMETERS =
      "([JLjava/lang/Object;Ldev/stancefsm/internal/compile/program/Host;";

  /** Some of the cases of a switch. Their method also takes the key. */
  record Cases(List<Op.Case> cases) {}

  /**
   * Operations that few ticks run. Their method is made too long to inline: the JIT inlines depth
   * first, and would spend on them the budget that the code of every tick needs.
   */
  record Seldom(List<Op> ops) {}

  boolean takesKey() {
    return body instanceof Cases;
  }

  String descriptor() {
    return takesKey() ? PARAMETERS + "I)J" : PARAMETERS + ")J";
  }
}
