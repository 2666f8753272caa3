package dev.stancefsm.problem;

/** How much a {@link Problem} matters. */
public enum Severity {
  /** The file cannot be used. */
  ERROR,
  /** The file runs, but probably not as its author meant. */
  WARNING
}
