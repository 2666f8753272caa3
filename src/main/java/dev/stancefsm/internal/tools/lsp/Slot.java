package dev.stancefsm.internal.tools.lsp;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.syntax.Keys;
import dev.stancefsm.internal.tools.scenario.ScenarioKeys;
import java.util.List;

/** What belongs at a place in a file. The items of a list are in the list's slot. */
enum Slot {
  // Maps whose keys are the format's.
  FILE(Keys.FILE),
  STATE(Keys.STATE),
  TRANSITION(Keys.TRANSITION),
  TIMER(Keys.TIMER),
  /** An action, or the keys of a conditional one. */
  ACTION(Keys.CONDITIONAL),
  SCENARIO_FILE(ScenarioKeys.FILE),
  SCENARIO(ScenarioKeys.SCENARIO),
  STEP(ScenarioKeys.STEP),
  EXPECT(ScenarioKeys.EXPECT),
  DURING(ScenarioKeys.DURING),
  /** A trigger, or the keys of a delayed one. */
  SEND(ScenarioKeys.SEND),

  // Maps whose keys declare names.
  STATES,
  TEMPLATES,
  PARAMS,
  VARS,
  TRIGGERS,
  FIELDS,
  TIMERS,
  CONDITIONS,
  VALUES,
  RENAMED,

  // A scenario's maps and lists of its machine's names.
  GIVEN_PARAMS,
  GIVEN_VARS,
  ANSWERS,
  CALLS,

  // Single values.
  BASE,
  TARGET,
  CHILD,
  ANY_STATE,
  TRIGGER,
  OWN_NAME,
  SWITCHER,
  EXPRESSION,
  DURATION,
  CONSTANT,
  FLAG,
  HISTORY,
  TAG,
  TEXT;

  @SuppressWarnings("ImmutableEnumChecker") // The tables of keys are immutable lists.
  final List<String> keys;

  Slot() {
    this(List.of());
  }

  Slot(List<String> keys) {
    this.keys = keys;
  }

  /** Returns the slot of the value of one of this map's keys. */
  Slot under(Node.Entry entry) {
    return switch (this) {
      case FILE, STATE, TRANSITION, TIMER, ACTION ->
          keys.contains(entry.keyword()) ? inDefinition(entry.keyword()) : TEXT;
      case SCENARIO_FILE, SCENARIO, STEP, EXPECT, DURING, SEND ->
          keys.contains(entry.keyword()) ? inScenario(entry) : TEXT;
      case STATES, TEMPLATES -> STATE;
      case TIMERS -> TIMER;
      case TRIGGERS -> FIELDS;
      case CONDITIONS, VALUES -> EXPRESSION;
      case PARAMS, VARS, FIELDS, GIVEN_PARAMS, GIVEN_VARS, ANSWERS -> CONSTANT;
      case RENAMED -> OWN_NAME;
      default -> TEXT;
    };
  }

  private static Slot inDefinition(String key) {
    return switch (key) {
      case "states", "layers" -> STATES;
      case "templates" -> TEMPLATES;
      case "params" -> PARAMS;
      case "vars" -> VARS;
      case "triggers" -> TRIGGERS;
      case "timers" -> TIMERS;
      case "conditions" -> CONDITIONS;
      case "values" -> VALUES;
      case "renamed" -> RENAMED;
      case "transitions" -> TRANSITION;
      case "enter", "exit", "tick", "frame", "do", "else" -> ACTION;
      case "extends" -> BASE;
      case "to" -> TARGET;
      case "initial" -> CHILD;
      case "on" -> TRIGGER;
      case "via" -> SWITCHER;
      case "when", "start", "paused", "time_scale", "weight" -> EXPRESSION;
      case "after", "lasts", "within" -> DURATION;
      case "instant", "final", "tick_on_enter", "reenter" -> FLAG;
      case "history" -> HISTORY;
      case "tags" -> TAG;
      default -> TEXT;
    };
  }

  private static Slot inScenario(Node.Entry entry) {
    return switch (entry.keyword()) {
      case "machine" -> entry.value() instanceof Node.Mapping ? FILE : BASE;
      case "scenarios" -> SCENARIO;
      case "steps" -> STEP;
      case "expect" -> EXPECT;
      case "during" -> DURING;
      case "params", "reset_params" -> GIVEN_PARAMS;
      case "vars" -> GIVEN_VARS;
      case "set", "ask" -> ANSWERS;
      case "actions", "each_tick", "action" -> CALLS;
      case "send" -> SEND;
      case "trigger", "cancel" -> TRIGGER;
      case "after" -> DURATION;
      case "in", "not_in", "enter", "exit", "to" -> ANY_STATE;
      case "that" -> EXPRESSION;
      case "stop" -> FLAG;
      default -> TEXT;
    };
  }

  /** Returns the slot of the map that declares names of a kind. */
  static Slot declaring(Reference.Kind kind) {
    return valueOf(kind.name() + "S");
  }
}
