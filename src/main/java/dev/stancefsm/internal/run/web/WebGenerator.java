package dev.stancefsm.internal.run.web;

import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;

/** Keeps the bytecode back end, and ASM with it, out of a web page. */
public final class WebGenerator {
  private WebGenerator() {}

  @SuppressWarnings("DoNotCallSuggester") // It is called under another name.
  public static Runner generate(Program program, Linkage linkage) {
    throw new UnsupportedOperationException("a browser cannot define JVM classes");
  }
}
