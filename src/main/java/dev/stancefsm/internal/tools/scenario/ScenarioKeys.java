package dev.stancefsm.internal.tools.scenario;

import java.util.List;

/** The keys of the scenario format. */
public final class ScenarioKeys {
  public static final List<String> FILE =
      List.of("$schema", "format", "machine", "description", "game", "scenarios");
  public static final List<String> SCENARIO =
      List.of("name", "description", "params", "seed", "load", "steps");
  public static final List<String> STEP =
      List.of(
          "set",
          "params",
          "reset_params",
          "vars",
          "cancel",
          "send",
          "stop",
          "ticks",
          "during",
          "expect",
          "description");
  public static final List<String> EXPECT = List.of("in", "not_in", "actions", "each_tick", "that");
  public static final List<String> DURING =
      List.of("action", "ask", "enter", "exit", "to", "time", "set", "vars", "cancel", "send");

  public static final List<String> SEND = List.of("trigger", "after");

  private ScenarioKeys() {}
}
