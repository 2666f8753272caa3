package dev.stancefsm.internal.model;

/** What a state resumes when it is entered with no deeper target. */
public enum History {
  NONE,
  SHALLOW,
  DEEP
}
