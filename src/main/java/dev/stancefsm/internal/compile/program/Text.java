package dev.stancefsm.internal.compile.program;

/** An expression that gives text, never null. */
public sealed interface Text {
  record Literal(String value) implements Text {}

  /** {@link Site#text} of what the game answers. */
  record Ask(Call call) implements Text {}

  /** See {@link Test.Watch}. */
  record Watch(int note, Text operand) implements Text {}
}
