package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.value.ValueType;
import java.util.List;

/** The names that the format itself defines. Those of a format version never change. */
final class BuiltIns {
  static final List<String> VALUES =
      List.of(
          "in",
          "tagged",
          "state_time",
          "dt",
          "random",
          "chance",
          "min",
          "max",
          "abs",
          "floor",
          "ceil",
          "sqrt",
          "clamp");

  static final List<String> ACTIONS = List.of("start", "consume", "send");

  private BuiltIns() {}

  /** Returns the type of a built-in value. */
  static ValueType type(String name) {
    return name.equals("in") || name.equals("tagged") || name.equals("chance")
        ? ValueType.BOOLEAN
        : ValueType.NUMBER;
  }
}
