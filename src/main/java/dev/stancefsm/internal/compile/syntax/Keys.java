package dev.stancefsm.internal.compile.syntax;

import java.util.ArrayList;
import java.util.List;

/** The keys of the definition format. */
public final class Keys {
  public static final List<String> STATE =
      List.of(
          "states",
          "initial",
          "layers",
          "enter",
          "exit",
          "tick",
          "frame",
          "transitions",
          "history",
          "instant",
          "final",
          "tick_on_enter",
          "tags",
          "formerly",
          "description");

  public static final List<String> FILE =
      join(
          List.of(
              "$schema",
              "format",
              "machine",
              "tick_rate",
              "extends",
              "params",
              "vars",
              "triggers",
              "timers",
              "conditions"),
          STATE);

  public static final List<String> TRANSITION =
      List.of("to", "when", "after", "do", "reenter", "via", "description");

  public static final List<String> TIMER = List.of("start", "lasts");

  private Keys() {}

  private static List<String> join(List<String> first, List<String> second) {
    List<String> all = new ArrayList<>(first);
    all.addAll(second);
    return List.copyOf(all);
  }
}
