package dev.stancefsm.internal.run.interpreter;

import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;

/** Runs a program as a graph of instructions. */
public final class Interpreter extends Runner {
  private final Instruction start;
  private final Instruction tick;
  private final Instruction frame;

  public Interpreter(Program program, Linkage linkage) {
    Linker linker = new Linker(program, linkage);
    start = linker.procedure(Program.START);
    tick = linker.procedure(Program.TICK);
    frame = linker.procedure(Program.FRAME);
  }

  @Override
  public void start(long[] slots, Object context, Host host) {
    Instruction.run(start, slots, context, host);
  }

  @Override
  public void tick(long[] slots, Object context, Host host) {
    Instruction.run(tick, slots, context, host);
  }

  @Override
  public void frame(long[] slots, Object context, Host host) {
    Instruction.run(frame, slots, context, host);
  }
}
