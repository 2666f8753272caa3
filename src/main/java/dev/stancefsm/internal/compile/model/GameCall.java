package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import java.util.List;

/** One place where a definition calls the game. */
public record GameCall(Signature function, List<Expr> arguments, Position position) {}
