package dev.stancefsm.internal.compile.resolve;

/** Where an expression stands, which limits what it may use. */
enum Place {
  CONSTANT("a constant"),
  CONDITION("a named condition"),
  QUERY("a scenario's check"),
  FRAME("a frame action"),
  TICK("a tick");

  final String phrase;

  Place(String phrase) {
    this.phrase = phrase;
  }
}
