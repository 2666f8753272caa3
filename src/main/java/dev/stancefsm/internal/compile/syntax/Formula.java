package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;

/** An expression and the value in a file that it was parsed from. */
public record Formula(Phrase phrase, Node.Scalar source) {}
