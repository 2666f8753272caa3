package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.run.interpreter.Interpreter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The code that enters the states, and works out the waits, that an edit has left missing. Machines
 * that lack the same things share one. Thread-safe.
 */
public final class Repair {
  private final Executable executable;
  private final Lowering.Gaps gaps;

  /** By whether params are in slots. */
  private final Executable.@Nullable Code[] codes = new Executable.Code[2];

  public Repair(Executable executable, Lowering.Gaps gaps) {
    this.executable = executable;
    this.gaps = gaps;
  }

  synchronized Executable.Code code(boolean tunable) {
    Executable.Code code = codes[tunable ? 1 : 0];
    if (code == null) {
      Program program =
          new Lowering(executable.model(), executable.layout(), tunable).repair(gaps).program();
      code =
          new Executable.Code(new Interpreter(program, executable.linkage()), program, List.of());
      codes[tunable ? 1 : 0] = code;
    }
    return code;
  }
}
