package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Program;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The programs that can be made of a machine. All share one {@link Layout}. */
public final class Lowering {
  private Lowering() {}

  /**
   * Lowers starting, ticking and frames.
   *
   * @param traced whether to signal every {@link Event} and watch every condition
   */
  public static Lowered machine(Model machine, Layout layout, boolean traced) {
    ProgramBuilder program = new ProgramBuilder(machine, layout, traced);
    return program.finish(
        List.of(
            program.ticks.start(),
            program.ticks.tick(),
            program.ticks.betweenTicks(program.ticks.frame(machine.root()))));
  }

  /** Lowers a condition seen from the root between ticks. The start procedure returns its value. */
  public static Program query(Model machine, Layout layout, Expr condition) {
    ProgramBuilder program = new ProgramBuilder(machine, layout, false);
    Op answer = ProgramBuilder.returnIf(new ExprLowering(program, machine.root()).lower(condition));
    return program
        .finish(List.of(program.ticks.betweenTicks(List.of(answer)), List.of(), List.of()))
        .program();
  }

  /**
   * Lowers what completes a machine that was put back into an edited definition, as the start
   * procedure: it enters what is new, and works out the waits that were not saved.
   *
   * @param active the ids of the states that are in their lanes
   * @param kept those of them that were active before
   * @param waits the ids of the transitions whose waits were put back
   */
  public static Program repair(
      Model machine, Layout layout, BitSet active, BitSet kept, BitSet waits) {
    ProgramBuilder program = new ProgramBuilder(machine, layout, false);
    List<Op> ops = new ArrayList<>();
    program.transitions.complete(machine.root(), active, kept, waits, ops);
    if (!ops.isEmpty()) {
      program.ticks.settleAllBut(kept, ops);
    }
    return program.finish(List.of(ops, List.of(), List.of())).program();
  }
}
