package dev.stancefsm;

/**
 * How a definition's machines are run. Every back end gives the same actions, checksums and errors.
 * Choose one with {@link Loader#backend}; otherwise the system property {@code stance.backend}
 * ({@code auto}, {@code interpreter} or {@code bytecode}) is read at each load, and the default is
 * {@link #AUTO}.
 */
public enum Backend {
  /**
   * {@link #BYTECODE} where it is possible. It is not on Android, in a native image, without ASM or
   * if the JVM refuses the classes; there the interpreter takes over.
   */
  AUTO,

  /** Runs everywhere, and defines no classes. */
  INTERPRETER,

  /**
   * Generates classes at load, which the JIT compiles together with the game's callbacks. They are
   * collected with their definition. Where that is impossible, loading throws {@link
   * UnsupportedOperationException}.
   */
  BYTECODE
}
