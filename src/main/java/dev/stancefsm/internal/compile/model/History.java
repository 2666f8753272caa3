package dev.stancefsm.internal.compile.model;

/** What a state resumes when it is entered with no deeper target. */
public enum History {
  NONE,
  SHALLOW,
  DEEP
}
