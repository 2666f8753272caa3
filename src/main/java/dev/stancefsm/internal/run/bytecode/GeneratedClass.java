package dev.stancefsm.internal.run.bytecode;

import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Runner;

/**
 * What every generated class extends. Only a program's first class has the methods of a runner.
 *
 * <p>A hidden class cannot be named, so the classes of a large program call each other through
 * {@link #call}.
 */
abstract class GeneratedClass extends Runner {
  /** Runs one of this class's methods. See {@link GeneratedMethod} for the result. */
  abstract long call(long[] slots, Object context, Host host, int method);
}
