package dev.stancefsm.internal.scenario;

import java.util.List;

/** The keys of the scenario format. */
public final class ScenarioKeys {
  public static final List<String> FILE =
      List.of("$schema", "format", "machine", "description", "scenarios");
  public static final List<String> SCENARIO =
      List.of("name", "description", "params", "seed", "steps");
  public static final List<String> STEP =
      List.of("set", "vars", "send", "ticks", "expect", "description");
  public static final List<String> EXPECT = List.of("in", "not_in", "actions", "that");

  private ScenarioKeys() {}
}
