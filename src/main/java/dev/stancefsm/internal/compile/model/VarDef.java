package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.value.Value;

/** A per-machine number or boolean, with its starting value and the expression that gave it. */
public record VarDef(int index, String name, Value initial, Expr expr, Position position) {}
