package dev.stancefsm.problem;

import java.util.Locale;

/** The kind of a {@link Problem}. Codes are stable; later versions may add more. */
public enum Code {
  UNREADABLE_FILE(Severity.ERROR),
  BAD_CHARACTER(Severity.ERROR),
  BAD_SYNTAX(Severity.ERROR),
  DUPLICATE_KEY(Severity.ERROR),
  EXTRA_DOCUMENT(Severity.ERROR),
  YAML_TAG(Severity.ERROR),
  BAD_ALIAS(Severity.ERROR),
  LIMIT(Severity.ERROR),
  NEWER_FORMAT(Severity.ERROR),
  UNKNOWN_KEY(Severity.ERROR),
  MISSING_VALUE(Severity.ERROR),
  BAD_VALUE(Severity.ERROR),
  BAD_NAME(Severity.ERROR),
  DUPLICATE_NAME(Severity.ERROR),
  BAD_EXPRESSION(Severity.ERROR),
  UNKNOWN_NAME(Severity.ERROR),
  UNKNOWN_STATE(Severity.ERROR),
  AMBIGUOUS_STATE(Severity.ERROR),
  BAD_TARGET(Severity.ERROR),
  WRONG_TYPE(Severity.ERROR),
  WRONG_ARGUMENTS(Severity.ERROR),
  NOT_ALLOWED(Severity.ERROR),
  CYCLE(Severity.ERROR),
  INSTANT_RING(Severity.ERROR),
  HIDDEN_NAME(Severity.WARNING),
  UNKNOWN_TAG(Severity.WARNING),
  UNREACHABLE_STATE(Severity.WARNING),
  DEAD_END(Severity.WARNING),
  NEVER_HOLDS(Severity.WARNING),
  SHADOWED_TRANSITION(Severity.WARNING),
  FLIP_FLOP(Severity.WARNING),
  EQUIVALENT_STATES(Severity.WARNING),
  UNCONSUMED_TIMER(Severity.WARNING),
  UNUSED(Severity.WARNING),
  SIMILAR_NAMES(Severity.WARNING),
  MISTAKEN_NAME(Severity.WARNING),
  BARE_DURATION(Severity.WARNING),
  CHANCE_CHAIN(Severity.WARNING),
  RESTARTED_TIMER(Severity.WARNING),
  SORTED_KEYS(Severity.WARNING),
  ENDLESS_PAUSE(Severity.WARNING),
  REPEATED_CHANCE(Severity.WARNING),
  LATE_FIELD(Severity.WARNING),
  STUCK(Severity.WARNING);

  private final Severity severity;

  Code(Severity severity) {
    this.severity = severity;
  }

  /** Returns whether problems of this kind stop a file from loading. */
  public Severity severity() {
    return severity;
  }

  /** Returns the code as messages and files spell it, such as {@code unknown-key}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
