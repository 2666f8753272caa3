package dev.stancefsm.internal.tools.scenario;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of the scenario format. */
public final class ScenarioKeys {
  public static final List<String> FILE =
      List.of(
          "$schema",
          "format",
          "machine",
          "description",
          "game",
          "params",
          "scenarios",
          "assume",
          "rules");

  /** What a rule says. */
  public static final List<String> CLAUSES =
      List.of(
          "never",
          "always",
          "after",
          "for",
          "until",
          "whenever",
          "then",
          "within",
          "unless",
          "can_always_reach",
          "by",
          "can_happen");

  public static final List<String> RULE =
      Stream.concat(Stream.of("name", "description", "params", "assume"), CLAUSES.stream())
          .collect(Collectors.toList());
  public static final List<String> ASSUME =
      List.of("always", "numbers", "sends", "sent", "steady", "written");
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
