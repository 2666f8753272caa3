package dev.stancefsm.benchmarks;

/** Who runs the states. */
public enum Contender {
  SWITCH("hand-written switch"),
  BYTECODE("Stance, bytecode"),
  INTERPRETER("Stance, interpreter"),
  GDX_AI("gdx-ai"),
  STATELESS4J("stateless4j");

  final String title;

  Contender(String title) {
    this.title = title;
  }
}
