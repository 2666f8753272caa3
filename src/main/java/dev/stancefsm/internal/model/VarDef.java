package dev.stancefsm.internal.model;

import dev.stancefsm.internal.text.Position;
import dev.stancefsm.internal.value.Value;

/** A per-machine number or boolean, with its starting value and the expression that gave it. */
public record VarDef(int index, String name, Value initial, Expr expr, Position position) {}
