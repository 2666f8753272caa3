package dev.stancefsm.internal.tools.debugger;

/** Why something that the page asked for was not done, in words for its user. */
final class Declined extends Exception {
  private static final long serialVersionUID = 1;

  Declined(String message) {
    super(message, null, false, false);
  }
}
