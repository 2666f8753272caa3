package dev.stancefsm;

import dev.stancefsm.internal.compile.program.Arguments;

/** The engine's arguments, in the shape that a game sees. */
final class CallArgs extends Arguments implements Args {}
