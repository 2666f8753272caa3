package dev.stancefsm.internal.compile.value;

import org.jspecify.annotations.Nullable;

/** The arithmetic functions. Each gives the same bits on every JVM. */
public enum MathFunction {
  MIN("min(a, b)", 2),
  MAX("max(a, b)", 2),
  ABS("abs(x)", 1),
  FLOOR("floor(x)", 1),
  CEIL("ceil(x)", 1),
  SQRT("sqrt(x)", 1),
  CLAMP("clamp(x, low, high)", 3);

  private final String usage;
  private final int arity;

  MathFunction(String usage, int arity) {
    this.usage = usage;
    this.arity = arity;
  }

  public static @Nullable MathFunction named(String name) {
    for (MathFunction function : values()) {
      if (function.id().equals(name)) {
        return function;
      }
    }
    return null;
  }

  public String id() {
    return usage.substring(0, usage.indexOf('('));
  }

  public String usage() {
    return usage;
  }

  public int arity() {
    return arity;
  }

  /** Applies the function; arguments past its arity are ignored. */
  public double apply(double a, double b, double c) {
    return switch (this) {
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case ABS -> Math.abs(a);
      case FLOOR -> Math.floor(a);
      case CEIL -> Math.ceil(a);
      case SQRT -> Math.sqrt(a);
      case CLAMP -> Math.min(Math.max(a, b), c);
    };
  }
}
